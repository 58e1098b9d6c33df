// Brings up to date what a reply does not redraw: the scores in the list of tools, and the title.

import { byId, findAll } from "../dom.js";

/** @param {string[]} scores Each tool's score and the class that colours it, in order. */
function showScores(scores) {
  findAll("#tool-list b").forEach((shown, position) => {
    const [text = "", band = ""] = scores[position]?.split(" ") ?? [];
    if (shown.textContent !== text) Object.assign(shown, { textContent: text, className: band });
  });
}

document.body.addEventListener("redrawn", () => {
  const [scores, name] = ["tool-scores", "tool-name"].map((id) => byId(id)?.textContent?.trim());
  if (scores) showScores(scores.split(","));
  if (name) document.title = [name, ...document.title.split(" · ").slice(1)].join(" · ");
});
