// Undo and redo for this tab's own edits. The server works out each inverse and checks it against
// what is stored, so undoing never overwrites a colleague's work.

import { get } from "../dom.js";
import * as tabStorage from "../tab-storage.js";

/** @import { Job } from "./queue.js" */
/** @typedef {"undo" | "redo"} Direction */

/** @type {Direction[]} */
export const DIRECTIONS = ["undo", "redo"];
const MAX_ENTRIES = 100;
// Keystrokes in one control with no pause as long as this are undone together.
const PAUSE_MS = 1200;

/** Names this page's history. Each tool has its own, and the toolset's other pages share one. */
export const HISTORY = `history ${document.body.dataset.history}`;

/**
 * Each entry of a stack is the list of steps that one press of its button replays.
 * @param {string} history
 * @returns {Record<Direction, string[][]>}
 */
const load = (history) => tabStorage.load(history, { undo: [], redo: [] });

const stacks = load(HISTORY);
/** @type {{ id: string | null, at: number } | null} */
let lastKeystroke = null;

/** Brings the two buttons and the tab's storage up to date with the stacks. */
export function sync() {
  for (const direction of DIRECTIONS) {
    get(`button#${direction}`).disabled = !stacks[direction].length;
  }
  tabStorage.save(HISTORY, stacks);
}

/**
 * Removes the latest entry, and returns its steps.
 * @param {Direction} direction
 */
export function pop(direction) {
  lastKeystroke = null;
  return stacks[direction].pop() ?? [];
}

/**
 * @param {Direction} direction
 * @param {string[]} steps
 */
export function putBack(direction, steps) {
  if (steps.length) stacks[direction].push(steps);
  sync();
}

/**
 * @param {Job} job A job that the server has stored. It may come from a page that has been left.
 * @param {string | null} inverse The step that reverses it.
 */
export function record(job, inverse) {
  const { action, redraw } = job.body;
  if (inverse) {
    const continuesTyping =
      !redraw && lastKeystroke?.id === job.id && Date.now() - lastKeystroke.at < PAUSE_MS;
    const own = job.history === HISTORY ? stacks : load(job.history);
    const stack = own[action === "undo" ? "redo" : "undo"];
    if (continuesTyping) stack.at(-1)?.unshift(inverse);
    else stack.push([inverse]);
    stack.splice(0, stack.length - MAX_ENTRIES);
    if (action !== "undo" && action !== "redo") own.redo = [];
    if (own !== stacks) tabStorage.save(job.history, own);
    lastKeystroke = redraw ? null : { id: job.id, at: Date.now() };
  }
  sync();
}
