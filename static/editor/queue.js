// The save queue. It sends actions one at a time, in order, and keeps a person's text until the
// server has stored it.

import { newCommandId } from "../command-ids.js";
import { byId, data } from "../dom.js";
import * as tabStorage from "../tab-storage.js";

/** @import { Refusal, SaveReply, SaveRequest } from "./protocol.js" */

/**
 * @typedef {object} Job
 * @property {string} url Where to send it, which may be a page that has since been left.
 * @property {string} history The undo history of the page that it came from.
 * @property {string | null} id The id of the control that it came from.
 * @property {SaveRequest} body
 * @property {boolean} holdsText Whether it holds a person's text. Such a job waits for the
 *   server however long it is away, and is kept across a reload.
 * @property {string} [commandId] Given when the job is first sent. The server does a command once,
 *   so a job whose reply was lost is simply sent again.
 * @property {boolean} [isName] Whether that text is a name.
 * @property {number} [notBefore] The time until which it waits for more typing.
 * @property {() => void} [beforeSend] Fills in the parts of the body that depend on earlier jobs.
 * @property {Refusal} [refusal] Why it was refused. A job that was never sent has none.
 */

/**
 * @typedef {object} Listener
 * @property {() => void} onChange
 * @property {(job: Job, reply: SaveReply) => Promise<void>} onSave The next job waits for this.
 * @property {(job: Job) => void} onRefusal
 */

/** Where this page saves to. It is empty on a page that saves nothing. */
export const PAGE_URL = data(document.body, "savesTo");
const POLL_MS = 50;
const RETRY_MS = 1500;
const TIMEOUT_MS = 20000;
const STORAGE_KEY = "unsaved";

/**
 * The jobs to send, oldest first. After a reload, refused text is among them, so that sending it
 * again brings back the reason.
 */
export const pending = tabStorage.load(STORAGE_KEY, /** @type {Job[]} */ ([]));
/** @type {Set<Job>} */
export const refused = new Set();
export let isOffline = false;
/** When a job was last added, sent or answered. */
export let changedAt = 0;
/** @type {Promise<void> | null} */
let sending = null;
/** @type {Listener} */
let listener;

/** @param {number} milliseconds */
const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** @param {Job} job */
export const isFromThisPage = (job) => job.url === PAGE_URL;

/** @param {Listener} editor It must be given before any job is added or sent. */
export function listen(editor) {
  listener = editor;
}

/** Stores the unsaved text for the next page, and tells the listener that the queue changed. */
export function sync() {
  changedAt = Date.now();
  // A refused name is not kept: sent again later, it could succeed when nobody wants it any more.
  const texts = [...refused].filter((job) => !job.isName);
  const unsaved = [...texts, ...pending].filter((job) => job.holdsText || job.commandId);
  tabStorage.save(STORAGE_KEY, unsaved);
  notify(() => listener.onChange());
}

/** @param {Job} job */
export function add(job) {
  const last = pending.at(-1);
  // A job that was sent may have been stored, so it must go again unchanged.
  if (job.holdsText && last && isSameControl(last, job) && !last.commandId) {
    last.body.text = job.body.text;
    last.notBefore = job.notBefore;
  } else if (!job.holdsText && isOffline) {
    notify(() => listener.onRefusal(job));
    return;
  } else {
    pending.push(job);
  }
  sync();
  flush();
}

/** Starts sending, if it has not started, and resolves when nothing is left to send. */
export function flush() {
  sending ??= sendAll().finally(() => {
    sending = null;
  });
  return sending;
}

async function sendAll() {
  // The caller finishes first, so that it never sees the queue change under it.
  await null;
  while (pending.length) {
    const job = pending[0];
    if (pending.length === 1 && Date.now() < (job.notBefore ?? 0)) {
      await sleep(POLL_MS);
      continue;
    }
    const outcome = await send(job);
    isOffline = !outcome;
    if (!outcome) {
      sync();
      await sleep(RETRY_MS);
      continue;
    }
    pending.shift();
    if (outcome.reply) await accept(job, outcome.reply);
    else refuse(job, outcome.refusal);
    sync();
  }
}

/**
 * Returns null when the server could not be reached, or could not store the job just now.
 * @param {Job} job
 * @returns {Promise<{ reply?: SaveReply, refusal?: Refusal } | null>}
 */
async function send(job) {
  if (!job.commandId) {
    job.commandId = newCommandId();
    job.beforeSend?.();
    sync();
  }
  const { redraw, ...command } = job.body;
  try {
    const response = await fetch(job.url, {
      method: "POST",
      headers: { "Content-Type": "application/json", "Idempotency-Key": job.commandId },
      body: JSON.stringify({ command, redraw, listed: byId("tool-list")?.dataset.mark }),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    if (response.status > 500) return null;
    return response.ok ? { reply: await response.json() } : { refusal: await response.json() };
  } catch {
    return null;
  }
}

/**
 * @param {Job} job
 * @param {SaveReply} reply
 */
async function accept(job, reply) {
  // Text typed meanwhile follows from what was just stored, not from what was there before.
  for (const later of laterTexts(job)) later.body.base = reply.base;
  await notify(() => listener.onSave(job, reply));
}

/**
 * @param {Job} job
 * @param {Refusal | undefined} refusal
 */
function refuse(job, refusal) {
  for (const later of laterTexts(job)) {
    job.body.text = later.body.text;
    pending.splice(pending.indexOf(later), 1);
  }
  job.commandId = undefined;
  job.refusal = refusal;
  if (job.holdsText) refused.add(job);
  notify(() => listener.onRefusal(job));
}

/**
 * The jobs for what was typed in the same control while this one was on its way.
 * @param {Job} job
 */
function laterTexts(job) {
  return job.holdsText ? pending.filter((other) => isSameControl(other, job)) : [];
}

/**
 * @param {Job} one
 * @param {Job} other
 */
function isSameControl(one, other) {
  return one.id === other.id && one.url === other.url;
}

/**
 * A failure to update the page must not stop the remaining text from being saved.
 * @param {() => void | Promise<void>} callListener
 */
async function notify(callListener) {
  try {
    await callListener();
  } catch (error) {
    reportError(error);
  }
}
