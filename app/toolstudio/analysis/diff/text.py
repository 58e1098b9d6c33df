"""Differences between texts, word by word or line by line."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Literal, TypeAlias

from toolstudio.schema.json_values import Json, pretty

DiffTag: TypeAlias = Literal["kept", "removed", "added"]

# Matching takes time in proportion to this product. Past it, the middle counts as replaced.
_MOST_PAIRS = 1_000_000
_CONTEXT = 2


def word_changes(old: str, new: str) -> Iterator[tuple[DiffTag, str]]:
    before, after = (re.findall(r"\s*+\w+|\s*+\S|\s+", text) for text in (old, new))
    return ((fate, "".join(words)) for fate, words in _runs(before, after))


def line_changes(old: Json, new: Json) -> list[str]:
    """As in a unified diff. A side that is None has no lines."""
    before, after = ([] if side is None else pretty(side).split("\n") for side in (old, new))
    shown = []
    for fate, lines in _runs(before, after):
        marked = [{"kept": " ", "removed": "-", "added": "+"}[fate] + line for line in lines]
        if fate == "kept" and len(marked) > 2 * _CONTEXT + 1:
            marked[_CONTEXT:-_CONTEXT] = ["…"]
        shown += marked
    return shown


def _runs(old: list[str], new: list[str]) -> Iterator[tuple[DiffTag, list[str]]]:
    head = _shared_start(old, new)
    tail = _shared_start(old[head:][::-1], new[head:][::-1])
    runs: list[tuple[DiffTag, list[str]]] = [
        ("kept", old[:head]),
        *_matched(old[head : len(old) - tail], new[head : len(new) - tail]),
        ("kept", old[len(old) - tail :]),
    ]
    return (run for run in runs if run[1])


def _shared_start(old: list[str], new: list[str]) -> int:
    pairs = enumerate(zip(old, new, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(old), len(new)))


def _matched(old: list[str], new: list[str]) -> Iterator[tuple[DiffTag, list[str]]]:
    if len(old) * len(new) > _MOST_PAIRS:
        yield from (("removed", old), ("added", new))
        return
    for tag, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        yield "kept" if tag == "equal" else "removed", old[start:end]
        if tag != "equal":
            yield "added", new[new_start:new_end]
