"""Writes the counts that the rubric takes from a corpus of public MCP servers.

    python -m scripts.corpus_counts CORPUS

Each line of CORPUS is a JSON object with the `tools` of one server. Run it again after a change
to the stemmer or to any rule, since the percentiles are scores. `docs/reference/figures.md` says
which corpus the shipped counts are from.
"""

import json
import subprocess
import sys
from collections import Counter
from pathlib import Path
from statistics import quantiles

from toolstudio.analysis.rubric.context import ToolContext
from toolstudio.analysis.rubric.report import report_on
from toolstudio.analysis.text import corpus
from toolstudio.analysis.text.substance import content_terms
from toolstudio.design.toolset import Design
from toolstudio.formats.detect import read_text

# The share of all servers that must use a term for it to count as common.
_COMMON_SHARE = 0.07
_ARTICLES = frozenset({"a", "an", "the", "all"})


def common_terms(servers: list[list[ToolContext]]) -> set[str]:
    uses = Counter(
        term
        for tools in servers
        for term in content_terms(" ".join(tool.input_text for tool in tools))
    )
    return {term for term, count in uses.items() if count >= _COMMON_SHARE * len(servers)}


def opening_verbs(servers: list[list[ToolContext]]) -> set[str]:
    """A first word that an article follows is a verb, as in "Refresh the chart"."""
    openings = (tool.prose.opening.lower().split() for tools in servers for tool in tools)
    verbs = {words[0] for words in openings if words[1:] and words[1] in _ARTICLES}
    return {verb for verb in verbs if verb.isascii() and verb.isalpha() and verb[-1] != "s"}


def word_counts(designs: list[Design]) -> dict[str, object]:
    servers = [[ToolContext(tool) for tool in design.tools] for design in designs]
    return {
        "servers": len(servers),
        "commonTerms": " ".join(sorted(common_terms(servers))),
        "openingVerbs": " ".join(sorted(opening_verbs(servers))),
    }


def score_percentiles(designs: list[Design]) -> dict[str, object]:
    scores = [report_on(design).score for design in designs]
    return {"scorePercentiles": [round(score, 2) for score in quantiles(scores, n=100)]}


def main(path: str, step: str = "words") -> None:
    lines = Path(path).read_text(encoding="utf-8").split("\n")
    servers = (json.loads(line)["tools"] for line in lines if line)
    designs = [read_text(json.dumps({"tools": tools})).design for tools in servers]
    counts = word_counts(designs) if step == "words" else score_percentiles(designs)
    merged = json.loads(corpus.PATH.read_bytes()) | counts
    corpus.PATH.write_text(json.dumps(merged, ensure_ascii=False, indent=1) + "\n", "utf-8")
    if step == "words":
        # The scores depend on the words, which only a new process loads.
        subprocess.run([sys.executable, "-m", __spec__.name, path, "scores"], check=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
