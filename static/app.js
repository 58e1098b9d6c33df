// Small behaviours that any page may use, each switched on by an attribute.

import "./forms.js";
import "./importing.js";
import "./jump.js";
import "./lists.js";
import "./editor/main.js";
import { on } from "./dom.js";

function closeMenus(except) {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!menu.contains(except)) menu.open = false;
  }
}

document.addEventListener("click", (event) => closeMenus(event.target));

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") closeMenus(null);
  const search = document.querySelector("[data-slash]");
  if (event.key === "/" && search && !event.target.matches("input, textarea, select")) {
    event.preventDefault();
    search.select();
  }
});

on("click", "[data-copies]", async (button) => {
  const source = document.querySelector(button.dataset.copies);
  // Plain HTTP on another host has no clipboard, so the text is selected for Ctrl+C.
  if (!navigator.clipboard) return getSelection().selectAllChildren(source);
  await navigator.clipboard.writeText(source.textContent);
  const label = button.textContent;
  button.textContent = button.dataset.done;
  setTimeout(() => (button.textContent = label), 1500);
});

on("click", "[data-shows]", (button) => document.querySelector(button.dataset.shows).scrollIntoView());

// Enter in a form that is sent as it is typed in has nothing left to do.
on("keydown", "[data-live] input", (_, event) => event.key === "Enter" && event.preventDefault());

on("click", "[data-dismisses]", (button) => (button.closest(".toast").hidden = true));

// A page restored from memory would show what was stored when it was left.
addEventListener("pageshow", (event) => event.persisted && location.reload());
