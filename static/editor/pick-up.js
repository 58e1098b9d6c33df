// Shows other people's edits, at a moment when that is in nobody's way. Each function resolves to
// whether the page is now up to date. If it is not, the next poll tries again.

import { byId, data, find, findAll, focused, get } from "../dom.js";
import { lockIfReadOnly } from "../forms.js";
import { applyFilter } from "../lists.js";
import { fetchText, postJson } from "./background.js";
import { keepCaret } from "./caret.js";
import { differsFromStored, isTextField, variantsAround } from "./controls.js";
import * as queue from "./queue.js";
import { clickFinished, swapIn } from "./redraw.js";
import { saveState } from "./save-state.js";

/** @import { UpdateReply } from "./protocol.js" */

const TYPING_PAUSE_MS = 1000;

/** @type {EventTarget | null} The control in which a Korean syllable is still open. */
let composing = null;
document.addEventListener("compositionstart", ({ target }) => {
  composing = target;
});
document.addEventListener("compositionend", () => {
  composing = null;
});

/**
 * Whether everything is saved, and nothing has been sent or stored after that time.
 * @param {number} time
 */
const isIdleSince = (time) => saveState() === "saved" && queue.changedAt < time;

/** @param {string} html */
const parse = (html) => new DOMParser().parseFromString(html, "text/html");

/** @param {string} url */
export async function pickUpInEditor(url) {
  const idleSince = Date.now() - TYPING_PAUSE_MS;
  if (!isIdleSince(idleSince)) return false;
  const list = get("#tool-list");
  const drawn = findAll("#form > [data-drawn]").map((mark) => data(mark, "seen"));
  /** @type {UpdateReply | null} */
  const update = await postJson(url, { drawn, listed: list.dataset.mark }, () => {
    get("#tool-gone").hidden = false;
  });
  if (update) get("#tool-gone").hidden = true;
  await clickFinished();
  // If a key was pressed meanwhile, the reply may be older than what the page shows.
  if (!update || !isIdleSince(idleSince)) return false;

  const control = focused();
  const isTyping = update.redraw && control.matches("#form [data-action]") && isTextField(control);
  const next = isTyping ? sameControlIn(parse(update.html), control) : null;
  get("#field-gone").hidden = !isTyping || !!next;
  if (isTyping && !next) return false;

  const skipped = scratchFields();
  // What was typed may be laid out differently from what is stored, as in JSON or a list of values.
  if (next && (control === composing || next.dataset.base === control.dataset.base)) {
    skipped.push(control);
  }
  list.dataset.mark = update.listed;
  const settled = keepCaret(() => swapIn(update.html, update.redraw, skipped));
  lockIfReadOnly();
  await settled;
  // A trial call is then made again, which would replace the form that saves it as an example.
  if (update.redraw && !find("#verdict :focus")) document.body.dispatchEvent(new Event("saved"));
  return true;
}

/**
 * A variant's id is only its position, which another variant may have taken.
 * @param {Document} update
 * @param {HTMLElement} control
 */
function sameControlIn(update, control) {
  const next = update.getElementById(control.id);
  const variants = (/** @type {HTMLElement} */ element) => JSON.stringify(variantsAround(element));
  return next && variants(next) === variants(control) ? next : null;
}

/** The fields with text that is no part of the design yet, such as a pasted `curl` command. */
function scratchFields() {
  return findAll("#form [data-submits] :is(input, textarea)").filter(differsFromStored);
}

/** The rows may change places, so they stay as they are while any is ticked or has the focus. */
export async function pickUpInList() {
  const isInUse = () => find("[data-picks-up] :is(:checked, :focus)");
  if (isInUse()) return false;
  const html = await fetchText(location.href);
  await clickFinished();
  if (!html || isInUse()) return false;
  const parts = findAll("[data-picks-up]", parse(html));
  // The page has no table while the toolset has no tools.
  if (parts.length !== findAll("[data-picks-up]").length) location.reload();
  for (const part of parts) byId(part.id)?.replaceChildren(...part.childNodes);
  applyFilter();
  document.body.dispatchEvent(new Event("redrawn"));
  return true;
}
