// Keeps the caret beside the same letters when someone else's edit changes the text around it.

import { focused } from "../dom.js";
import { isTextField } from "./controls.js";

/**
 * Where a position in a text is after one stretch of that text has been replaced.
 * @param {number} position
 * @param {string} before
 * @param {string} after
 */
function follow(position, before, after) {
  let start = 0;
  while (start < before.length && before[start] === after[start]) start++;
  if (position <= start) return position;
  const tail = before.slice(position);
  return after.endsWith(tail) ? Math.max(start, after.length - tail.length) : position;
}

/**
 * @template Result
 * @param {() => Result} redraw
 */
export function keepCaret(redraw) {
  const field = focused();
  if (!isTextField(field)) return redraw();
  const { value, selectionStart, selectionEnd, selectionDirection, scrollTop } = field;
  const result = redraw();
  if (field.value !== value) {
    const moved = (/** @type {number | null} */ at) => follow(at ?? 0, value, field.value);
    field.setSelectionRange(
      moved(selectionStart),
      moved(selectionEnd),
      selectionDirection ?? "none",
    );
    field.scrollTop = scrollTop;
  }
  return result;
}
