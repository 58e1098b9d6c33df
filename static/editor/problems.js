// Says why something was not saved, beside its control, with the text that is at stake.

import { byId } from "../dom.js";
import * as queue from "./queue.js";

const boxes = new Map();

function build(job, refresh) {
  const box = byId("problem").content.firstElementChild.cloneNode(true);
  const part = (name) => box.querySelector(`[data-part=${name}]`);
  const theirs = job.refusal?.theirs;
  // The server has escaped everything in it but its own markup.
  if (job.refusal) part("message").innerHTML = job.refusal.message;
  part("theirs").querySelector("pre").textContent = theirs?.text ?? "";
  const shown = { theirs, keep: theirs, take: theirs, mine: job.keeps };
  Object.assign(shown, { discard: job.keeps && !theirs, close: !job.keeps });
  shown.origin = job.url !== document.body.dataset.savesTo;
  part("origin").href = job.url;
  for (const [name, isShown] of Object.entries(shown)) part(name).hidden = !isShown;

  part("keep").onclick = () => {
    forget(job);
    queue.add({ ...job, body: { ...job.body, base: theirs.base } });
  };
  part("take").onclick = part("discard").onclick = () => {
    forget(job);
    refresh();
  };
  part("close").onclick = () => forget(job);
  return box;
}

/** Those that hold nobody's text. */
export function clearNotices() {
  for (const job of boxes.keys()) if (!job.keeps) forget(job);
}

export function report(job, refresh) {
  clearNotices();
  boxes.set(job, build(job, refresh));
  place();
}

export function forget(job) {
  boxes.get(job)?.remove();
  boxes.delete(job);
  queue.refused.delete(job);
  queue.changed();
}

/** A redraw takes the boxes away with the old form, so they are put back after each. */
export function place() {
  for (const [job, box] of boxes) {
    box.querySelector("[data-part=mine] pre").textContent = job.body.text ?? "";
    const control = job.keeps && job.url === document.body.dataset.savesTo && byId(job.id);
    const anchor = control && (control.closest(".head, .settings > label") ?? control);
    if (anchor && anchor.nextElementSibling !== box) anchor.after(box);
    if (!anchor && !box.isConnected) byId("tray").append(box);
  }
}

export function lift() {
  for (const box of boxes.values()) if (box.closest("#form")) box.remove();
}
