// Reading and writing the controls of a form, whatever their kind.

import { byId, closest, data, find, findAll } from "../dom.js";

/** @param {HTMLElement} control */
export const isName = (control) =>
  ["name", "rename", "rename-role"].includes(data(control, "action"));

/**
 * @param {HTMLElement} control
 * @returns {control is HTMLTextAreaElement | (HTMLInputElement & { type: "text" })}
 */
export const isTextField = (control) => control.matches("textarea, input:not([type])");

/**
 * A name, or a choice that is being browsed with the arrow keys, is not saved as it changes. It is
 * undecided until Enter is pressed or the focus leaves.
 * @param {HTMLElement} control
 */
export const isUndecided = (control) => "touched" in control.dataset;

/**
 * The control's value, as the text that the server expects.
 * @param {HTMLElement} control
 */
export function readText(control) {
  if (control instanceof HTMLFieldSetElement) return find("input:checked", control)?.value ?? "";
  if (isCheckbox(control) && !control.checked) return "";
  return "value" in control ? String(control.value).toWellFormed() : "";
}

/**
 * @param {HTMLElement} control
 * @param {string} text
 */
export function showText(control, text) {
  if (control instanceof HTMLFieldSetElement) {
    for (const radio of findAll("input", control)) radio.checked = radio.value === text;
  } else if (isCheckbox(control)) {
    control.checked = text !== "";
  } else if ("value" in control && control.value !== text) {
    control.value = text;
  }
}

/**
 * Shows the stored value, which is in the element's attributes. Once a person has used a control,
 * the browser no longer does that by itself when the attributes change.
 * @param {HTMLElement} element
 */
export function showStored(element) {
  if (element instanceof HTMLSelectElement) {
    element.selectedIndex = [...element.options].findIndex((option) => option.defaultSelected);
  } else if (isTextField(element)) {
    showText(element, element.defaultValue);
  } else if (element instanceof HTMLInputElement) {
    element.checked = element.defaultChecked;
  }
}

/** @param {HTMLElement} element */
export function differsFromStored(element) {
  if (element instanceof HTMLSelectElement) return !element.selectedOptions[0]?.defaultSelected;
  if (isTextField(element)) {
    // A one-line input cannot show the line breaks that its stored text may have.
    const breaks = element instanceof HTMLInputElement ? /[\r\n]/g : /\r/g;
    return element.value !== element.defaultValue.replace(breaks, "");
  }
  return element instanceof HTMLInputElement && element.checked !== element.defaultChecked;
}

/**
 * Focuses the control for a pointer's id, or the nearest one around it.
 * @param {string} id
 * @param {boolean} prefersName Whether a row's name comes before its other controls.
 */
export function reveal(id, prefersName = false) {
  // A nullable schema keeps its keywords in the first branch of an `anyOf`.
  const idIfNullable = id.replace(/\/([^/]+)$/, "/anyOf/0/$1");
  // The button of an action is there only while that action applies.
  const idWithoutAction = id.replace(/:.*/, "");
  let place = byId(id) ?? byId(idIfNullable) ?? byId(idWithoutAction);
  while (!place && id.includes("/")) {
    id = id.slice(0, id.lastIndexOf("/"));
    place = byId(id);
  }
  place ??= byId("form");
  if (!place) return;
  const isControl = place.matches("input, textarea, select, button");
  const control = isControl ? place : firstControl(place, prefersName);
  if (!control) return;
  for (let box = closest("details", control); box; box = closest("details", box.parentElement)) {
    box.open = true;
  }
  control.focus();
  control.scrollIntoView({ block: "nearest" });
  if (isName(control) && isTextField(control)) control.select();
}

/**
 * A variant's pointer is only its position, so an action also says which variant it saw there.
 * @param {HTMLElement} element
 * @returns {Record<string, string>}
 */
export function variantsAround(element) {
  const row = closest("[data-variant]", element.parentElement);
  return row ? { [decodeURIComponent(row.id)]: data(row, "variant"), ...variantsAround(row) } : {};
}

/**
 * @param {HTMLElement} control
 * @returns {control is HTMLInputElement & { type: "checkbox" }}
 */
function isCheckbox(control) {
  return control.matches("input[type=checkbox]");
}

/**
 * @param {HTMLElement} place
 * @param {boolean} prefersName
 */
function firstControl(place, prefersName) {
  const selectors = [
    ...(prefersName ? [":scope > .head .name"] : []),
    ":scope > textarea",
    ":scope > .head select",
    ":scope > label :checked",
    ":scope > button",
    "input",
    "button.add",
  ];
  return selectors.map((selector) => find(selector, place)).find(Boolean);
}
