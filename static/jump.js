// Ctrl+K lists the toolset's tools on any of its pages, to open one by typing part of its name.

import { byId, on } from "./dom.js";
import { hideUnlike } from "./lists.js";

const links = () => [...document.querySelectorAll("#jump-list li:not([hidden]) a")];

document.addEventListener("keydown", (event) => {
  if (event.code !== "KeyK" || !(event.ctrlKey || event.metaKey) || !byId("jump")) return;
  event.preventDefault();
  if (document.querySelector("dialog[open]")) return;
  // It opens at once and fills later, so that no key typed meanwhile lands in the form behind it.
  byId("jump").showModal();
  byId("jump-filter").select();
  byId("jump-list").dispatchEvent(new Event("wanted"));
});

const narrow = () => hideUnlike(byId("jump-list"), byId("jump-filter").value);
on("input", "#jump-filter", narrow);
document.addEventListener("htmx:after:swap", ({ detail }) => {
  if (detail.ctx.target?.id === "jump-list") narrow();
});

on("keydown", "#jump", (_, event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.isComposing) return;
  if (step) {
    event.preventDefault();
    (links()[links().indexOf(document.activeElement) + step] ?? byId("jump-filter")).focus();
  } else if (event.key === "Enter" && event.target.id === "jump-filter") {
    links()[0]?.click();
  }
});
