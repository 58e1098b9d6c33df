// The buttons and the keys for undo and redo.

import { closest, find, get } from "../dom.js";
import { newJob } from "./actions.js";
import { isUndecided } from "./controls.js";
import * as queue from "./queue.js";
import * as undo from "./undo.js";

/** @param {undo.Direction} direction */
function undoOrRedo(direction) {
  const job = newJob({ action: direction });
  // What to undo is known only once the typing before it has been saved.
  job.beforeSend = () => {
    job.body.steps = undo.pop(direction);
  };
  queue.add(job);
}

export function watchUndo() {
  for (const direction of undo.DIRECTIONS) {
    get(`#${direction}`).onclick = () => undoOrRedo(direction);
  }
  document.addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || event.isComposing) return;
    // With a Korean layout `key` is a Hangul letter, so the key's place on the keyboard decides.
    const letter = (/^[a-z]$/i.test(event.key) ? event.key : event.code.slice(-1)).toLowerCase();
    if (letter !== "z" && letter !== "y") return;
    // Text that is not part of the stored design is left to the browser's own undo.
    const field = closest("textarea, input:not([type]), input[type=search]", event.target);
    if (field && (!field.dataset.action || isUndecided(field) || find("[data-unparsed]"))) return;
    event.preventDefault();
    undoOrRedo(letter === "y" || event.shiftKey ? "redo" : "undo");
  });
}
