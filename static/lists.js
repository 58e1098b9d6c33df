// Long lists of tools: filtering, reordering, and staying where they were scrolled to.

import { data, find, findAll, get, on } from "./dom.js";
import * as tabStorage from "./tab-storage.js";

const filter = find("input[data-filters]");
const toolsetId = location.pathname.split("/")[2];
const filterKey = `filter ${filter?.dataset.filters} ${toolsetId}`;

/** @param {string} text */
const foldCase = (text) => text.normalize().toLowerCase();

/**
 * Which way a key moves through a list: 1 for down, -1 for up, and 0 for any other key.
 * @param {KeyboardEvent} event
 */
export const arrowStep = ({ key }) => ({ ArrowDown: 1, ArrowUp: -1 })[key] ?? 0;

/**
 * Shows only the items whose name contains every word of the query.
 * @param {HTMLElement} list
 * @param {string} query
 */
export function filterList(list, query) {
  const words = foldCase(query).split(/\s+/);
  for (const item of findAll(":scope > *", list)) {
    item.hidden = !words.every((word) => foldCase(data(item, "name")).includes(word));
  }
}

export function applyFilter() {
  if (!filter) return;
  filterList(get(data(filter, "filters")), filter.value);
  tabStorage.save(filterKey, filter.value);
}

if (filter) {
  // What is being imported is new each time, so a remembered filter would only hide it.
  const isImporting = filter.form?.elements.namedItem("text");
  filter.value = isImporting ? "" : tabStorage.load(filterKey, "");
  applyFilter();
  filter.addEventListener("input", applyFilter);
  // Leaving the filter changes nothing in its form, so it must not redraw what is being clicked.
  filter.addEventListener("change", (event) => event.stopPropagation());
  filter.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    const firstShown = find(":scope > :not([hidden])", get(data(filter, "filters")));
    firstShown?.querySelector("a")?.click();
  });
}

for (const list of findAll("[data-keeps-scroll]")) {
  const key = `scroll ${list.dataset.keepsScroll}`;
  list.scrollTop = tabStorage.load(key, 0);
  // Only the list may scroll, and `scrollIntoView` would move a narrow page as well.
  const box = list.getBoundingClientRect();
  const current = find("[aria-current]", list)?.getBoundingClientRect();
  if (current?.height && (current.top < box.top || current.bottom > box.bottom)) {
    list.scrollTop += current.top - box.top - box.height / 2;
  }
  list.addEventListener("scroll", () => tabStorage.save(key, list.scrollTop));
}

// The list of tools is one stop for Tab, and the arrow keys move within it.
on("keydown", ".sidebar #tool-list a, .sidebar input[data-filters]", (current, event) => {
  const step = arrowStep(event);
  if (!step || event.isComposing) return;
  event.preventDefault();
  const stops = [filter, ...findAll("#tool-list li:not([hidden]) a")];
  stops[stops.indexOf(current) + step]?.focus();
});

/** @type {HTMLAnchorElement | null} */
let dragged = null;
on("dragstart", "[data-saves-to] #tool-list a", (link) => {
  dragged = link;
});
on("dragend", "#tool-list a", () => {
  dragged = null;
});
on("dragleave", "#tool-list li", (item) => item.classList.remove("drop-here"));
on("dragover", "#tool-list li", (item, event) => {
  if (!dragged) return;
  event.preventDefault();
  item.classList.add("drop-here");
});
on("drop", "#tool-list li", (item, event) => {
  if (!dragged) return;
  event.preventDefault();
  const form = get("form#reorder");
  form.action = new URL("position", dragged.href).href;
  get("input[name=position]", form).value = String(findAll("#tool-list > li").indexOf(item));
  form.requestSubmit();
});
