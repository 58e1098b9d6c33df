// Catches what is typed between "Add" and the arrival of the new row, for that row's name.

import { byId, focused, get, on } from "../dom.js";
import { isName, showText } from "./controls.js";

/** @type {HTMLElement | null} */
let addButton = null;

// Enter ends the name. The buffer is locked until the row is there to receive both.
on("keydown", "input#typed-ahead", (buffer, event) => {
  if (event.key === "Enter" && !event.isComposing) buffer.readOnly = true;
});

/** @param {HTMLElement} button */
export function begin(button) {
  addButton = button;
  const buffer = get("input#typed-ahead");
  buffer.hidden = false;
  buffer.focus({ preventScroll: true });
}

/** @param {() => void} [focusNewRow] If it does not move the focus, the button gets it back. */
export function end(focusNewRow) {
  const buffer = get("input#typed-ahead");
  const text = buffer.value;
  const focusedBefore = focused();
  focusNewRow?.();
  const control = focused();
  if (control === buffer) {
    // A redraw may have replaced the button, so it is looked up again.
    byId(addButton?.id)?.focus();
  } else if (text && control !== focusedBefore && isName(control)) {
    showText(control, text);
    control.dispatchEvent(new Event("input", { bubbles: true }));
    const enter = new KeyboardEvent("keydown", { key: "Enter", bubbles: true });
    if (buffer.readOnly) control.dispatchEvent(enter);
  }
  buffer.value = "";
  buffer.readOnly = false;
  buffer.hidden = true;
}
