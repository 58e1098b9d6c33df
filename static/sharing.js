// The form that writes an argument or an error once for all: ticking tools, and taking a wording.

import { data, find, findAll, get, on } from "./dom.js";

/** @param {HTMLElement} card The tools that a filter hides keep their ticks. */
const shownBoxes = (card) => findAll("li:not([hidden]) input", card);

function showTicks() {
  for (const card of findAll("#wordings .card")) {
    const boxes = shownBoxes(card);
    const ticked = boxes.filter((box) => box.checked).length;
    const all = get("input[data-ticks-card]", card);
    all.checked = ticked > 0 && ticked === boxes.length;
    all.indeterminate = ticked > 0 && ticked < boxes.length;
  }
  const counter = get("[data-counts-uses]");
  const ticked = findAll("#wordings li input:checked").length;
  counter.textContent = data(counter, "countsUses").replace("{ticked}", String(ticked));
}

on("input", "#wordings .card", (card, { target }) => {
  if (target instanceof HTMLInputElement && "ticksCard" in target.dataset) {
    for (const box of shownBoxes(card)) box.checked = target.checked;
  }
  showTicks();
});

on("click", "#wordings button[data-ticks-all]", (button) => {
  for (const box of findAll("#wordings li input")) box.checked = !!data(button, "ticksAll");
  showTicks();
});

on("click", "#wordings button[data-fills]", (button) => {
  const texts = JSON.parse(data(button, "fills"));
  const controls = findAll("#wording :is(input, textarea, select)[data-key]");
  for (const control of /** @type {HTMLInputElement[]} */ (controls)) {
    const text = texts[data(control, "key")];
    if (control.type === "checkbox") control.checked = text === control.value;
    else control.value = text;
  }
  controls[0].focus();
});

if (find("#wordings")) showTicks();
