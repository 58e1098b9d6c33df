"""How often the wording check is right on labelled prompts.

Usage: python -m benchmarks.routing_accuracy [--semantic] FILE.jsonl...
Each line of a file is `{"tools": [...], "prompts": [{"text", "expect"}]}`.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

from toolstudio.analysis.selection.meaning import Similarities
from toolstudio.analysis.selection.ranking import Verdict
from toolstudio.analysis.selection.search_index import IndexedTool
from toolstudio.analysis.selection.wording_check import RoutedPrompt, WordingCheck
from toolstudio.design.prompts import Prompt
from toolstudio.design.tool import Tool
from toolstudio.services.embeddings import local_model


def routed_in(path: Path, similarities: Similarities | None) -> Iterator[RoutedPrompt]:
    for case in map(json.loads, path.read_bytes().splitlines()):
        tools = [IndexedTool.of(Tool(definition)) for definition in case["tools"]]
        yield from WordingCheck(tools, list(map(Prompt.read, case["prompts"])), similarities).routed


def share(outcomes: list[bool]) -> str:
    return f"{sum(outcomes) / len(outcomes):.1%} of {len(outcomes)}" if outcomes else "–"


def is_first(each: RoutedPrompt) -> bool:
    return each.ranking.places[0][0].name == each.prompt.expect


def figures(routed: list[RoutedPrompt]) -> dict[str, str]:
    positive = [each for each in routed if each.prompt.expect]
    negative = [each for each in routed if not each.prompt.expect]
    return {
        "ranked first": share(list(map(is_first, positive))),
        **{
            f"when {verdict}": share(
                [is_first(r) for r in positive if r.ranking.verdict is verdict]
            )
            for verdict in Verdict
        },
        "negatives without a tool": share([r.ranking.verdict is Verdict.NONE for r in negative]),
    }


def main(arguments: list[str]) -> None:
    similarities = local_model.load() if "--semantic" in arguments else None
    paths = [each for each in arguments if each != "--semantic"]
    by_file = {path.stem: list(routed_in(path, similarities)) for path in map(Path, paths)}
    by_file["all"] = [each for routed in by_file.values() for each in routed]
    for name, routed in by_file.items():
        print(f"{name}: " + "; ".join(f"{key} {text}" for key, text in figures(routed).items()))


if __name__ == "__main__":
    main(sys.argv[1:])
