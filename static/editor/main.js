// Joins a page's controls to the save queue. A control is any element with `data-action`.

import { byId, closest, data, find, findAll, focused, get, on } from "../dom.js";
import * as tabStorage from "../tab-storage.js";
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
import {
  clickFinished,
  followEntryName,
  followFingerprints,
  followRename,
  showUnsavedText,
  swapIn,
} from "./redraw.js";
import { revealOnItsPage } from "./row-pages.js";
import * as typingBuffer from "./typing-buffer.js";
import * as undo from "./undo.js";

/** @import { Command, SaveReply, SaveRequest } from "./protocol.js" */
/** @import { Job } from "./queue.js" */

const url = data(document.body, "savesTo");
const NOTICE_KEY = "notice";
// Saving a linked text rewrites many tools, so it waits for a pause in the typing.
const LINKED_PAUSE_MS = 600;
const TEXT_ACTIONS = ["set", "json", "name", "rename", "rename-role"];

/** @param {string} action */
const addsRow = (action) => action.startsWith("add-");

/**
 * @param {Partial<SaveRequest> & { action: string }} body
 * @returns {Job}
 */
function newJob(body) {
  const history = undo.HISTORY;
  return { url, history, id: null, body: { redraw: true, ...body }, holdsText: false };
}

/**
 * @param {Partial<SaveRequest> & { action: string }} body
 * @param {Partial<Job>} details
 */
function sendAction(body, details = {}) {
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

/** @param {undo.Direction} direction */
function undoOrRedo(direction) {
  const job = newJob({ action: direction });
  // What to undo is known only once the typing before it has been saved.
  job.beforeSend = () => {
    job.body.steps = undo.pop(direction);
  };
  queue.add(job);
}

function saveState() {
  if (queue.isOffline) return "offline";
  if (queue.refused.size) return "refused";
  if (queue.pending.length) return "saving";
  return isUndecided(focused()) ? "undecided" : "saved";
}

function showSaveState() {
  get("#save-state").dataset.state = saveState();
}

/**
 * @param {Job} job
 * @param {SaveReply} reply
 */
async function showSaved(job, reply) {
  undo.record(job, reply.undo);
  if (job.url !== url) return;
  if (reply.notice) tabStorage.save(NOTICE_KEY, reply.notice);
  if (find("[data-reloads-on-save]")) {
    queue.flush().then(() => reloadOrGoTo(reply.reveal));
    return;
  }
  await clickFinished();
  followFingerprints(reply.fingerprints);
  if (job.holdsText) byId(job.id)?.setAttribute("data-base", reply.base);
  if (reply.moved) followRename(...reply.moved);
  if (job.body.action !== "refresh") problems.clearNotices();
  const nextRow = focused().closest(".row")?.nextElementSibling;
  if (reply.listed) byId("tool-list")?.setAttribute("data-mark", reply.listed);
  await swapIn(reply.html, job.body.redraw);
  if (job.body.action === "name") followEntryName(job, reply.base);
  document.body.dispatchEvent(new Event("saved"));
  // The focused control may have been removed with its row.
  if (nextRow instanceof HTMLElement && focused() === document.body) {
    (find("input, select", nextRow) ?? nextRow).focus();
  }
  if (addsRow(job.body.action)) typingBuffer.end(() => reply.reveal && goTo(reply.reveal, true));
  else if (reply.reveal) goTo(reply.reveal, false);
  showNotice();
}

/** A notice is kept in the tab's storage, because showing a save may load another page first. */
function showNotice() {
  const html = tabStorage.load(NOTICE_KEY, "");
  get("#notice").hidden = !html;
  // The server has escaped everything in it but its own markup.
  get("#notice span").innerHTML = html;
  tabStorage.save(NOTICE_KEY, "");
}

/**
 * @param {string} address A page, with a control's id as its fragment.
 * @param {boolean} isNewRow
 */
function goTo(address, isNewRow) {
  const target = new URL(address, location.href);
  if (target.pathname === location.pathname) revealOnItsPage(target.hash.slice(1), isNewRow);
  else queue.flush().then(() => location.assign(target));
}

/** @param {string | null} address Where the change is to be seen, if the server said so. */
function reloadOrGoTo(address) {
  const target = new URL(address ?? "", location.href);
  if (target.pathname === location.pathname) location.reload();
  else location.assign(target);
}

/** @param {Job} job */
function showRefusal(job) {
  const { action, steps } = job.body;
  // A step that could not be sent may be tried again. One that conflicts is given up.
  if (steps && (action === "undo" || action === "redo")) {
    undo.putBack(action, job.refusal ? [] : steps);
  }
  const control = byId(job.id);
  if (!job.holdsText && control?.matches("input, select")) showStored(control);
  if (addsRow(action)) typingBuffer.end();
  const refresh = () => sendAction({ action: "refresh" });
  problems.report(job, refresh);
  // The form may be out of date, and the person should see what is in the way.
  if (job.refusal && !job.holdsText && action !== "refresh" && byId("form")) refresh();
}

/** @param {HTMLElement} control */
function refusedJobOf(control) {
  return [...queue.refused].find((job) => job.id === control.id && job.url === url);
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

function watchControls() {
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

function watchUndo() {
  for (const direction of undo.DIRECTIONS) {
    get(`#${direction}`).onclick = () => undoOrRedo(direction);
  }
  document.addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || event.isComposing) return;
    // With a Korean layout `key` is a Hangul letter, so the key's place on the keyboard decides.
    const letter = (/^[a-z]$/i.test(event.key) ? event.key : event.code.slice(-1)).toLowerCase();
    if (letter !== "z" && letter !== "y") return;
    // Text that is not part of the stored design is left to the browser's own undo.
    const field = closest("textarea, input:not([type]), input[type=search]", event.target);
    if (field && (!field.dataset.action || isUndecided(field) || find("[data-unparsed]"))) return;
    event.preventDefault();
    undoOrRedo(letter === "y" || event.shiftKey ? "redo" : "undo");
  });
}

/**
 * The next page should show what was just typed, so leaving waits until that is saved.
 * @param {Event} event
 * @param {() => void} leave
 */
function leaveAfterSaving(event, leave) {
  if (event.defaultPrevented || !queue.pending.length || queue.isOffline) return;
  event.preventDefault();
  queue.flush().then(leave);
}

function watchLeaving() {
  on("click", "a[href]", (link, event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (link.pathname === location.pathname && link.hash.startsWith("#/")) {
      event.preventDefault();
      revealOnItsPage(link.hash.slice(1));
    } else {
      leaveAfterSaving(event, () => location.assign(link.href));
    }
  });
  on("submit", "form[method=post]:not([hx-post])", (form, event) => {
    leaveAfterSaving(event, () => form.requestSubmit(event.submitter));
  });
  addEventListener("beforeunload", (event) => {
    if (get("#save-state").dataset.state !== "saved") event.preventDefault();
  });
}

/** On a slow connection, a person can type before any script is listening. */
function saveEarlyInput() {
  for (const element of findAll("#form input, #form textarea, #form select")) {
    const control = closest("[data-action]", element);
    if (!control || !differsFromStored(element)) continue;
    if (isName(control) && control === focused()) control.dataset.touched = "";
    else save(control);
  }
}

function start() {
  queue.listen({ onChange: showSaveState, onSave: showSaved, onRefusal: showRefusal });
  watchControls();
  watchUndo();
  watchLeaving();
  undo.sync();
  saveEarlyInput();
  showUnsavedText();
  showSaveState();
  showNotice();
  queue.flush();
  // This waits for `load`, because the browser's own jump to the anchor takes the focus away.
  if (location.hash.startsWith("#/")) {
    addEventListener("load", () => revealOnItsPage(location.hash.slice(1)));
  }
}

if (url) start();
