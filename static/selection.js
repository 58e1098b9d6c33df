// Ticking tools in a table that can be filtered.

import { data, find, findAll } from "./dom.js";

/** @param {HTMLInputElement} box */
const isShown = (box) => !box.closest("tr[hidden]");

/**
 * @param {HTMLFormElement} form
 * @param {HTMLInputElement} selectAll
 */
function watchSelection(form, selectAll) {
  const boxes = findAll("tbody input[type=checkbox]", form);
  const counter = find("[data-counts-ticks]", form);

  function update() {
    const shown = boxes.filter(isShown);
    const ticked = boxes.filter((box) => box.checked);
    const tickedAndShown = ticked.filter(isShown).length;
    selectAll.checked = tickedAndShown > 0 && tickedAndShown === shown.length;
    selectAll.indeterminate = tickedAndShown > 0 && tickedAndShown < shown.length;
    // A disabled box is not sent, and has its tick back when the filter is cleared.
    if ("sendsShownOnly" in form.dataset) for (const box of boxes) box.disabled = !isShown(box);
    if (!counter) return;
    const hidden = ticked.length - tickedAndShown;
    counter.textContent = data(counter, hidden ? "withHidden" : "countsTicks")
      .replace("{ticked}", String(ticked.length))
      .replace("{hidden}", String(hidden));
  }

  selectAll.addEventListener("input", () => {
    for (const box of boxes.filter(isShown)) box.checked = selectAll.checked;
  });
  form.addEventListener("input", update);
  update();
}

const selectAll = find("input[data-selects-all]");
if (selectAll?.form) watchSelection(selectAll.form, selectAll);
