// Dropping a file to import it, and pointing at a syntax error in JSON text.

import { data, find, get, on } from "./dom.js";

const MAX_BYTES = 20 * 1024 * 1024;

/**
 * @param {HTMLTextAreaElement} textarea
 * @param {number} line Counted from 1.
 * @param {number} column Counted from 1.
 */
function selectCharacter(textarea, line, column) {
  const lines = textarea.value.split("\n");
  // The server counts characters, and the browser UTF-16 units.
  const start = [...(lines[line - 1] ?? "")].slice(0, column - 1).join("");
  const offset = [...lines.slice(0, line - 1), start].join("\n").length;
  // Browsers scroll to the caret on focus, but not to a selection.
  textarea.blur();
  textarea.setSelectionRange(offset, offset);
  textarea.focus();
  textarea.setSelectionRange(offset, offset + 1);
}

on("click", "[data-point-at]", (button) => {
  const textarea = get(`textarea#${CSS.escape(data(button, "pointAt"))}`);
  selectCharacter(textarea, Number(button.dataset.line), Number(button.dataset.column));
});
find("[data-point-on-load] [data-point-at]")?.click();

/** @param {HTMLFormElement} form */
function watchImportForm(form) {
  const file = get("input[name=file]", form);
  const text = get("textarea[name=text]", form);
  file.addEventListener("change", () => form.requestSubmit());
  text.addEventListener("input", () => text.setCustomValidity(""));
  form.addEventListener("submit", (event) => {
    // A file is sent as soon as it is chosen, so the button always means the text.
    if (event.submitter) file.value = "";
    if ((file.files?.[0] ?? new Blob([text.value])).size <= MAX_BYTES) return;
    event.preventDefault();
    text.setCustomValidity(data(text, "tooLarge"));
    text.reportValidity();
    file.value = "";
  });
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  document.addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  document.addEventListener("drop", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    text.setCustomValidity("");
    file.files = event.dataTransfer.files;
    form.requestSubmit();
  });
}

const importForm = find("form#import");
if (importForm) watchImportForm(importForm);
