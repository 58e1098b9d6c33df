"""The board on which unassigned questions are grouped into tools.

Its form holds all that the person has decided, and nothing is stored until they apply it. Whatever
the form does not say yet is suggested.
"""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from hashlib import blake2b
from typing import NamedTuple, get_args

from toolstudio.analysis.selection.argument_words import QuestionWords, ValueWords
from toolstudio.analysis.selection.grouping import suggest_effect, suggest_groups
from toolstudio.analysis.selection.ranking import Verdict
from toolstudio.analysis.selection.wording_check import RoutedPrompt
from toolstudio.analysis.text.name_suggestions import suggest_field_name, suggest_tool_name
from toolstudio.analysis.text.words import nfc
from toolstudio.bulk.questions import (
    FieldKind,
    FieldSketch,
    MakeTools,
    QuestionSketch,
    Titled,
    ToolSketch,
    field_names,
    tool_names,
)
from toolstudio.design.naming import unused_name
from toolstudio.design.notes import Effect
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message, Translate
from toolstudio.services.toolsets.scoring import ScoredToolset
from toolstudio.web.components.pagination import page_links

# A question can take thirty fields of the form, and a form may have a thousand.
_PAGE_SIZE = 30
_MOST_ANSWER_FIELDS = 50
# A question's place is one of these two, `_EXISTING` and a tool's name, or the key of a group.
_LATER, _NO_TOOL = "later", "none"
_EXISTING = "tool:"
_GROUP_KEY = re.compile("g[0-9a-f_]{1,20}")
_KINDS: dict[str, FieldKind] = {kind: kind for kind in get_args(FieldKind)}
_KIND_BY_LAST_WORD: dict[str, FieldKind] = {
    **dict.fromkeys(("count", "headcount", "quantity", "age"), "integer"),
    **dict.fromkeys(("days", "amount", "total", "price", "cost", "pay", "balance"), "number"),
}


def _key(text: str) -> str:
    return blake2b(text.encode(), digest_size=6).hexdigest()


def _typed(form: Mapping[str, str], field: str, default: str = "") -> str:
    return nfc(form.get(field, default)).strip()


class MarkedValue(NamedTuple):
    label_field: str
    label: str
    value_field: str
    value: str


class BoardQuestion:
    def __init__(self, routed: RoutedPrompt, form: Mapping[str, str], translate: Translate) -> None:
        self.routed, self.text = routed, routed.prompt.text
        self.key, self.split = _key(self.text), QuestionWords(self.text)
        # It is empty until the board has suggested one.
        self.place = form.get(f"place.{self.key}", "")
        positions = range(len(self.split.words))
        ticked = {at for at in positions if f"mark.{self.key}.{at}" in form}
        self.marked = ticked if f"marks.{self.key}" in form else self.split.suggested
        self.values = [self._value(it, form, translate) for it in self.split.phrases(self.marked)]

    def _value(
        self, phrase: ValueWords, form: Mapping[str, str], translate: Translate
    ) -> MarkedValue:
        suggested = phrase.label if isinstance(phrase.label, str) else translate(phrase.label)
        label = f"label.{self.key}.{phrase.first}"
        value = f"value.{self.key}.{phrase.first}.{phrase.last}"
        return MarkedValue(
            label, _typed(form, label, suggested), value, _typed(form, value, phrase.value)
        )

    def check(self) -> None:
        labels = [value.label for value in self.values]
        for each in self.values:
            if not (each.label and each.value):
                message = Message("Say what “{words}” is in “{text}”, or take its mark off.")
                raise BadInput(message.with_values({"words": each.value, "text": self.text}))
            if labels.count(each.label) > 1:
                message = Message("“{text}” has two values for {field}. Call one something else.")
                raise BadInput(message.with_values({"text": self.text, "field": each.label}))

    @property
    def sketch(self) -> QuestionSketch:
        return QuestionSketch(text=self.text, values={it.label: it.value for it in self.values})


class BoardField(NamedTuple):
    key: str
    sketch: FieldSketch
    name: str


class BoardGroup:
    def __init__(
        self,
        key: str,
        titled: Titled,
        name: str,
        questions: list[BoardQuestion],
        form: Mapping[str, str],
    ) -> None:
        self.key, self.name, self.questions, self.form = key, name, questions, form
        labels = [value.label for question in questions for value in question.values]
        self.arguments = self._fields("argument", labels, guesses_kind=False)
        listed = re.split(r"[,\n、]", _typed(form, f"answer.{key}"))[:_MOST_ANSWER_FIELDS]
        self.answer = self._fields("answer", list(map(str.strip, listed)), guesses_kind=True)
        self.suggested_effect = suggest_effect(name)
        effect = form.get(f"effect.{key}", "")
        self.sketch = ToolSketch(
            **dict(titled),
            description=_typed(form, f"description.{key}"),
            effect=Effect(effect) if effect in list(Effect) else self.suggested_effect,
            questions=tuple(question.sketch for question in questions),
            arguments=tuple(field.sketch for field in self.arguments),
            answer=tuple(field.sketch for field in self.answer),
            is_list=f"list.{key}" in form,
        )

    def _fields(self, role: str, titles: list[str], guesses_kind: bool) -> list[BoardField]:
        sketches = {}
        for title in filter(None, titles):
            key = f"{self.key}.{role}.{_key(title)}"
            chosen = _KINDS.get(self.form.get(f"kind.{key}", ""))
            kind = chosen or (_likely_kind(title) if guesses_kind else "string")
            sketches[key] = FieldSketch(
                title=title, name=_typed(self.form, f"name.{key}"), kind=kind
            )
        names = field_names([*sketches.values()])
        return list(map(BoardField, sketches, sketches.values(), names))


def _likely_kind(title: str) -> FieldKind:
    if title.endswith(("여부", "?")):
        return "boolean"
    return _KIND_BY_LAST_WORD.get(suggest_field_name(title).rpartition("_")[2], "string")


class Board:
    def __init__(
        self, toolset: ScoredToolset, form: Mapping[str, str], skip: int, translate: Translate
    ) -> None:
        self.toolset, self.form, self.translate = toolset, form, translate
        routed = toolset.wording_check.routed
        waiting = [*{it.prompt.text: it for it in routed if it.prompt.is_unassigned}.values()]
        # Applying the last page leaves nothing on it.
        self.skip = skip if skip < len(waiting) else 0
        self.page_links = page_links(len(waiting), _PAGE_SIZE, self.skip, {})
        shown = waiting[self.skip : self.skip + _PAGE_SIZE]
        self.questions = [BoardQuestion(each, form, translate) for each in shown]
        # Groups keep the order that the form has them in.
        self._titles = {
            field.removeprefix("title."): _typed(form, field)
            for field in form
            if field.startswith("title.")
        }
        self._place([each for each in self.questions if not self._is_a_place(each.place)])
        self.groups = self._groups()
        keys = {group.key for group in self.groups}
        self.others = [each for each in self.questions if each.place not in keys]

    def _is_a_place(self, place: str) -> bool:
        if place.startswith(_EXISTING):
            return place.removeprefix(_EXISTING) in self.toolset.names
        return place in (_LATER, _NO_TOOL) or bool(_GROUP_KEY.fullmatch(place))

    def _place(self, questions: list[BoardQuestion]) -> None:
        for question in questions:
            question.place = _LATER
        for group in suggest_groups([question.text for question in questions]):
            name, key = suggest_tool_name(group.title), f"g{_key(group.title)}"
            self._titles.setdefault(key, group.title)
            for question in (questions[position] for position in group.positions):
                ranking = question.routed.ranking
                if name in self.toolset.names:
                    question.place = _EXISTING + name
                # The words of a request to cancel an order also lead to the tool that shows one.
                elif ranking.verdict is Verdict.CLEAR and not group.is_action:
                    question.place = _EXISTING + ranking.contenders[0]
                else:
                    question.place = key

    def _groups(self) -> list[BoardGroup]:
        members: dict[str, list[BoardQuestion]] = {key: [] for key in self._titles}
        for question in (each for each in self.questions if _GROUP_KEY.fullmatch(each.place)):
            members.setdefault(question.place, []).append(question)
        keys = [key for key in members if members[key] and _GROUP_KEY.fullmatch(key)]
        titled = [
            Titled(title=self._titles.get(key, ""), name=_typed(self.form, f"name.{key}"))
            for key in keys
        ]
        names = tool_names(titled, {*self.toolset.names})
        return [
            BoardGroup(key, each, name, members[key], self.form)
            for key, each, name in zip(keys, titled, names, strict=True)
        ]

    def places(self, question: BoardQuestion) -> dict[str, Message | str]:
        """Where it can go. Of the tools that exist, only those that fit it best are offered."""
        groups = {it.key: it.sketch.title or Message("(no name)") for it in self.groups}
        nearest = [_EXISTING + tool.name for tool, _ in question.routed.ranking.places]
        existing = (it for it in (*nearest, question.place) if it.startswith(_EXISTING))
        return {
            **groups,
            **{place: self._label(place.removeprefix(_EXISTING)) for place in existing},
            unused_name(f"g{question.key}", self._titles | groups): Message("+ A new tool"),
            _NO_TOOL: Message("No tool should answer"),
            _LATER: Message("Decide later"),
        }

    @cached_property
    def _tool_titles(self) -> dict[str, str]:
        pairs = zip(self.toolset.entries, self.toolset.report.analyses, strict=True)
        return {entry.name: analysis.title for entry, analysis in pairs}

    def _label(self, name: str) -> str:
        """Whoever made a tool here knows it by its title."""
        return f"{title} ({name})" if (title := self._tool_titles.get(name)) else name

    def edit(self) -> MakeTools:
        for group in self.groups:
            for question in group.questions:
                question.check()
        assigned = [
            replace(
                each.routed.prompt,
                expect=None if each.place == _NO_TOOL else each.place.removeprefix(_EXISTING),
                is_unassigned=False,
            )
            for each in self.others
            if each.place != _LATER
        ]
        return MakeTools(
            tools=tuple(group.sketch for group in self.groups),
            questions=tuple(prompt.written().stored for prompt in assigned),
        )
