"""Counts from the tools of public MCP servers. `scripts/corpus_counts.py` makes the file."""

import json
from bisect import bisect_left
from pathlib import Path
from typing import NamedTuple

PATH = Path(__file__).with_name("corpus_counts.json")
_COUNTS = json.loads(PATH.read_bytes())

# Stems that so many servers use that they do not show which tool a sentence is about.
COMMON_TERMS = frozenset(_COUNTS["commonTerms"].split())
# Words that descriptions open with as a verb.
OPENING_VERBS = frozenset(_COUNTS["openingVerbs"].split())


class ScoreContext(NamedTuple):
    """Where a score stands among those of the public servers."""

    share_below: float
    median: float
    servers: int


def score_context(score: float) -> ScoreContext:
    percentiles = _COUNTS["scorePercentiles"]
    # The list has the score at each percentile from 1 to 99.
    return ScoreContext(bisect_left(percentiles, score) / 100, percentiles[49], _COUNTS["servers"])
