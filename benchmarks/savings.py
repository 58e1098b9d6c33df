"""Measures what the savings cut from real catalogs.

Usage: python -m benchmarks.savings FILE...
"""

import sys
from pathlib import Path

from toolstudio import library
from toolstudio.analysis.rubric.report import report_on
from toolstudio.bulk.savings.catalog import SAVINGS
from toolstudio.bulk.savings.covered import find_covered, without_covered
from toolstudio.bulk.savings.edits import take_savings
from toolstudio.bulk.savings.ranking import SavingsRanking
from toolstudio.design.toolset import Design

VENDORS = ("openai", "claude")


def cut_shares(design: Design, vendor: str) -> tuple[float, float]:
    """Returns the share that is cut with all meaning kept, and with every saving but the pins."""
    ranking = SavingsRanking(design, report_on(design), vendor)
    kept = without_covered(design, find_covered(design))
    every = [saving.key for saving in ranking.savings if saving.key in SAVINGS]
    careful, most = (
        1 - ranking.tokens_of(take_savings(kept, keys).design) / ranking.total
        for keys in (ranking.harmless_keys, every)
    )
    return careful, most


def main(paths: list[Path]) -> None:
    print("catalog", *(f"{vendor}: meaning kept, all" for vendor in VENDORS), sep="\t")
    for path in paths:
        design = library.load(path)
        shares = (share for vendor in VENDORS for share in cut_shares(design, vendor))
        print(path.stem, *(f"{share:.1%}" for share in shares), sep="\t")


if __name__ == "__main__":
    main(list(map(Path, sys.argv[1:])))
