// Reading and writing the controls of a form, whatever their kind.

import { byId } from "../dom.js";

export const isName = (control) => ["name", "rename"].includes(control.dataset.action);
export const isTyped = (control) => control.matches("textarea, input:not([type])");
/** A name, or a type that is being browsed with the keys, waits for Enter or for the focus to leave. */
export const isUndecided = (control) => control?.dataset.touched !== undefined;

export function textOf(control) {
  if (control.matches("fieldset")) return control.querySelector(":checked")?.value ?? "";
  if (control.type === "checkbox" && !control.checked) return "";
  return control.value.toWellFormed();
}

export function showText(control, text) {
  if (control.matches("fieldset")) {
    for (const radio of control.querySelectorAll("input")) radio.checked = radio.value === text;
  } else if (control.type === "checkbox") {
    control.checked = text !== "";
  } else if (control.value !== text) {
    control.value = text;
  }
}

/** A control that has been used no longer follows its attributes, so a redraw must reset it. */
export function showStored(element) {
  if (element.matches("select")) {
    element.selectedIndex = [...element.options].findIndex((option) => option.defaultSelected);
  } else if (isTyped(element)) {
    showText(element, element.defaultValue);
  } else {
    element.checked = element.defaultChecked;
  }
}

/** Whether it was used before the scripts had loaded. */
export function differsFromStored(element) {
  if (element.matches("select")) return !element.selectedOptions[0]?.defaultSelected;
  if (!isTyped(element)) return element.checked !== element.defaultChecked;
  // A one-line input cannot show the line breaks that its stored text may have.
  const breaks = element.matches("input") ? /[\r\n]/g : /\r/g;
  return element.value !== element.defaultValue.replace(breaks, "");
}

/** Focuses the control for a pointer's id, or the nearest one around it. */
export function reveal(id, prefersName = false) {
  const withoutNull = id.replace(/\/([^/]+)$/, "/anyOf/0/$1");
  let place = byId(id) ?? byId(withoutNull);
  while (!place && id.includes("/")) {
    id = id.slice(0, id.lastIndexOf("/"));
    place = byId(id);
  }
  const control = place?.matches("input, textarea") ? place : firstControl(place, prefersName);
  if (!control) return;
  for (let box = control.closest("details"); box; box = box.parentElement.closest("details")) {
    box.open = true;
  }
  control.focus();
  control.scrollIntoView({ block: "nearest" });
  if (control.dataset.action && isName(control)) control.select();
}

function firstControl(place, prefersName) {
  const choices = [":scope > .head .name", ":scope > textarea", ":scope > .head select"];
  const rest = [":scope > label :checked", ":scope > button", "input", "button.add"];
  return [...choices.slice(prefersName ? 0 : 1), ...rest]
    .map((selector) => (place ?? byId("form"))?.querySelector(selector))
    .find(Boolean);
}

/** A variant's pointer is only its position, so an action also says which variant it saw there. */
export function variantsAround(element) {
  const row = element.parentElement.closest("[data-variant]");
  return row ? { [decodeURIComponent(row.id)]: row.dataset.variant, ...variantsAround(row) } : {};
}
