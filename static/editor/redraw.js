// Puts the server's reply into the page without disturbing what is being typed.

import { byId } from "../dom.js";
import { applyFilter } from "../lists.js";
import { isUndecided, showStored, showText } from "./controls.js";
import * as problems from "./problems.js";
import * as queue from "./queue.js";

const unsavedJobs = () =>
  [...queue.refused, ...queue.pending].filter((job) => job.url === document.body.dataset.savesTo);

/** Ids and pointers hold field names, so a rename changes those of everything inside the field. */
export function followRename([from, to]) {
  const isInside = (id) => id === from || id.startsWith(`${from}/`) || id.startsWith(`${from}:`);
  const moved = (id) => to + id.slice(from.length);
  const pointerOf = (id) => decodeURIComponent(id.split(":")[0]);
  for (const element of byId("form").querySelectorAll("[id]")) {
    if (!isInside(element.id)) continue;
    element.id = moved(element.id);
    if (element.dataset.pointer) element.dataset.pointer = pointerOf(element.id);
  }
  for (const job of unsavedJobs().filter((job) => job.id && isInside(job.id))) {
    job.id = moved(job.id);
    job.body.pointer = pointerOf(job.id);
  }
}

export function showUnsavedText() {
  for (const job of unsavedJobs()) {
    const control = byId(job.id);
    if (control && "text" in job.body) showText(control, job.body.text);
  }
}

export async function swapIn(html, includesForm) {
  const busy = unsavedJobs().map((job) => byId(job.id));
  if (isUndecided(document.activeElement)) busy.push(document.activeElement);
  const skipped = busy.filter((control) => control?.matches("input, textarea, select, fieldset"));
  if (includesForm) problems.lift();
  for (const control of skipped) control.setAttribute("hx-morph-skip", "");
  // The swap itself happens at once. Only its settling is awaited, and typing may come between.
  const settled = htmx.swap({ text: html, sourceElement: document.body, target: document.body, swap: "none" });
  if (includesForm) {
    for (const element of byId("form").querySelectorAll("input:not([type=hidden]), textarea, select")) {
      if (!element.closest("[hx-morph-skip]")) showStored(element);
    }
  }
  for (const control of skipped) control.removeAttribute("hx-morph-skip");
  problems.place();
  applyFilter();
  await settled;
}
