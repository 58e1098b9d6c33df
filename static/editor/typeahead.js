// Catches what is typed between "Add" and the arrival of the new row, for that row's name.

import { byId } from "../dom.js";
import { isName } from "./controls.js";

const catcher = byId("typed-ahead");
let button = null;

export function begin(pressed) {
  button = pressed;
  catcher.hidden = false;
  catcher.focus({ preventScroll: true });
}

/** `show` may move the focus to the new row. If nothing does, it goes back to the button. */
export function end(show = () => {}) {
  const [text, before] = [catcher.value, document.activeElement];
  show();
  const control = document.activeElement;
  if (control === catcher) {
    byId(button.id)?.focus();
  } else if (text && control !== before && isName(control)) {
    control.value = text;
    control.dispatchEvent(new Event("input", { bubbles: true }));
  }
  Object.assign(catcher, { value: "", hidden: true });
}
