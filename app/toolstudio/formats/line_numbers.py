"""Finds the line of a JSON file that a finding is about."""

import re
from bisect import bisect
from collections.abc import Sequence
from json import loads

from toolstudio.schema import pointers

_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"|[{}\[\],:]|[^\s"{}\[\],:]+')
_TOOL_LISTS = ("/tools", "/result/tools", "")


class LineNumbers:
    """The line of each member of a JSON text that is known to parse."""

    def __init__(self, text: str, positions: Sequence[int] = ()) -> None:
        """If only some of the text's tools are asked about, `positions` says where each stands."""
        self._positions = positions
        self._breaks = [match.start() for match in re.finditer("\n", text)]
        self._offsets = _member_offsets(text)

    def of(self, tool: int | None, pointer: str) -> int:
        """Returns the line of a pointer.

        For a missing member, that is the line of its nearest parent.
        """
        if tool is not None:
            position = self._positions[tool] if self._positions else tool
            starts = (f"{listing}/{position}" for listing in _TOOL_LISTS)
            start = next((start for start in starts if start in self._offsets), "")
            pointer = start + pointer
            if f"{start}/inputSchema" not in self._offsets:
                pointer = pointer.replace("/inputSchema", "/input_schema", 1)
        while pointer and pointer not in self._offsets:
            pointer = pointers.parent(pointer)
        return bisect(self._breaks, self._offsets.get(pointer, 0)) + 1


def _member_offsets(text: str) -> dict[str, int]:
    offsets: dict[str, int] = {}
    # For each open bracket, its pointer and, in an array, the index that is being read.
    holders: list[tuple[str, int | None]] = []
    current, previous = "", ""
    for match in _TOKEN.finditer(text):
        token = match[0]
        if token in "}]":
            holders.pop()
        elif previous in ("{", "[", ",") and token != ",":
            holder, index = holders[-1]
            current = pointers.child(holder, loads(token) if index is None else index)
            offsets[current] = match.start()
            holders[-1] = holder, None if index is None else index + 1
        if token in ("{", "["):
            holders.append((current, 0 if token == "[" else None))
        previous = token
    return offsets
