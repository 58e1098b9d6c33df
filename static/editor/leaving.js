// Keeps a link, a form or a closing tab from leaving unsaved text behind.

import { on } from "../dom.js";
import * as queue from "./queue.js";
import { revealOnItsPage } from "./row-pages.js";
import { saveState } from "./save-state.js";

/**
 * The next page should show what was just typed, so leaving waits until that is saved.
 * @param {Event} event
 * @param {() => void} leave
 */
function leaveAfterSaving(event, leave) {
  if (event.defaultPrevented || !queue.pending.length || queue.isOffline) return;
  event.preventDefault();
  queue.flush().then(leave);
}

export function watchLeaving() {
  on("click", "a[href]", (link, event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (link.pathname === location.pathname && link.hash.startsWith("#/")) {
      event.preventDefault();
      revealOnItsPage(link.hash.slice(1));
    } else {
      leaveAfterSaving(event, () => location.assign(link.href));
    }
  });
  on("submit", "form[method=post]:not([hx-post])", (form, event) => {
    leaveAfterSaving(event, () => form.requestSubmit(event.submitter));
  });
  addEventListener("beforeunload", (event) => {
    if (saveState() !== "saved") event.preventDefault();
  });
}
