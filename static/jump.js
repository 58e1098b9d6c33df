// Ctrl+K lists the toolset's tools on any of its pages, to open one by typing part of its name.

import { find, findAll, focused, get, on } from "./dom.js";
import { arrowStep, filterList } from "./lists.js";

/** @param {HTMLDialogElement} dialog */
function watchJumpDialog(dialog) {
  const filter = get("input#jump-filter");
  const list = get("#jump-list");
  const applyFilter = () => filterList(list, filter.value);

  document.addEventListener("keydown", (event) => {
    if (event.code !== "KeyK" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    if (find("dialog[open]")) return;
    // It opens at once and fills later, so that no key typed meanwhile lands in the form behind it.
    dialog.showModal();
    filter.select();
    list.dispatchEvent(new Event("wanted"));
  });

  on("input", "#jump-filter", applyFilter);
  document.addEventListener("htmx:after:swap", ({ detail }) => {
    if (detail.ctx.target === list) applyFilter();
  });

  on("keydown", "#jump", (_, event) => {
    if (event.isComposing) return;
    /** @type {HTMLElement[]} */
    const links = findAll("li:not([hidden]) a", list);
    const step = arrowStep(event);
    if (step) {
      event.preventDefault();
      (links[links.indexOf(focused()) + step] ?? filter).focus();
    } else if (event.key === "Enter" && event.target === filter) {
      links[0]?.click();
    }
  });
}

const dialog = find("dialog#jump");
if (dialog) watchJumpDialog(dialog);
