"""What the pages of shared arguments and errors show."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from toolstudio.analysis.rubric.rule import Finding
from toolstudio.analysis.work_list import Cause
from toolstudio.bulk.sharing import codec_of
from toolstudio.design import text_codecs
from toolstudio.design.links.strays import Link
from toolstudio.design.links.uses import (
    APART,
    ERROR,
    FIELD_KEYS,
    Use,
    UseGroup,
    by_wording,
    shared_keys,
    use_groups,
)
from toolstudio.design.notes import ToolNotes
from toolstudio.design.tool import INPUT_SCHEMA, document_pointer
from toolstudio.schema import pointers
from toolstudio.schema.json_values import ABSENT, JsonObject
from toolstudio.services.toolsets.scoring import ScoredToolset
from toolstudio.web import urls
from toolstudio.web.editor.schema_form import KEYWORD_CONTROLS, KeywordControl

_MOST_SHARED_PAGES = 3


def _uses(toolset: ScoredToolset) -> Iterator[Use]:
    """The analyses hold the uses already, but are shared by content, so they know no tool's id."""
    for entry, summary in zip(toolset.entries, toolset.report.context.tools, strict=True):
        tool = replace(summary.references.tool, id=entry.id)
        yield from (replace(use, tool=tool) for use in summary.references.uses)


def groups_of(toolset: ScoredToolset, subject: urls.SharedSubject) -> list[UseGroup]:
    return use_groups(use for use in _uses(toolset) if (use.kind == ERROR) == (subject == "errors"))


def link_count(toolset: ScoredToolset, group: UseGroup) -> int:
    return sum(use.link in toolset.report.context.link_index.links for use in group.uses)


def use_url(toolset_id: str, use: Use) -> str:
    subject = "errors" if use.kind == ERROR else "arguments"
    return urls.edit_shared(
        toolset_id, subject, name=use.name, kind=use.kind, link=use.link or None
    )


def shared_pages(toolset_id: str, cause: Cause) -> list[tuple[str, str]]:
    """Returns the name and the page of each argument or error that recurs most in a cause."""
    uses = dict.fromkeys((at, _shared_part(finding)) for at, finding in cause.findings)
    counts = Counter(part for _, part in uses if part)
    return [
        (name, urls.edit_shared(toolset_id, kind, name=name))
        for (kind, name), count in counts.most_common(_MOST_SHARED_PAGES)
        if count > 1
    ]


def _shared_part(finding: Finding) -> tuple[str, str] | None:
    pointer = document_pointer(finding.pointer)
    keys = pointers.keys(pointer)
    if pointers.is_within(pointer, ToolNotes.errors.pointer) and keys[2:]:
        return "errors", keys[2]
    names = [keys[at + 1] for at, key in enumerate(keys[:-1]) if key == "properties"]
    return ("arguments", names[-1]) if pointers.is_within(pointer, INPUT_SCHEMA) and names else None


class WordingCard(NamedTuple):
    uses: list[Use]
    # What the form's controls would hold, by key.
    texts: dict[str, str]


class SharingForm:
    """`named` has a group for each kind that has the name. A new error has none."""

    def __init__(self, toolset: ScoredToolset, name: str, named: list[UseGroup], link: str) -> None:
        self._toolset, self._wanted_link = toolset, link
        self.uses, self.other_kinds = named[0].uses if named else [], named[1:]
        self.name, self.kind = (named[0].name, named[0].kind) if named else (name, ERROR)
        self.spellings = named[0].spellings if named else [name]

    @cached_property
    def links(self) -> list[Link]:
        own = {use.link for use in self.uses}
        return [it for it in self._toolset.report.context.link_index.links.values() if it.id in own]

    @cached_property
    def link(self) -> Link | None:
        """The one that is being edited: the one that was asked for, or else the largest."""
        return min(self.links, key=lambda link: link.id != self._wanted_link, default=None)

    @cached_property
    def _usual(self) -> JsonObject:
        if self.link and self.link.usual.kind == self.kind:
            return self.link.usual.wording
        return self._wordings[0][0].wording if self.uses else {}

    @cached_property
    def _wordings(self) -> list[list[Use]]:
        return by_wording(self.uses)

    @property
    def texts(self) -> dict[str, str]:
        return self._texts(self._usual)

    def _texts(self, wording: JsonObject) -> dict[str, str]:
        return {
            key: text_codecs.show(codec_of(key, self.kind), wording.get(key, ABSENT))
            for key in shared_keys(self.kind)
        }

    @property
    def cards(self) -> list[WordingCard]:
        return [WordingCard(uses, self._texts(uses[0].wording)) for uses in self._wordings]

    @property
    def bounds(self) -> dict[str, KeywordControl]:
        keys = (key for key in shared_keys(self.kind) if key not in FIELD_KEYS)
        return {key: KEYWORD_CONTROLS[key] for key in keys}

    def link_of(self, use: Use) -> Link | None:
        return self._toolset.report.context.link_index.link_of(use)

    def is_ticked(self, use: Use) -> bool:
        """Other allowed values are a sign that the name means something else."""
        if link := self.link_of(use):
            return link is self.link
        return use.link != APART and use.wording.get("enum") == self._usual.get("enum")

    @cached_property
    def repeats(self) -> Counter[str]:
        """How often each tool has it, by the tool's id."""
        return Counter(use.tool.id for use in self.uses)

    @property
    def lacking(self) -> Iterator[tuple[str, str, str]]:
        """Yields the id, the name and the arguments of each tool that lacks the error."""
        toolset = self._toolset
        for entry, summary in zip(toolset.entries, toolset.report.context.tools, strict=True):
            if entry.id not in self.repeats:
                yield entry.id, entry.name, " ".join(sorted(summary.argument_keys))
