// Working through findings by keyboard: on the work list, and from tool to tool in the editor.

import { closest, find, findAll, focused } from "./dom.js";

/** @param {KeyboardEvent} event */
function stepInEditor(event) {
  const link = event.altKey ? find(`a[aria-keyshortcuts="Alt+${CSS.escape(event.key)}"]`) : null;
  if (!link) return;
  event.preventDefault();
  link.click();
}

/** @param {KeyboardEvent} event */
function actOnRow(event) {
  const rows = findAll("#work-list > li:not([hidden])");
  const isModified = event.ctrlKey || event.metaKey || event.altKey;
  if (!rows.length || isModified || closest("input, select, dialog", event.target)) return;
  // With a Korean layout `key` is a Hangul letter, so the key's place on the keyboard decides.
  const letter = /^Key[A-Z]$/.test(event.code) ? event.code.slice(-1).toLowerCase() : "";
  const row = closest("#work-list > li", focused());
  const step = { j: 1, k: -1 }[letter];
  const control = letter && row ? find(`[data-key="${letter}"]`, row) : null;
  if (step) {
    rows[row ? rows.indexOf(row) + step : 0]?.querySelector("a")?.focus();
  } else if (control) {
    event.preventDefault();
    control.click();
    find(
      "details[open] :is(input:not([type=hidden]), select)",
      control.parentElement ?? control,
    )?.focus();
  }
}

document.addEventListener("keydown", stepInEditor);
document.addEventListener("keydown", actOnRow);
