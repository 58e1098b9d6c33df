// Starts the editor on a page that saves as people type.

import { saveEarlyInput, watchControls } from "./actions.js";
import { watchLeaving } from "./leaving.js";
import * as queue from "./queue.js";
import { showUnsavedText } from "./redraw.js";
import { showNotice, showRefusal, showSaved } from "./replies.js";
import { revealOnItsPage } from "./row-pages.js";
import { showSaveState } from "./save-state.js";
import * as undo from "./undo.js";
import { watchUndo } from "./undo-keys.js";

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

if (queue.PAGE_URL) start();
