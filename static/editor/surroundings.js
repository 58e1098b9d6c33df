// Brings up to date what a reply does not redraw: the scores in the list of tools, and the title.

import { byId, findAll } from "../dom.js";

/** @param {string[]} scores Each tool's score and the class that colours it, in order. */
function showScores(scores) {
  findAll("#tool-list b").forEach((shown, position) => {
    const [text = "", band = ""] = scores[position]?.split(" ") ?? [];
    if (shown.textContent !== text) Object.assign(shown, { textContent: text, className: band });
  });
}

/** @param {string} id */
const textOf = (id) => byId(id)?.textContent?.trim() ?? "";

const titleAfterName = document.title.slice(textOf("tool-name").length);

document.body.addEventListener("redrawn", () => {
  const [scores, name] = ["tool-scores", "tool-name"].map(textOf);
  if (scores) showScores(scores.split(","));
  if (name) document.title = name + titleAfterName;
});
