// A long schema is shown a page at a time, so the row that a link leads to may be on another page.

import { byId } from "../dom.js";
import { reveal } from "./controls.js";
import * as queue from "./queue.js";

/**
 * @param {string} id A row or a control.
 * @param {boolean} [isNewRow]
 */
export function revealOnItsPage(id, isNewRow = false) {
  const isHere = byId(id) ?? byId(id.slice(0, id.lastIndexOf("/")));
  // The server finds the page from `at`, which also shows that it has been asked already.
  const query = new URLSearchParams(location.search);
  const wasAsked = query.get("at") === decodeURIComponent(id);
  if (isHere || wasAsked || !byId("row-pages")) {
    reveal(id, isNewRow || (wasAsked && query.has("new")));
  } else {
    queue.flush().then(() => location.assign(`?at=${id}${isNewRow ? "&new" : ""}#${id}`));
  }
}
