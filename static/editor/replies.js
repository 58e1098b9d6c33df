// Shows the server's answer to a job: what was saved, or why it was not.

import { byId, find, focused, get } from "../dom.js";
import * as tabStorage from "../tab-storage.js";
import { addsRow, sendAction } from "./actions.js";
import { showStored } from "./controls.js";
import * as problems from "./problems.js";
import * as queue from "./queue.js";
import {
  clickFinished,
  followEntryName,
  followFingerprints,
  followRename,
  swapIn,
} from "./redraw.js";
import { revealOnItsPage } from "./row-pages.js";
import * as typingBuffer from "./typing-buffer.js";
import * as undo from "./undo.js";

/** @import { SaveReply } from "./protocol.js" */
/** @import { Job } from "./queue.js" */

const NOTICE_KEY = "notice";

/**
 * @param {Job} job
 * @param {SaveReply} reply
 */
export async function showSaved(job, reply) {
  undo.record(job, reply.undo);
  if (!queue.isFromThisPage(job)) return;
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
export function showNotice() {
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
export function showRefusal(job) {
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
