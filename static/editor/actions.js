// Turns what a person does with a control into a job for the save queue. A control is any element
// with `data-action`.

import { byId, closest, data, find, findAll, focused, on } from "../dom.js";
import {
  differsFromStored,
  isName,
  isTextField,
  isUndecided,
  readText,
  showStored,
  variantsAround,
} from "./controls.js";
import * as problems from "./problems.js";
import * as queue from "./queue.js";
import { showSaveState } from "./save-state.js";
import * as typingBuffer from "./typing-buffer.js";
import * as undo from "./undo.js";

/** @import { Command, SaveRequest } from "./protocol.js" */
/** @import { Job } from "./queue.js" */

// Saving a linked text rewrites many tools, so it waits for a pause in the typing.
const LINKED_PAUSE_MS = 600;
const TEXT_ACTIONS = ["set", "json", "name", "rename", "rename-role"];

/** @param {string} action */
export const addsRow = (action) => action.startsWith("add-");

/**
 * @param {Partial<SaveRequest> & { action: string }} body
 * @returns {Job}
 */
export function newJob(body) {
  const [url, history] = [queue.PAGE_URL, undo.HISTORY];
  return { url, history, id: null, body: { redraw: true, ...body }, holdsText: false };
}

/**
 * @param {Partial<SaveRequest> & { action: string }} body
 * @param {Partial<Job>} details
 */
export function sendAction(body, details = {}) {
  const job = { ...newJob(body), ...details };
  // Removing an entry from a list puts the next in its place, so which one is meant is noted now.
  const source = byId(job.id);
  const entry = source?.closest("[data-is-list-entry]");
  if (source && entry) job.body.variants = variantsAround(source);
  // The rest is read late, because this tab's own earlier actions may change it.
  job.beforeSend = () => {
    const control = byId(job.id);
    if (!control) return;
    if (!entry) job.body.variants = variantsAround(control);
    job.body.seen = closest("[data-seen]", control)?.dataset.seen;
    if (control instanceof HTMLButtonElement) job.body.base = control.dataset.base;
  };
  queue.add(job);
}

/**
 * @param {HTMLElement} control
 * @returns {Command}
 */
function commandOf(control) {
  const { action = "", pointer, codec, base, steps, members = "{}" } = control.dataset;
  return {
    action,
    pointer,
    codec,
    base,
    steps: steps ? [steps] : undefined,
    ...JSON.parse(members),
  };
}

/** @param {HTMLElement} control */
function isLinked(control) {
  const row = control.closest(".row");
  return !!(row ? find(":scope > .remarks [data-linked]", row) : find("#json-state [data-linked]"));
}

/** @param {HTMLElement} control */
function save(control) {
  const command = commandOf(control);
  const text = readText(control);
  const refused = refusedJobOf(control);
  if (refused?.refusal?.theirs) {
    // Nothing is sent until the person has chosen between the two texts.
    refused.body.text = text;
    problems.attachBoxes();
    queue.sync();
    return;
  }
  if (refused) problems.dismiss(refused);
  const redraw = isName(control) || !isTextField(control);
  const holdsText = TEXT_ACTIONS.includes(command.action);
  const content = holdsText
    ? { text }
    : { value: control.matches("[type=checkbox]") ? !!text : text };
  const notBefore = !redraw && isLinked(control) ? Date.now() + LINKED_PAUSE_MS : undefined;
  sendAction(
    { ...command, ...content, redraw },
    { id: control.id, holdsText, isName: isName(control), notBefore },
  );
}

/** @param {HTMLElement} control */
function refusedJobOf(control) {
  return [...queue.refused].find((job) => job.id === control.id && queue.isFromThisPage(job));
}

/** @param {HTMLElement} control */
function confirmEdit(control) {
  if (!isUndecided(control)) return;
  delete control.dataset.touched;
  if (isName(control) || differsFromStored(control)) save(control);
  showSaveState();
}

/** @param {HTMLElement} control */
function cancelEdit(control) {
  delete control.dataset.touched;
  const refused = refusedJobOf(control);
  if (refused) problems.dismiss(refused);
  showStored(control);
  showSaveState();
}

/** @param {Command} command */
function isPending(command) {
  const members = Object.entries(command);
  return queue.pending.some(({ body }) =>
    members.every(([key, value]) => Reflect.get(body, key) === value),
  );
}

export function watchControls() {
  // Saving each type that the arrow keys pass over would drop the keywords of the original type.
  let isBrowsing = false;
  on("pointerdown", "select", () => {
    isBrowsing = false;
  });
  on("keydown", "select", (_, { key, altKey }) => {
    isBrowsing = !altKey && !["Enter", " ", "Tab"].includes(key);
  });
  on("input", "[data-action]", (control) => {
    if (isName(control) || (isBrowsing && control.matches("select"))) {
      control.dataset.touched = "";
      showSaveState();
    } else {
      delete control.dataset.touched;
      save(control);
    }
  });
  on("focusout", "[data-action]", confirmEdit);
  on("keydown", "[data-action]", (control, event) => {
    if (event.isComposing || !(isName(control) || isUndecided(control))) return;
    if (event.key === "Escape") cancelEdit(control);
    if (event.key !== "Enter") return;
    event.preventDefault();
    confirmEdit(control);
  });
  on("click", "button[data-action]", (button, event) => {
    const command = commandOf(button);
    // Only moving a row is meant to be repeated by clicking quickly.
    if (event.detail > 1 && !["up", "down"].includes(command.action)) return;
    if (addsRow(command.action)) typingBuffer.begin(button);
    sendAction(command, { id: button.id });
  });
  on("submit", "form[data-submits]", (form, event) => {
    event.preventDefault();
    const command = { action: data(form, "submits"), ...Object.fromEntries(new FormData(form)) };
    if (!isPending(command)) sendAction(command);
  });
}

/** On a slow connection, a person can type before any script is listening. */
export function saveEarlyInput() {
  for (const element of findAll("#form input, #form textarea, #form select")) {
    const control = closest("[data-action]", element);
    if (!control || !differsFromStored(element)) continue;
    if (isName(control) && control === focused()) control.dataset.touched = "";
    else save(control);
  }
}
