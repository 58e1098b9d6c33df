// Follows other people: a visible page polls for who is where, and for the version of the draft.

import { data, find, findAll } from "../dom.js";
import { postJson } from "./background.js";
import { pickUpInEditor, pickUpInList } from "./pick-up.js";

/** @import { PollReply } from "./protocol.js" */

const POLL_MS = 3000;
const AFTER_FAILURE_MS = 10000;
// A large toolset or a busy server answers slowly, and is then asked less often.
const PAUSE_PER_BUSY_MS = 10;
const LONGEST_PAUSE_MS = 12000;

/** @param {PollReply["people"]} people */
function showPeople(people) {
  for (const link of findAll("#tool-list a, #tool-lines a")) {
    const names = people[link.getAttribute("href")?.split("/").at(-2) ?? ""];
    if (names) link.dataset.people = names.join(", ");
    else delete link.dataset.people;
  }
  const here = find("#people-here b");
  const names = find("#tool-list [aria-current]")?.dataset.people ?? "";
  // A screen reader announces each change of this text.
  if (here && here.textContent !== names) here.textContent = names;
}

/**
 * Resolves at the end of the pause, or sooner if the tab is hidden or shown.
 * @param {number} milliseconds
 */
function pause(milliseconds) {
  return new Promise((resolve) => {
    document.onvisibilitychange = resolve;
    if (!document.hidden) setTimeout(resolve, milliseconds);
  });
}

/** @param {HTMLElement} page The element that says where to poll, and which version it shows. */
async function follow(page) {
  const tool = data(page, "tool");
  /** @type {PollReply["people"]} */
  let people = {};
  let arrives = true;
  // Redrawing the list of tools takes the names off it.
  document.body.addEventListener("redrawn", () => showPeople(people));

  /** Returns how long to wait before the next poll. */
  async function poll() {
    const startedAt = Date.now();
    /** @type {PollReply | null} */
    const reply = await postJson(data(page, "polls"), { tool, arrives });
    people = reply?.people ?? {};
    showPeople(people);
    if (!reply) return AFTER_FAILURE_MS;
    arrives = false;
    if (reply.draft_version !== page.dataset.draftVersion) {
      const isShown = await (tool ? pickUpInEditor(data(page, "updates")) : pickUpInList());
      if (isShown) page.dataset.draftVersion = reply.draft_version;
    }
    const busy = Date.now() - startedAt;
    return Math.min(Math.max(POLL_MS, busy * PAUSE_PER_BUSY_MS), LONGEST_PAUSE_MS);
  }

  while (true) {
    arrives ||= document.hidden;
    await pause(document.hidden ? 0 : await poll());
  }
}

const page = find("[data-polls]");
if (page) follow(page);
