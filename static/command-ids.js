// Gives each form's submission an id, by which the server does it once however often it arrives.

import { find, on } from "./dom.js";

const FIELD = "command_id";
// After a success, the same form sent again so soon is still taken for a double click.
const DOUBLE_CLICK_MS = 1000;

/**
 * What each form held when it was last sent. Anything else is another command.
 * @type {WeakMap<HTMLFormElement, string>}
 */
const lastSent = new WeakMap();

/** `crypto.randomUUID` would do, but a studio on plain HTTP does not have it. */
export function newCommandId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {HTMLFormElement} form */
function idField(form) {
  const added = () =>
    Object.assign(document.createElement("input"), { type: "hidden", name: FIELD });
  return find(`input[name=${FIELD}]`, form) ?? form.appendChild(added());
}

/** @param {SubmitEvent} event */
function identify({ target: form, submitter }) {
  if (!(form instanceof HTMLFormElement) || form.getAttribute("method") !== "post") return;
  // A button that only asks for a page would put the id into that page's address.
  idField(form).disabled = submitter?.getAttribute("formmethod") === "get";
  const fields = [...new FormData(form, submitter)].filter(([name]) => name !== FIELD);
  const address = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  const content = JSON.stringify([address, fields]);
  if (lastSent.get(form) !== content) idField(form).value = newCommandId();
  lastSent.set(form, content);
}

// This listens in the capturing phase, so that the id is there when htmx reads the form.
document.addEventListener("submit", identify, true);

on("htmx:after:request", "form", (form, { detail }) => {
  const succeeded = detail.ctx.response && detail.ctx.response.status < 400;
  if (succeeded) setTimeout(() => lastSent.delete(form), DOUBLE_CLICK_MS);
});

// The first click may have loaded a new page already, with the same button in the same place.
on("click", "form[method=post] button, form[data-submits] button", (button, event) => {
  if (event.detail > 1 && button.type === "submit") event.preventDefault();
});
