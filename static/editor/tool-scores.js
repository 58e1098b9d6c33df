// Copies the scores that came with a reply into the list of tools, which is seldom sent again.

import { byId, findAll } from "../dom.js";

document.body.addEventListener("redrawn", () => {
  const sent = byId("tool-scores")?.textContent?.trim();
  if (!sent) return;
  const scores = sent.split(",");
  findAll("#tool-list b").forEach((shown, position) => {
    const [text = "", band = ""] = scores[position]?.split(" ") ?? [];
    if (shown.textContent !== text) Object.assign(shown, { textContent: text, className: band });
  });
});
