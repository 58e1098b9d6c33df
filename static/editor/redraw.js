// Puts the server's reply into the page without disturbing what is being typed.

import { byId, findAll, focused, on } from "../dom.js";
import { applyFilter } from "../lists.js";
import { isUndecided, showStored, showText } from "./controls.js";
import * as problems from "./problems.js";
import * as queue from "./queue.js";

/**
 * The page loads htmx as a classic script, before this module.
 * @type {import("htmx.org").Htmx}
 */
const htmx = Reflect.get(window, "htmx");

const LONGEST_CLICK_MS = 2000;

const unsavedJobs = () => [...queue.refused, ...queue.pending].filter(queue.isFromThisPage);

/** @param {string} id A control's id, which is its encoded pointer and may end in ":action". */
const pointerOf = (id) => decodeURIComponent(id.split(":")[0]);

/**
 * Ids and pointers hold field names, so a rename changes those of everything inside the field.
 * @param {string} from The field's old id.
 * @param {string} to Its new id.
 */
export function followRename(from, to) {
  /** @param {string} id */
  const isInside = (id) => id === from || id.startsWith(`${from}/`) || id.startsWith(`${from}:`);
  for (const element of findAll("#form [id]")) {
    if (!isInside(element.id)) continue;
    element.id = to + element.id.slice(from.length);
    if (element.dataset.pointer) element.dataset.pointer = pointerOf(element.id);
  }
  for (const job of unsavedJobs()) {
    if (!job.id || !isInside(job.id)) continue;
    job.id = to + job.id.slice(from.length);
    job.body.pointer = pointerOf(job.id);
  }
}

/**
 * Commands that wait behind a rename of their entry, such as a resource, expect its new name.
 * @param {import("./queue.js").Job} rename
 * @param {string} stored The new name, as JSON.
 */
export function followEntryName({ body: { pointer = "", variants: before } }, stored) {
  const entry = pointer.slice(0, pointer.lastIndexOf("/"));
  if (!before || !(entry in before)) return;
  for (const { variants } of unsavedJobs().map((job) => job.body)) {
    if (variants?.[entry] === before[entry]) variants[entry] = JSON.parse(stored);
  }
}

/**
 * Typing does not redraw the form, so the fields around the text learn their new fingerprints here.
 * A field that a colleague has changed meanwhile is not among them, and so stays out of date.
 * @param {Record<string, string>} changed
 */
export function followFingerprints(changed) {
  for (const [old, current] of Object.entries(changed)) {
    for (const field of findAll(`[data-seen="${old}"]`)) field.dataset.seen = current;
  }
}

let click = Promise.resolve();

on("pointerdown", "button, a, summary, label, input[type=checkbox]", () => {
  click = new Promise((resolve) => {
    // The click event follows the release, so this waits one more turn for it.
    const finish = () => setTimeout(resolve);
    document.addEventListener("pointerup", finish, { once: true });
    document.addEventListener("pointercancel", finish, { once: true });
    setTimeout(resolve, LONGEST_CLICK_MS);
  });
});

/** Resolves when nothing is being clicked. A redraw could move a button from under the pointer. */
export const clickFinished = () => click;

export function showUnsavedText() {
  for (const { id, body } of unsavedJobs()) {
    const control = byId(id);
    if (control && body.text !== undefined) showText(control, body.text);
  }
}

/** The controls that show something newer than the server has, which a redraw must leave alone. */
function unsavedControls() {
  const controls = unsavedJobs().flatMap((job) => byId(job.id) ?? []);
  if (isUndecided(focused())) controls.push(focused());
  return controls.filter((control) => control.matches("input, textarea, select, fieldset"));
}

/**
 * @param {string} html
 * @param {boolean} includesForm
 * @param {HTMLElement[]} inUse More controls to leave alone.
 */
export async function swapIn(html, includesForm, inUse = []) {
  const skipped = [...unsavedControls(), ...inUse];
  if (includesForm) problems.detachBoxes();
  for (const control of skipped) control.setAttribute("hx-morph-skip", "");
  // The swap itself happens at once. Only its settling is awaited, and typing may come between.
  const { body } = document;
  const settled = htmx.swap({ text: html, sourceElement: body, target: body, swap: "none" });
  if (includesForm) {
    for (const element of findAll("#form input:not([type=hidden]), #form textarea, #form select")) {
      if (!element.closest("[hx-morph-skip]")) showStored(element);
    }
  }
  for (const control of skipped) control.removeAttribute("hx-morph-skip");
  problems.attachBoxes();
  applyFilter();
  body.dispatchEvent(new Event("redrawn"));
  await settled;
}
