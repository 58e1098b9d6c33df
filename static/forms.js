// The dialog, the forms that htmx sends, and pages that may only be read.

import { byId, memory, on } from "./dom.js";

const dialog = byId("dialog");

document.addEventListener("htmx:after:swap", ({ detail }) => {
  if (detail.ctx.target === dialog) dialog.showModal();
});

on("click", "[data-closes-dialog]", () => dialog.close());

// Escape also ends a Korean syllable, so it must not throw away what was written.
dialog.addEventListener("cancel", (event) => {
  const texts = [...dialog.querySelectorAll("textarea")];
  if (texts.some((text) => text.value !== text.defaultValue)) event.preventDefault();
});

on("keydown", "form[hx-post] textarea", (text, event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && dialog.contains(text)) {
    text.form.requestSubmit();
  }
});

on("keydown", "[data-enter-sends]", (text, event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  text.form.requestSubmit();
});

on("click", "[data-inserts]", (button) => {
  const text = byId(button.dataset.inserts);
  const gap = /\S$/.test(text.value.slice(0, text.selectionStart)) ? " " : "";
  text.setRangeText(`${gap}${button.textContent} `, text.selectionStart, text.selectionEnd, "end");
  text.focus();
});

// Sending one form reloads the page, which must not cost the text of another.
for (const text of document.querySelectorAll("[data-draft]")) {
  const key = `draft ${byId("user-menu").dataset.user} ${location.pathname} ${text.dataset.draft}`;
  const isChanged = () => text.value !== text.defaultValue;
  if (!isChanged()) text.value = memory.get(key) ?? text.value;
  addEventListener("pagehide", () => memory.set(key, isChanged() ? text.value : null));
  text.form.addEventListener("htmx:after:request", ({ detail }) => {
    if (detail.ctx.response.status < 400) text.defaultValue = text.value;
  });
}

on("htmx:error", "form[hx-post]", (form) => {
  form.querySelector(".outcome")?.replaceChildren(byId("unreachable").content.cloneNode(true));
});

if ("readOnly" in document.body.dataset) {
  for (const control of document.querySelectorAll("[data-action]:not(fieldset), [data-action] [type=radio]")) {
    // Text stays selectable, so that it can be quoted.
    control[control.matches("textarea, input:not([type])") ? "readOnly" : "disabled"] = true;
  }
}

for (const time of document.querySelectorAll("time")) {
  time.title = new Date(time.dateTime).toLocaleString(document.documentElement.lang);
}
