// Undo and redo for this tab's own edits. The server works out each inverse and checks it against
// what is stored, so undoing never overwrites a colleague.

import { byId, memory } from "../dom.js";

const MOST_ENTRIES = 100;
const PAUSE_MS = 1200;

const key = `history ${document.body.dataset.history}`;
const stacks = memory.get(key) ?? { undo: [], redo: [] };
let typing = null;

export function show() {
  for (const direction of ["undo", "redo"]) byId(direction).disabled = !stacks[direction].length;
  memory.set(key, stacks);
}

/** The steps of the latest entry, which leaves its stack. */
export function take(direction) {
  typing = null;
  return stacks[direction].pop() ?? [];
}

export function giveBack(direction, steps) {
  if (steps.length) stacks[direction].push(steps);
  show();
}

export function record(job, inverse) {
  const { action, redraw } = job.body;
  if (inverse) {
    const continues = !redraw && typing?.id === job.id && Date.now() - typing.at < PAUSE_MS;
    const stack = stacks[action === "undo" ? "redo" : "undo"];
    if (continues) stack.at(-1).unshift(inverse);
    else stack.push([inverse]);
    stack.splice(0, stack.length - MOST_ENTRIES);
    if (action !== "undo" && action !== "redo") stacks.redo = [];
    typing = redraw ? null : { id: job.id, at: Date.now() };
  }
  show();
}
