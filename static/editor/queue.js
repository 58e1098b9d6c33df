// Sends actions one at a time, in order, and keeps text until the server has stored it.
//
// A job is `{ url, id, body, keeps }`: where to send it, its control's id, the action, and whether
// it holds a person's text. Only those are retried, because sending text twice does no harm.

import { byId, memory } from "../dom.js";

const RETRY_MS = 1500;
const TIMEOUT_MS = 20000;

export const events = new EventTarget();
// After a reload, refused text is sent again, which brings back the reason.
export const pending = memory.get("unsaved") ?? [];
export const refused = new Set();
export let isOffline = false;
let running = null;

const announce = (type, detail) => events.dispatchEvent(new CustomEvent(type, { detail }));

export function changed() {
  // A refused name is not kept: sent again later, it could succeed when nobody wants it any more.
  const texts = [...refused].filter((job) => !job.isName);
  memory.set("unsaved", [...texts, ...pending].filter((job) => job.keeps));
  announce("change");
}

export function add(job) {
  const last = pending.at(-1);
  // A job that was sent may have been stored, so it must go again unchanged.
  if (job.keeps && last?.id === job.id && last.url === job.url && !last.wasSent) {
    last.body.text = job.body.text;
  } else if (!job.keeps && isOffline) {
    return announce("refusal", { job });
  } else {
    pending.push(job);
  }
  changed();
  drained();
}

/** Resolves when nothing is left to send. */
export function drained() {
  running ??= sendAll().finally(() => (running = null));
  return running;
}

async function sendAll() {
  await null;
  while (pending.length) {
    const job = pending[0];
    const outcome = await send(job);
    isOffline = !outcome && job.keeps;
    if (isOffline) {
      changed();
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      continue;
    }
    pending.shift();
    if (outcome?.ok) await accept(job, outcome.reply);
    else refuse(job, outcome?.reply);
    changed();
  }
}

/** Gives nothing when the server could not be reached, or could not store it just now. */
async function send(job) {
  job.wasSent = true;
  job.prepare?.();
  try {
    const response = await fetch(job.url, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ ...job.body, listed: byId("tool-list")?.dataset.mark }),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    return response.status <= 500 ? { ok: response.ok, reply: await response.json() } : null;
  } catch {
    return null;
  }
}

const laterJobsOf = (job) =>
  pending.filter((other) => job.keeps && other.id === job.id && other.url === job.url);

async function accept(job, reply) {
  // Text typed meanwhile follows from what was just stored, not from what was there before.
  for (const later of laterJobsOf(job)) later.body.base = reply.base;
  const waiting = [];
  announce("save", { job, reply, waitFor: (promise) => waiting.push(promise) });
  await Promise.allSettled(waiting);
}

function refuse(job, reply) {
  for (const later of laterJobsOf(job)) {
    job.body.text = later.body.text;
    pending.splice(pending.indexOf(later), 1);
  }
  job.wasSent = false;
  job.refusal = reply;
  if (job.keeps) refused.add(job);
  announce("refusal", { job });
}
