"""Finds and replaces plain text in names and in texts."""

import re
from collections.abc import Container, Iterator
from enum import StrEnum
from functools import cached_property
from typing import Literal

from toolstudio.analysis.text.words import nfc
from toolstudio.bulk.edit import BulkContext, BulkEdit, BulkResult
from toolstudio.bulk.following import edited
from toolstudio.bulk.sharing import NAME_IN_USE
from toolstudio.design import anchors, limits
from toolstudio.design.edits import TOOLSET, Edit, put
from toolstudio.design.links.edits import with_renames
from toolstudio.design.notes import ToolNotes
from toolstudio.design.references.prose import AFTER_HANGUL, BEFORE_HANGUL
from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.tool import INPUT_SCHEMA, Tool
from toolstudio.errors import BadInput, TooLarge
from toolstudio.i18n.message import Message
from toolstudio.i18n.notices import Notices
from toolstudio.schema import pointers
from toolstudio.schema.json_values import JsonObject, as_list, as_text

# A word also ends at an underscore and before the capital in `getIssue`. Korean attaches particles
# directly to a Latin word, so Hangul ends one too.
_LETTER, _HUMP = r"[^\W_가-힣]", "(?-i:(?<=[a-z0-9])(?=[A-Z]))"
_WORD_START, _WORD_END = f"(?:(?<!{_LETTER})|{_HUMP})", f"(?:(?!{_LETTER})|{_HUMP})"
# What prose may mean as a name: a word in backticks or braces, or one that is no ordinary word.
_NAME_LIKE = re.compile(r"(?<=[`{])[\w.-]+(?=[`}])|[A-Za-z0-9_]+(?:[.-][A-Za-z0-9_]+)*")
_ORDINARY_WORD = re.compile("[A-Za-z]?[a-z]+|[A-Z]+|[0-9]+")

_NAMES_STAY = Message("A name within a text changes only when what it names is renamed.")


class SearchPlace(StrEnum):
    DESCRIPTIONS = "descriptions"
    FIELD_DESCRIPTIONS = "field-descriptions"
    ERROR_TEXTS = "error-texts"
    INSTRUCTIONS = "instructions"
    TOOL_NAMES = "tool-names"
    ARGUMENT_NAMES = "argument-names"
    RESULT_NAMES = "result-names"
    ERROR_CODES = "error-codes"


# Changing these breaks no caller.
TEXT_PLACES = tuple(SearchPlace)[:4]


class ReplaceText(BulkEdit):
    action: Literal["replace"] = "replace"
    find: str
    replacement: str = ""
    match_case: bool = False
    whole_words: bool = False
    places: tuple[SearchPlace, ...] = TEXT_PLACES

    def run(self, context: BulkContext) -> BulkResult:
        if not self.find or not self.places:
            field = "places" if self.find else "find"
            raise BadInput(Message("`{field}` needs a value.", field=field))
        design = context.design
        replacer = _Replacer(self, {tool.name for tool in design.tools})
        changes = {tool.id: replacer.tool_edit(tool) for tool in design.tools}
        if SearchPlace.INSTRUCTIONS in self.places:
            place = ToolsetSettings.instructions.pointer
            changes[TOOLSET] = replacer.text_edit(design.settings.stored, place, (), "")
        title = Message("Replace “{old}” with “{new}”", old=self.find, new=self.replacement)
        return edited(title, design, changes, replacer.notices.messages())


class _Replacer:
    def __init__(self, edit: ReplaceText, tool_names: set[str]) -> None:
        self.edit, self.tool_names, self.notices = edit, tool_names, Notices()
        # A name that is given up is not free, or its mentions could mean either tool.
        self._taken = set(tool_names)
        self._new = nfc(edit.replacement)
        self._renames = not {*edit.places} <= {*TEXT_PLACES}

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        find = nfc(self.edit.find)
        pattern = re.escape(find)
        if self.edit.whole_words:
            pattern = (
                _edge(find[0], _WORD_START, BEFORE_HANGUL)
                + pattern
                + _edge(find[-1], _WORD_END, AFTER_HANGUL)
            )
        return re.compile(pattern, re.NOFLAG if self.edit.match_case else re.IGNORECASE)

    def _cased(self, match: re.Match[str]) -> str:
        """If both were typed in lower case, `Issue` becomes `Ticket` and `ISSUE` `TICKET`."""
        found, new = match[0], self._new
        if not (self.edit.find.islower() and new.islower() and found[0].isupper()):
            return new
        return new.upper() if found.isupper() and len(found) > 1 else new[0].upper() + new[1:]

    def _replaced(self, name: str) -> str:
        return self._pattern.sub(self._cased, name)

    def tool_edit(self, tool: Tool) -> Edit:
        edit: Edit = []
        if SearchPlace.TOOL_NAMES in self.edit.places and (name := self._new_name(tool.name, tool)):
            if name in self._taken:
                self.notices.add(NAME_IN_USE.with_values({"name": name}), tool.name)
            else:
                self._taken.add(name)
                edit.append(put(tool.document, "/definition/name", name))
        own_names, names = _names_in(tool), {}
        for place, pointer in _places_in(tool):
            if place not in self.edit.places:
                continue
            if place in TEXT_PLACES:
                edit += self.text_edit(tool.document, pointer, own_names, tool.name)
            elif name := self._new_name(pointers.last_key(pointer), tool):
                names[pointer] = name
        edit, taken = with_renames(tool, edit, names)
        for name in taken:
            self.notices.add(NAME_IN_USE.with_values({"name": name}), tool.name)
        return edit

    def _new_name(self, old: str, tool: Tool) -> str | None:
        if (new := self._replaced(old)) == old:
            return None
        if not new.strip():
            self.notices.add(Message("A name cannot be empty."), tool.name)
        return new.strip() if new.strip() != old else None

    def text_edit(
        self, document: JsonObject, pointer: str, own_names: Container[str], tool_name: str
    ) -> Edit:
        """A name in a text changes only with what it names, so that no mention points nowhere.

        An edit that renames nothing may also point a mention at another name that exists.
        """
        old = as_text(pointers.find(document, pointer))
        if not (count := len(self._pattern.findall(old))):
            return []
        if count * len(self._new) > limits.MAX_TEXT:
            raise TooLarge(limits.TEXT_TOO_LONG)

        def exists(name: str) -> bool:
            return name in self.tool_names or name in own_names

        kept = {
            position: mention
            for mention in _mentions(old)
            if exists(mention[0]) and (self._renames or not exists(self._replaced(mention[0])))
            for position in range(*mention.span())
        }

        def replace(match: re.Match[str]) -> str:
            first, last = kept.get(match.start()), kept.get(match.end() - 1)
            # A match that holds a whole name and more is a phrase, which may well be replaced.
            for mention in filter(None, (first, last)):
                if (
                    first is last
                    or not match.start() <= mention.start() < mention.end() <= match.end()
                ):
                    self.notices.add(_NAMES_STAY, tool_name)
                    return match[0]
            return self._cased(match)

        new = self._pattern.sub(replace, old)
        return [] if new == old else [put(document, pointer, new)]


def _edge(character: str, of_a_word: str, of_hangul: str) -> str:
    if "가" <= character <= "힣":
        return of_hangul
    return of_a_word if character.isalnum() else ""


def _mentions(text: str) -> Iterator[re.Match[str]]:
    for match in _NAME_LIKE.finditer(text):
        if text.endswith(("`", "{"), 0, match.start()) or not _ORDINARY_WORD.fullmatch(match[0]):
            yield match


def _names_in(tool: Tool) -> set[str]:
    """Returns the names of its fields, its allowed values and its errors."""
    nodes = list(tool.nodes())
    choices = (as_text(each) for node in nodes for each in as_list(node.schema.get("enum")))
    return {*(node.name for node in nodes), *choices, *tool.notes.errors} - {""}


def _places_in(tool: Tool) -> Iterator[tuple[SearchPlace, str]]:
    yield SearchPlace.DESCRIPTIONS, "/definition/description"
    yield SearchPlace.DESCRIPTIONS, anchors.title_pointer(tool.document)
    for node in tool.nodes():
        yield SearchPlace.FIELD_DESCRIPTIONS, f"{node.pointer}/description"
        if node.is_field:
            is_input = pointers.is_within(node.pointer, INPUT_SCHEMA)
            yield SearchPlace.ARGUMENT_NAMES if is_input else SearchPlace.RESULT_NAMES, node.pointer
    for pointer in tool.notes.error_texts():
        yield SearchPlace.ERROR_TEXTS, pointer
    for code in tool.notes.errors:
        yield SearchPlace.ERROR_CODES, pointers.child(ToolNotes.errors.pointer, code)
