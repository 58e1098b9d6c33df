// Dropping a file to import it, and pointing at a syntax error in JSON text.

import { byId, on } from "./dom.js";

const MOST_BYTES = 20 * 1024 * 1024;

function pointAt({ pointAt: id, line, column }) {
  const textarea = byId(id);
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

on("click", "[data-point-at]", (button) => pointAt(button.dataset));
document.querySelector("[data-point-on-load] [data-point-at]")?.click();

function watch(form) {
  const { file, text } = form.elements;
  file.addEventListener("change", () => form.requestSubmit());
  text.addEventListener("input", () => text.setCustomValidity(""));
  form.addEventListener("submit", (event) => {
    if ((file.files[0] ?? new Blob([text.value])).size <= MOST_BYTES) return;
    event.preventDefault();
    text.setCustomValidity(text.dataset.tooLarge);
    text.reportValidity();
    file.value = "";
  });
  const hasFile = (event) => event.dataTransfer.types.includes("Files");
  document.addEventListener("dragover", (event) => {
    if (!hasFile(event)) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  document.addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  document.addEventListener("drop", (event) => {
    if (!hasFile(event)) return;
    event.preventDefault();
    text.setCustomValidity("");
    file.files = event.dataTransfer.files;
    form.requestSubmit();
  });
}

if (byId("import")) watch(byId("import"));
