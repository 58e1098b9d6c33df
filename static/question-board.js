// The board on which questions are grouped into tools. The server draws it again after each change.

import { data, find, findAll, focused, get, on } from "./dom.js";
import { isTextField, showStored } from "./editor/controls.js";
import * as tabStorage from "./tab-storage.js";

/** @type {import("htmx.org").Htmx} */
const htmx = Reflect.get(window, "htmx");

const TYPING_PAUSE_MS = 200;
const board = find("form#board");
const storageKey = `board ${board?.dataset.redrawsAt}`;
// A reply is shown only if nothing has changed since it was asked for.
let changeCount = 0;

/**
 * @param {HTMLFormElement} form
 * @param {string} fields
 */
async function redraw(form, fields) {
  const asked = changeCount;
  const request = { method: "POST", body: new URLSearchParams(fields) };
  // The form is whole without a reply, and sending it says so if the studio cannot be reached.
  const reply = await fetch(data(form, "redrawsAt"), request).catch(() => null);
  if (!reply?.ok || reply.redirected) return;
  const text = await reply.text();
  if (asked !== changeCount) return;
  const cards = get("#board-cards");
  const used = focused();
  const known = new Set(findAll("input", cards).map(({ id }) => id));
  // A Korean syllable may be half composed.
  if (isTextField(used)) used.setAttribute("hx-morph-skip", "");
  const settled = htmx.swap({ text, sourceElement: cards, target: cards, swap: "innerMorph" });
  for (const control of findAll("input, select, textarea", cards)) {
    if (!control.hasAttribute("hx-morph-skip")) showStored(control);
  }
  used.removeAttribute("hx-morph-skip");
  // A marked word, or a new tool, next needs to be told what it is.
  const blank = findAll("input[data-label], input[data-title]", cards).find(
    ({ id, value }) => !known.has(id) && !value,
  );
  if (asked && !isTextField(used)) (blank ?? document.getElementById(used.id))?.focus();
  await settled;
}

if (board) {
  const fields = () =>
    String(new URLSearchParams([...new FormData(board)].map(([name, text]) => [name, `${text}`])));

  on("input", "#board input, #board select, #board textarea", (control) => {
    const own = ++changeCount;
    tabStorage.save(storageKey, fields());
    const pause = isTextField(control) ? TYPING_PAUSE_MS : 0;
    setTimeout(() => own === changeCount && redraw(board, fields()), pause);
  });
  // People end a word with Enter long before the board is ready to be sent.
  on("keydown", "#board input", (_, event) => {
    if (event.key === "Enter") event.preventDefault();
  });
  on("click", "[data-resets-board]", (button) => {
    if (!confirm(data(button, "resetsBoard"))) return;
    tabStorage.save(storageKey, null);
    location.reload();
  });
  // What was decided survives a reload, a visit to another page, and undoing the tools it made.
  const earlier = tabStorage.load(storageKey, "");
  if (earlier) redraw(board, earlier);
}
