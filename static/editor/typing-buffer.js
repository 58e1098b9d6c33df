// Catches what is typed between "Add" and the arrival of the new row, for that row's name.

import { byId, focused, get } from "../dom.js";
import { isName, showText } from "./controls.js";

/** @type {HTMLElement | null} */
let addButton = null;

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
  }
  buffer.value = "";
  buffer.hidden = true;
}
