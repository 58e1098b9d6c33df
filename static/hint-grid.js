// The grid of hints. Its changes stay in the page until they are previewed as one bulk edit.

import { closest, data, find, findAll, get, on } from "./dom.js";
import { applyFilter } from "./lists.js";
import * as tabStorage from "./tab-storage.js";

/** @typedef {Record<string, Record<string, boolean | null>>} Changes By tool id, then by hint. */

// A cell holds its hint as JSON. Clicking it goes on to the next of these.
const VALUES = ["true", "false", "null"];
/** @type {Record<string, string>} With a Korean layout, only a key's place tells its letter. */
const VALUE_OF_KEY = { KeyY: "true", KeyN: "false", Delete: "null", Backspace: "null" };
const STORAGE_KEY = `hints ${location.pathname}`;

/** @param {HTMLElement} row */
const cellsOf = (row) => findAll("td button", row);
const shownRows = () => findAll("#hint-rows > tr:not([hidden])");
const hints = findAll("#hint-grid th[data-hint]").map((heading) => data(heading, "hint"));
const grid = find("table#hint-grid");

/**
 * @param {HTMLButtonElement} cell
 * @param {string} value
 */
function set(cell, value) {
  cell.dataset.stored ??= cell.value;
  cell.value = value;
  cell.textContent = data(grid ?? cell, value);
  cell.classList.toggle("is-changed", value !== cell.dataset.stored);
}

/** All changes go in one field, because a form may have only a few thousand. */
function collect() {
  /** @type {Changes} */
  const changes = {};
  let count = 0;
  for (const row of findAll("#hint-rows > tr:has(.is-changed)")) {
    const changed = [...cellsOf(row).entries()].filter(([, cell]) => cell.matches(".is-changed"));
    changes[data(row, "tool")] = Object.fromEntries(
      changed.map(([column, cell]) => [hints[column], JSON.parse(cell.value)]),
    );
    count += changed.length;
  }
  get("#hint-changes input[name=edit]").value = JSON.stringify({ action: "hints", hints: changes });
  get("#hint-changes output").textContent = count.toLocaleString();
  for (const button of findAll("#hint-changes button")) button.disabled = !count;
  tabStorage.save(STORAGE_KEY, changes);
}

/**
 * @param {number} column
 * @param {string} value
 */
function setColumn(column, value) {
  for (const row of shownRows()) set(cellsOf(row)[column], value);
}

/** @param {HTMLElement | undefined} cell The grid is one stop for Tab. */
function makeTabStop(cell) {
  if (!cell) return;
  for (const other of findAll("#hint-rows button[tabindex='0']")) other.tabIndex = -1;
  cell.tabIndex = 0;
}

/**
 * @param {HTMLButtonElement} cell
 * @param {KeyboardEvent} event
 */
function actOnCell(cell, event) {
  const row = closest("tr", cell);
  if (!row || event.ctrlKey || event.metaKey || event.altKey) return;
  const [rows, column] = [shownRows(), cellsOf(row).indexOf(cell)];
  const value = VALUE_OF_KEY[event.code];
  const [down, right] = {
    ArrowUp: [-1, 0],
    ArrowDown: [1, 0],
    ArrowLeft: [0, -1],
    ArrowRight: [0, 1],
  }[event.key] ?? [value && !event.shiftKey ? 1 : 0, 0];
  if (!(value || down || right)) return;
  event.preventDefault();
  if (value) {
    if (event.shiftKey) setColumn(column, value);
    else set(cell, value);
    collect();
  }
  const next = rows[rows.indexOf(row) + down];
  if (next) cellsOf(next)[column + right]?.focus();
}

function start() {
  // Changes outlive a reload or a look at a tool. Those that were applied are no longer changes.
  const kept = tabStorage.load(STORAGE_KEY, /** @type {Changes} */ ({}));
  for (const row of findAll("#hint-rows > tr")) {
    for (const [hint, value] of Object.entries(kept[data(row, "tool")] ?? {})) {
      set(cellsOf(row)[hints.indexOf(hint)], JSON.stringify(value));
    }
  }
  collect();
  applyFilter();
  const enterAtTop = () => makeTabStop(shownRows()[0]?.querySelector("button") ?? undefined);
  enterAtTop();
  on("input", "input[data-filters]", enterAtTop);
  on("focusin", "#hint-rows button", makeTabStop);
  on("keydown", "#hint-rows button", actOnCell);
  on("click", "#hint-rows button", (cell) => {
    set(cell, VALUES[(VALUES.indexOf(cell.value) + 1) % VALUES.length]);
    collect();
  });
  on("click", "#hint-grid th button", (button) => {
    setColumn(hints.indexOf(data(closest("th", button) ?? button, "hint")), button.value);
    collect();
  });
  on("click", "#hint-changes button[type=button]", () => {
    for (const cell of findAll("#hint-rows button.is-changed")) set(cell, data(cell, "stored"));
    collect();
  });
}

if (find("#hint-changes")) start();
