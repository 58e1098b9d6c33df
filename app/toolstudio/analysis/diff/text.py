"""Differences between texts, word by word or line by line."""

import difflib
import os
import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path
from typing import Literal, TypeAlias

from toolstudio.schema.json_values import Json, pretty

DiffTag: TypeAlias = Literal["kept", "removed", "added"]

# Matching takes time in proportion to the product of the two lengths. Above this product, the
# differing middle is shown as replaced.
_MOST_PAIRS = 1_000_000
_CONTEXT = 2


def word_changes(old: str, new: str) -> Iterator[tuple[DiffTag, str]]:
    before, after = (re.findall(r"\s*+\w+|\s*+\S|\s+", text) for text in (old, new))
    return ((change, "".join(words)) for change, words in _diff(before, after))


def line_changes(old: Json, new: Json) -> list[str]:
    """Returns the lines of a unified diff of two JSON values. None counts as an empty file."""
    before, after = ([] if side is None else pretty(side).split("\n") for side in (old, new))
    shown = []
    for change, lines in _diff(before, after):
        marked = [{"kept": " ", "removed": "-", "added": "+"}[change] + line for line in lines]
        if change == "kept" and len(marked) > 2 * _CONTEXT + 1:
            marked[_CONTEXT:-_CONTEXT] = ["…"]
        shown += marked
    return shown


def unified_diff(path: Path, before: bytes, after: bytes) -> bytes:
    """Returns the difference between two versions of a file, as `patch -p0` takes it."""
    name = os.fsencode(path.as_posix())
    old, new = before.splitlines(keepends=True), after.splitlines(keepends=True)
    lines = difflib.diff_bytes(difflib.unified_diff, old, new, name, name)
    unended = b"\n\\ No newline at end of file\n"
    return b"".join(line if line.endswith(b"\n") else line + unended for line in lines)


def _diff(old: list[str], new: list[str]) -> Iterator[tuple[DiffTag, list[str]]]:
    head = _common_prefix_length(old, new)
    tail = _common_prefix_length(old[head:][::-1], new[head:][::-1])
    runs: list[tuple[DiffTag, list[str]]] = [
        ("kept", old[:head]),
        *_diff_middle(old[head : len(old) - tail], new[head : len(new) - tail]),
        ("kept", old[len(old) - tail :]),
    ]
    return (run for run in runs if run[1])


def _common_prefix_length(old: list[str], new: list[str]) -> int:
    pairs = enumerate(zip(old, new, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(old), len(new)))


def _diff_middle(old: list[str], new: list[str]) -> Iterator[tuple[DiffTag, list[str]]]:
    if len(old) * len(new) > _MOST_PAIRS:
        yield from (("removed", old), ("added", new))
        return
    for tag, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        yield "kept" if tag == "equal" else "removed", old[start:end]
        if tag != "equal":
            yield "added", new[new_start:new_end]
