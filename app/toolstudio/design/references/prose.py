"""Finds the sentences that mention a tool or a field by a name that it no longer has."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property

from toolstudio.design.notes import FormerName, ToolNotes
from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.tool import INPUT_SCHEMA, SCHEMA_POINTERS, Tool, schema_root
from toolstudio.runtime.served_notes import Example
from toolstudio.schema import pointers
from toolstudio.schema.json_values import Json, as_object
from toolstudio.schema.walk import Node

_BEFORE, _AFTER = r"(?<![A-Za-z0-9_{-])", r"(?![A-Za-z0-9_]|-[A-Za-z0-9])"
# Korean attaches particles directly to a name. Any Hangul after a Latin name is taken for one, but
# after a Korean name, all other Hangul makes it part of a longer name.
_PARTICLE = (
    "[은는이가을를의에게와과으로도만나랑며고면인다라란요]|[에게로라]서"
    "|부터|까지|보다|처럼|마다|입니다"
)
BEFORE_HANGUL, AFTER_HANGUL = "(?<![가-힣])", rf"(?=(?:{_PARTICLE}){{0,4}}(?![가-힣_]))"
_HANGUL = re.compile("[가-힣]")
ASCII_WORD = re.compile(r"[A-Za-z0-9_]+")
_QUOTES = tuple("`'\"")
_PLAIN_WORD = re.compile(r"[A-Za-z]?[a-z]+|[가-힣]+")
_CALLED_A_NAME = re.compile(r" (?:parameter|argument|field|tool|인자|매개변수|파라미터|필드|도구)")
_QUALIFIER = re.compile(r"([A-Za-z0-9_가-힣]+)(?:\[\])?\.$")


def tool_texts(tool: Tool) -> dict[str, str]:
    """Returns all the prose of a tool that reaches a model, by its pointer in the document."""
    texts = {"/definition/description": tool.description}
    for node in tool.nodes():
        texts |= _strings(node.schema.get("description"), f"{node.pointer}/description")
    for example in tool.notes.examples:
        place = pointers.child(ToolNotes.examples.pointer, example.name)
        texts |= _strings(example.result, place + Example.result.pointer)
    return texts | tool.notes.error_texts()


def settings_texts(settings: ToolsetSettings) -> dict[str, str]:
    """Returns the instructions, the listing's texts and the convention's two sentences."""
    convention = ToolsetSettings.convention.pointer
    places = [ToolsetSettings.instructions.pointer, f"{convention}/when_empty"]
    places += [f"{convention}/when_cut", ToolsetSettings.listing.pointer]
    found = (pair for at in places for pair in _strings(pointers.find(settings.stored, at), at))
    return {pointer: text for pointer, text in found if not text.startswith("https://")}


class NameChange:
    """One former name of `tool` or of one of its fields, and the name that replaced it."""

    def __init__(self, tool: Tool, former: FormerName) -> None:
        self.tool, self.old, self.field = tool, former.name, former.field
        self.new = pointers.last_key(self.field) if self.field else tool.name

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        # The new name may contain the old one, as `shop.search` does `search`. Matching it first
        # keeps a mention that is up to date from being updated again.
        names = [self.new, self.old] if self.old in self.new else [self.old]
        return re.compile("|".join(map(_whole_name_pattern, names)))

    def updates(self, texts: Mapping[str, str]) -> dict[str, str]:
        """Returns the new wording of each of these texts that mentions the former name."""
        candidates = {at: text for at, text in texts.items() if self.old and self.old in text}
        updated = {at: self._updated(at, text) for at, text in candidates.items()}
        return {at: text for at, text in updated.items() if text != texts[at]}

    def _updated(self, pointer: str, text: str) -> str:
        return self._pattern.sub(lambda m: self.new if self._is_meant(m, pointer) else m[0], text)

    def _is_meant(self, match: re.Match[str], pointer: str) -> bool:
        before = match.string[max(match.start() - 100, 0) : match.start()]
        qualifier = _QUALIFIER.search(before)
        if self.field and qualifier and qualifier[1] in self._fields_by_name:
            return qualifier[1] == _holder_name(self.field)
        is_a_name = not _PLAIN_WORD.fullmatch(self.old) or _is_marked_as_a_name(match, before)
        return is_a_name and self._is_nearest(pointer)

    def _is_nearest(self, pointer: str) -> bool:
        """Where another field still has the old name, a text means the one that is closer to it."""
        rivals = self._fields_by_name.get(self.old, []) if self.field else []
        place = pointer if schema_root(pointer) in SCHEMA_POINTERS else INPUT_SCHEMA
        own = _closeness(place, self.field)
        return all(_closeness(place, rival.pointer) < own for rival in rivals)

    @cached_property
    def _fields_by_name(self) -> dict[str, list[Node]]:
        found: dict[str, list[Node]] = {}
        for node in self.tool.nodes():
            if node.is_field:
                found.setdefault(node.name, []).append(node)
        return found


def mentions_of_tool(name: str, texts: Mapping[str, str]) -> list[str]:
    """Returns the pointers of the texts that mention a tool by this name."""
    return list(NameChange(Tool({}, id=""), FormerName.of(name)).updates(texts))


def _whole_name_pattern(name: str) -> str:
    before = BEFORE_HANGUL if _HANGUL.match(name) else ""
    after = AFTER_HANGUL if _HANGUL.match(name[-1:]) else ""
    return f"{_BEFORE}{before}{re.escape(name)}{after}{_AFTER}"


def _is_marked_as_a_name(match: re.Match[str], before: str) -> bool:
    """A plain word like `city` is a name only if quoted, called one, or given a particle."""
    after = match.string[match.end() : match.end() + 20]
    has_particle = match[0].isascii() and bool(_HANGUL.match(after))
    is_quoted = before.endswith(_QUOTES) and after.startswith(_QUOTES)
    return is_quoted or has_particle or bool(_CALLED_A_NAME.match(after))


def _closeness(place: str, field: str) -> int:
    """Returns how deep the object that holds `field` is, or 0 if `place` is outside it."""
    holder = pointers.parent(pointers.parent(field))
    return len(holder) if pointers.is_within(place, holder) else 0


def _holder_name(field: str) -> str:
    names = re.findall("/properties/([^/]*)", pointers.parent(field))
    return pointers.last_key(f"/{names[-1]}") if names else ""


def _strings(value: Json, pointer: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, str):
        yield pointer, value
    for key, member in enumerate(value) if isinstance(value, list) else as_object(value).items():
        yield from _strings(member, pointers.child(pointer, key))
