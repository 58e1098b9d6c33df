// Whether everything on the page has been saved, as the top bar shows it.

import { focused, get } from "../dom.js";
import { isUndecided } from "./controls.js";
import * as queue from "./queue.js";

export function saveState() {
  if (queue.isOffline) return "offline";
  if (queue.refused.size) return "refused";
  if (queue.pending.length) return "saving";
  return isUndecided(focused()) ? "undecided" : "saved";
}

export function showSaveState() {
  get("#save-state").dataset.state = saveState();
}
