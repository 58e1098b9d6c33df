// Says why something was not saved, in a box beside its control, with the text that is at stake.

import { byId, get } from "../dom.js";
import * as queue from "./queue.js";

/** @import { Job } from "./queue.js" */

/** @type {Map<Job, HTMLElement>} */
const boxes = new Map();

/**
 * @param {Job} job
 * @param {() => void} refresh
 */
function buildBox(job, refresh) {
  const box = get("*", document.importNode(get("template#problem").content, true));
  /** @param {string} name */
  const part = (name) => get(`[data-part=${name}]`, box);
  const theirs = job.refusal?.theirs;
  // The server has escaped everything in the message but its own markup.
  if (job.refusal) part("message").innerHTML = job.refusal.message;
  part("origin").setAttribute("href", job.url);
  const shown = {
    theirs,
    keep: theirs,
    take: theirs,
    mine: job.holdsText,
    discard: job.holdsText && !theirs,
    close: !job.holdsText,
    origin: !queue.isFromThisPage(job),
  };
  for (const [name, isShown] of Object.entries(shown)) part(name).hidden = !isShown;

  const discardMine = () => {
    dismiss(job);
    refresh();
  };
  part("keep").onclick = () => {
    dismiss(job);
    queue.add({ ...job, body: { ...job.body, base: theirs?.base } });
  };
  part("take").onclick = discardMine;
  part("discard").onclick = discardMine;
  part("close").onclick = () => dismiss(job);
  return box;
}

/**
 * Marks the words from the first to the last that differ from the other text.
 * @param {string} text
 * @param {string} other
 */
function withDifferenceMarked(text, other) {
  if (!other) return [text];
  const [words, others] = [text.split(/(\s+)/), other.split(/(\s+)/)];
  let [before, after] = ["", ""];
  while (words.length && words[0] === others[0]) {
    before += words.shift();
    others.shift();
  }
  while (words.length && words.at(-1) === others.pop()) after = words.pop() + after;
  const mark = Object.assign(document.createElement("mark"), { textContent: words.join("") });
  return [before, mark, after];
}

/** Dismisses the problems that hold nobody's text. */
export function clearNotices() {
  for (const job of boxes.keys()) if (!job.holdsText) dismiss(job);
}

/**
 * @param {Job} job
 * @param {() => void} refresh Redraws the form with what is stored.
 */
export function report(job, refresh) {
  clearNotices();
  boxes.set(job, buildBox(job, refresh));
  attachBoxes();
}

/** @param {Job} job */
export function dismiss(job) {
  boxes.get(job)?.remove();
  boxes.delete(job);
  queue.refused.delete(job);
  queue.sync();
}

/** Puts each box after its control, or in the tray if the page has no such control. */
export function attachBoxes() {
  for (const [job, box] of boxes) {
    const [mine, theirs] = [job.body.text ?? "", job.refusal?.theirs?.text ?? ""];
    get("[data-part=mine] pre", box).replaceChildren(...withDifferenceMarked(mine, theirs));
    get("[data-part=theirs] pre", box).replaceChildren(...withDifferenceMarked(theirs, mine));
    const control = job.holdsText && queue.isFromThisPage(job) && byId(job.id);
    const anchor = control && (control.closest(".head, .settings > label") ?? control);
    if (anchor && anchor.nextElementSibling !== box) anchor.after(box);
    if (!anchor && !box.isConnected) get("#tray").append(box);
  }
}

/** Takes the boxes out of the form, so that a redraw does not mistake them for its own elements. */
export function detachBoxes() {
  for (const box of boxes.values()) if (box.closest("#form")) box.remove();
}
