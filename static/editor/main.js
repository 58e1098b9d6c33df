// Joins a page's controls to the save queue. A control is any element with `data-action`.

import { byId, on } from "../dom.js";
import {
  differsFromStored,
  isUndecided,
  isName,
  isTyped,
  reveal,
  showStored,
  textOf,
  variantsAround,
} from "./controls.js";
import * as history from "./history.js";
import * as problems from "./problems.js";
import * as queue from "./queue.js";
import { followRename, showUnsavedText, swapIn } from "./redraw.js";
import * as typeahead from "./typeahead.js";

const url = document.body.dataset.savesTo;
const KEPT_ACTIONS = ["set", "json", "name", "rename"];
const adds = (action) => action.startsWith("add-");

function act(body, extra = {}) {
  const job = { url, id: null, body: { redraw: true, ...body }, keeps: false, ...extra };
  // Read when it is sent, since this tab's own earlier actions may change a variant.
  job.prepare = () => byId(job.id) && (job.body.variants = variantsAround(byId(job.id)));
  queue.add(job);
}

const refresh = () => act({ action: "refresh" });

function save(control) {
  const { action, pointer, codec, base } = control.dataset;
  const text = textOf(control);
  const held = refusalOf(control);
  if (held?.refusal.theirs) {
    // Nothing is sent until the person has chosen between the two texts.
    held.body.text = text;
    problems.place();
    return queue.changed();
  }
  if (held) problems.forget(held);
  const redraw = isName(control) || !isTyped(control);
  const keeps = KEPT_ACTIONS.includes(action);
  act({ action, pointer, codec, base, text, redraw }, { id: control.id, keeps, isName: isName(control) });
}

function travel(direction) {
  const job = { url, id: null, body: { action: direction, redraw: true }, keeps: false };
  // What to undo is known only once the typing before it has been saved.
  job.prepare = () => (job.body.steps = history.take(direction));
  queue.add(job);
}

function showState() {
  const states = [
    [queue.isOffline, "offline"],
    [queue.refused.size, "refused"],
    [queue.pending.length, "saving"],
    [isUndecided(document.activeElement), "undecided"],
    [true, "saved"],
  ];
  byId("save-state").dataset.state = states.find(([holds]) => holds)[1];
}

async function showSaved(job, reply) {
  if (job.url !== url) return;
  history.record(job, reply.undo);
  if (document.querySelector("[data-reloads-on-save]")) {
    queue.drained().then(() => location.reload());
    return;
  }
  if (job.keeps && byId(job.id)) byId(job.id).dataset.base = reply.base;
  if (reply.moved) followRename(reply.moved);
  problems.clearNotices();
  const neighbour = document.activeElement.closest(".row")?.nextElementSibling;
  if (reply.listed) byId("tool-list").dataset.mark = reply.listed;
  await swapIn(reply.html, job.body.redraw);
  document.body.dispatchEvent(new Event("saved"));
  // The focused control may have gone with its row.
  if (neighbour && document.activeElement === document.body) {
    (neighbour.querySelector("input, select") ?? neighbour).focus();
  }
  if (adds(job.body.action)) typeahead.end(() => reply.reveal && goTo(reply.reveal, true));
  else if (reply.reveal) goTo(reply.reveal, false);
}

function goTo(place, isNew) {
  const target = new URL(place, location.href);
  if (target.pathname === location.pathname) reveal(target.hash.slice(1), isNew);
  else if (!url.endsWith("/json")) queue.drained().then(() => location.assign(target));
}

function showRefusal(job) {
  const { action, steps } = job.body;
  // A step that could not be sent may be tried again. One that conflicts is given up.
  if (steps && ["undo", "redo"].includes(action)) history.giveBack(action, job.refusal ? [] : steps);
  if (!job.keeps && byId(job.id)?.matches("input, select")) showStored(byId(job.id));
  if (adds(action)) typeahead.end();
  problems.report(job, refresh);
}

const refusalOf = (control) =>
  [...queue.refused].find((job) => job.id === control.id && job.url === url);

function decide(control) {
  if (!isUndecided(control)) return;
  delete control.dataset.touched;
  if (isName(control) || differsFromStored(control)) save(control);
  showState();
}

function abandon(control) {
  delete control.dataset.touched;
  if (refusalOf(control)) problems.forget(refusalOf(control));
  showStored(control);
  showState();
}

function watchControls() {
  // Saving each type that the arrow keys pass would drop the keywords of the first.
  let isBrowsing = false;
  on("pointerdown", "select", () => (isBrowsing = false));
  on("keydown", "select", (_, { key, altKey }) => {
    isBrowsing = !altKey && !["Enter", " ", "Tab"].includes(key);
  });
  on("input", "[data-action]", (control) => {
    control.dataset.touched = "";
    if (isName(control) || (isBrowsing && control.matches("select"))) return showState();
    delete control.dataset.touched;
    save(control);
  });
  on("focusout", "[data-action]", decide);
  on("keydown", "[data-action]", (control, event) => {
    if (event.isComposing || !(isName(control) || isUndecided(control))) return;
    if (event.key === "Escape") abandon(control);
    if (event.key !== "Enter") return;
    event.preventDefault();
    decide(control);
  });
  on("click", "button[data-action]", (button, event) => {
    const { action, pointer, base, steps } = button.dataset;
    // The second click of a double click would land on the row that moves up.
    if (action === "remove" && event.detail > 1) return;
    if (adds(action)) typeahead.begin(button);
    act({ action, pointer, base, steps: steps ? [steps] : [] }, { id: button.id });
  });
  on("submit", "form[data-submits]", (form, event) => {
    event.preventDefault();
    act({ action: form.dataset.submits, ...Object.fromEntries(new FormData(form)) });
  });
}

function watchHistory() {
  for (const direction of ["undo", "redo"]) byId(direction).onclick = () => travel(direction);
  document.addEventListener("keydown", (event) => {
    // With a Korean layout `key` is a Hangul letter, so the key's place decides.
    const letter = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() : event.code.at(-1)?.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(letter)) return;
    const field = event.target.closest("textarea, input:not([type]), input[type=search]");
    const isUnsaved = isUndecided(field) || document.querySelector("[data-unparsed]");
    if (event.isComposing || (field && (!field.dataset.action || isUnsaved))) return;
    event.preventDefault();
    travel(letter === "y" || event.shiftKey ? "redo" : "undo");
  });
}

function watchLeaving() {
  // The next page should show what was just typed, so it waits for the save.
  const waitThen = (event, proceed) => {
    if (event.defaultPrevented || !queue.pending.length || queue.isOffline) return;
    event.preventDefault();
    queue.drained().then(proceed);
  };
  on("click", "a[href]", (link, event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (link.pathname === location.pathname && link.hash.startsWith("#/")) {
      event.preventDefault();
      return reveal(link.hash.slice(1));
    }
    waitThen(event, () => location.assign(link.href));
  });
  on("submit", "form[method=post]:not([hx-post])", (form, event) => {
    waitThen(event, () => form.requestSubmit(event.submitter));
  });
  addEventListener("beforeunload", (event) => {
    if (byId("save-state").dataset.state !== "saved") event.preventDefault();
  });
}

/** On a slow connection, a person can type before any script is listening. */
function catchUp() {
  for (const element of document.querySelectorAll("#form :is(input, textarea, select)")) {
    const control = element.closest("[data-action]");
    if (!control || !differsFromStored(element)) continue;
    if (isName(control) && control === document.activeElement) control.dataset.touched = "";
    else save(control);
  }
}

function start() {
  queue.events.addEventListener("change", showState);
  queue.events.addEventListener("save", ({ detail }) => detail.waitFor(showSaved(detail.job, detail.reply)));
  queue.events.addEventListener("refusal", ({ detail }) => showRefusal(detail.job));
  watchControls();
  watchHistory();
  watchLeaving();
  history.show();
  catchUp();
  showUnsavedText();
  showState();
  queue.drained();
  // After `load`, because the browser's own jump to the anchor takes the focus away.
  if (location.hash.startsWith("#/")) addEventListener("load", () => reveal(location.hash.slice(1)));
}

if (url) start();
