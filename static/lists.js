// Long lists of tools: filtering, selecting, reordering, and staying where they were scrolled to.

import { byId, memory, on } from "./dom.js";

const filter = document.querySelector("[data-filters]");
const filterKey = `filter ${filter?.dataset.filters} ${location.pathname.split("/")[2]}`;
const items = () => [...document.querySelector(filter.dataset.filters).children];
const folded = (text) => text.normalize().toLowerCase();

export function hideUnlike(list, text) {
  const words = folded(text).split(/\s+/);
  for (const item of list.children) {
    item.hidden = !words.every((word) => folded(item.dataset.name).includes(word));
  }
}

export function applyFilter() {
  if (!filter) return;
  hideUnlike(document.querySelector(filter.dataset.filters), filter.value);
  memory.set(filterKey, filter.value);
}

if (filter) {
  // What is being imported is new each time, so a remembered filter would only hide it.
  filter.value = (filter.form?.elements.text ? null : memory.get(filterKey)) ?? "";
  applyFilter();
  filter.addEventListener("input", applyFilter);
  filter.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    items().find((item) => !item.hidden)?.querySelector("a")?.click();
  });
}

for (const list of document.querySelectorAll("[data-keeps-scroll]")) {
  const key = `scroll ${list.dataset.keepsScroll}`;
  list.scrollTop = memory.get(key) ?? 0;
  // Only the list may scroll, and `scrollIntoView` would move a narrow page as well.
  const box = list.getBoundingClientRect();
  const current = list.querySelector("[aria-current]")?.getBoundingClientRect();
  if (current?.height && (current.top < box.top || current.bottom > box.bottom)) {
    list.scrollTop += current.top - box.top - box.height / 2;
  }
  list.addEventListener("scroll", () => memory.set(key, list.scrollTop));
}

on("input", "[data-selects-all]", (all) => {
  for (const box of all.form.querySelectorAll("tbody tr:not([hidden]) [type=checkbox]")) {
    box.checked = all.checked;
  }
});

// The list of tools is one stop for Tab, and the arrow keys move within it.
on("keydown", ".sidebar :is(#tool-list a, [data-filters])", (from, event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step || event.isComposing) return;
  event.preventDefault();
  const stops = [filter, ...byId("tool-list").querySelectorAll("li:not([hidden]) a")];
  stops[stops.indexOf(from) + step]?.focus();
});

let dragged = null;
on("dragstart", "[data-saves-to] #tool-list a", (link) => (dragged = link));
on("dragend", "#tool-list a", () => (dragged = null));
on("dragleave", "#tool-list li", (item) => item.classList.remove("drop-here"));
on("dragover", "#tool-list li", (item, event) => {
  if (!dragged) return;
  event.preventDefault();
  item.classList.add("drop-here");
});
on("drop", "#tool-list li", (item, event) => {
  if (!dragged) return;
  event.preventDefault();
  const form = byId("reorder");
  form.action = new URL("position", dragged.href);
  form.elements.position.value = items().indexOf(item);
  form.requestSubmit();
});
