// Sends the secret of a one-time link, which is in the address's fragment, in the body of a POST.

import { find, get } from "./dom.js";

const form = find("form#link-secret");

if (form) {
  get("input[name=secret]", form).value = location.hash.slice(1);
  // A redirect keeps the fragment of its request, so the link survives a change of language.
  get(".bar form").action += location.hash;
  // Pasting another link over this one changes only the fragment, which loads nothing.
  addEventListener("hashchange", () => location.reload());
  // htmx starts from a timer of its own, which is ahead of this one.
  setTimeout(() => form.requestSubmit());
}
