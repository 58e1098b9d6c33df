// Small behaviours that any page may use, each switched on by an attribute.

import "./command-ids.js";
import "./forms.js";
import "./hint-grid.js";
import "./importing.js";
import "./jump.js";
import "./links.js";
import "./lists.js";
import "./question-board.js";
import "./selection.js";
import "./sharing.js";
import "./work-list.js";
import "./editor/live.js";
import "./editor/main.js";
import "./editor/surroundings.js";
import { closest, data, find, findAll, get, on } from "./dom.js";

const COPIED_LABEL_MS = 1500;

/** @param {EventTarget | null} clicked A menu that contains it stays open. */
function closeMenus(clicked) {
  for (const menu of findAll("details.menu[open]")) {
    if (!(clicked instanceof Node && menu.contains(clicked))) menu.open = false;
  }
}

document.addEventListener("click", (event) => closeMenus(event.target));

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") closeMenus(null);
  const search = find("input[data-slash]");
  if (event.key === "/" && search && !closest("input, textarea, select", event.target)) {
    event.preventDefault();
    search.select();
  }
});

on("click", "[data-copies]", async (button) => {
  const source = get(data(button, "copies"));
  // Plain HTTP on another host has no clipboard, so the text is selected for Ctrl+C.
  if (!navigator.clipboard) return getSelection()?.selectAllChildren(source);
  await navigator.clipboard.writeText(source.textContent);
  const label = button.textContent;
  button.textContent = data(button, "done");
  setTimeout(() => button.replaceChildren(label), COPIED_LABEL_MS);
});

on("click", "[data-shows]", (button) => get(data(button, "shows")).scrollIntoView());

// Such a form is sent on every keystroke, so Enter has nothing left to send.
on("keydown", "[data-live] input", (_, event) => {
  if (event.key === "Enter") event.preventDefault();
});

on("click", "[data-dismisses]", (button) => button.closest(".toast")?.setAttribute("hidden", ""));

// A page restored from the back-forward cache would show what was stored when it was left.
addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});
