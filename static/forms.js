// The dialog, the forms that htmx sends, and pages that may only be read.

import { data, find, findAll, get, on } from "./dom.js";
import * as tabStorage from "./tab-storage.js";

const dialog = get("dialog#dialog");

/** @param {HTMLTextAreaElement} textarea */
const isChanged = (textarea) => textarea.value !== textarea.defaultValue;

/** @type {ChildNode[]} The form that a preview took the place of, with all that was typed in it. */
let formBehindPreview = [];

document.addEventListener("htmx:before:swap", ({ detail }) => {
  const { target, sourceElement, response } = detail.ctx;
  if (target !== dialog || !response || response.status >= 400) return;
  if (!sourceElement.matches(".redesign form")) formBehindPreview = [];
  // After a double click a second preview arrives, and by then the form has been put away.
  else if (dialog.contains(sourceElement)) {
    formBehindPreview = [...dialog.childNodes];
    // htmx would take its listeners off whatever it replaces itself.
    dialog.replaceChildren();
  }
});

on("click", "[data-back-to-form]", () => {
  dialog.replaceChildren(...formBehindPreview);
  find("#redesign-refusal", dialog)?.replaceChildren();
  find("button.primary", dialog)?.focus();
});

document.addEventListener("htmx:after:swap", ({ detail }) => {
  if (detail.ctx.target === dialog) dialog.showModal();
  find("[data-back-to-form]", dialog)?.toggleAttribute("hidden", !formBehindPreview.length);
  // A reply can bring a button that acts at once. It goes, or each later swap would press it again.
  const button = find("[data-presses-itself]", dialog);
  button?.click();
  button?.remove();
});

on("click", "[data-closes-dialog]", () => dialog.close());

// Escape also ends a Korean syllable, so it must not throw away what was written.
dialog.addEventListener("cancel", (event) => {
  if (findAll("textarea", dialog).some(isChanged)) event.preventDefault();
});

on("keydown", "form[hx-post] textarea", (textarea, event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && dialog.contains(textarea)) {
    textarea.form?.requestSubmit();
  }
});

on("keydown", "textarea[data-enter-sends]", (textarea, event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  textarea.form?.requestSubmit();
});

on("click", "[data-inserts]", (button) => {
  const textarea = get(`textarea#${data(button, "inserts")}`);
  const { value, selectionStart, selectionEnd } = textarea;
  const gap = /\S$/.test(value.slice(0, selectionStart)) ? " " : "";
  textarea.setRangeText(`${gap}${button.textContent} `, selectionStart, selectionEnd, "end");
  textarea.focus();
});

// Sending one form reloads the page, which must not lose the text that was typed in another.
for (const textarea of findAll("textarea[data-draft]")) {
  const user = data(get("#user-menu"), "user");
  const key = `draft ${user} ${location.pathname} ${data(textarea, "draft")}`;
  if (!isChanged(textarea)) textarea.value = tabStorage.load(key, textarea.value);
  addEventListener("pagehide", () => {
    tabStorage.save(key, isChanged(textarea) ? textarea.value : null);
  });
  textarea.form?.addEventListener("htmx:after:request", ({ detail }) => {
    const { response } = detail.ctx;
    if (response && response.status < 400) textarea.defaultValue = textarea.value;
  });
}

// This page answered a POST. Once its form has done its work, Back would ask to send that again.
on("htmx:before:response", "form[data-back-to]", (form, { target, detail }) => {
  if (target === form && detail.ctx.response?.status === 204) {
    history.replaceState(null, "", data(form, "backTo"));
  }
});

// While the studio restarts, a proxy answers in its place. That counts as no answer.
on("htmx:before:response", "*", (source, event) => {
  if (![502, 504].includes(event.detail.ctx.response?.status ?? 0)) return;
  event.preventDefault();
  source.dispatchEvent(new CustomEvent("htmx:error", { bubbles: true, detail: event.detail }));
});

on("htmx:error", "*", (source, { detail }) => {
  // A part of the page that refreshes by itself may fail quietly. What a person asked for may not.
  if (detail.ctx?.sourceEvent instanceof CustomEvent) return;
  const place = source.matches("form") ? find(".outcome", source) : null;
  const message = get(place ? "template#unanswered" : "template#unreachable").content;
  get("#connection").replaceChildren();
  (place ?? get("#connection")).replaceChildren(message.cloneNode(true));
});
on("htmx:after:request", "*", (source) => {
  get("#connection").replaceChildren();
  if (source.matches("form")) find(".unanswered", source)?.remove();
});

export function lockIfReadOnly() {
  if (!("readOnly" in document.body.dataset)) return;
  for (const control of findAll("[data-action]:not(fieldset), [data-action] [type=radio]")) {
    // Text stays selectable, so that it can be quoted.
    const isText = control.matches("textarea, input:not([type])");
    control.setAttribute(isText ? "readonly" : "disabled", "");
  }
}
lockIfReadOnly();

for (const time of findAll("time")) {
  time.title = new Date(time.dateTime).toLocaleString(document.documentElement.lang);
}
