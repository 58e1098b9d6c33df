"""The five things that a description should say, and the words that earned each tick."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import Literal

from toolstudio.analysis.rubric.context import ToolContext
from toolstudio.analysis.rubric.rule import Finding
from toolstudio.analysis.rubric.rules.input.parameters import has_example, needs_format
from toolstudio.analysis.rubric.summary import is_opaque
from toolstudio.analysis.text import mentions, phrases
from toolstudio.analysis.text.words import sentences
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import inline


@dataclass(frozen=True)
class ChecklistItem:
    label: Message
    state: Literal["earned", "missing", "not needed"]
    evidence: str
    advice: Message


def checklist(
    tool: ToolContext, findings: Sequence[Finding], tool_names: Container[str]
) -> list[ChecklistItem]:
    """Ticks follow the findings, so that the two can never disagree."""
    fired = {finding.rule.id for finding in findings}

    def tick(label: Message, evidence: str, rules: set[str], advice: Message) -> ChecklistItem:
        if not fired.isdisjoint(rules):
            return ChecklistItem(label, "missing", "", advice)
        return ChecklistItem(label, "earned" if evidence else "not needed", evidence, advice)

    unsaid = {"description-missing", "description-hollow", "placeholder-text"}
    return [
        tick(
            Message("scope"),
            tool.prose.scope,
            unsaid | {"scope-missing"},
            Message(
                "What it does, and over what. "
                "For example: “Lists sale prices in one district and month.”"
            ),
        ),
        tick(
            Message("when"),
            tool.prose.when,
            unsaid | {"when-missing", "when-pasted"},
            _advice_on_when(tool),
        ),
        tick(
            Message("format"),
            _format_evidence(tool),
            {"example-missing"},
            Message("An example for each date, code or id, on its field."),
        ),
        tick(
            Message("call first"),
            _call_first_evidence(tool, tool_names),
            {"id-without-source"},
            Message(
                "Where ids come from. "
                "For example: “If the code is unknown, call search_regions first.”"
            ),
        ),
        tick(
            Message("boundary"),
            tool.prose.boundary,
            unsaid | {"boundary-missing", "boundary-pasted"},
            Message("What it is not for. For example: “It does not cover rents.”"),
        ),
    ]


def _advice_on_when(tool: ToolContext) -> Message:
    if not tool.prose.when and any(map(phrases.WHEN.occurs_in, tool.prose.sentences)):
        return Message("It says when, but hardly more than the name does. Add what the user wants.")
    return Message("The situation. For example: “Use this when the user asks what flats sell for.”")


def _format_evidence(tool: ToolContext) -> str:
    in_prose = (s for s in tool.prose.sentences if phrases.FORMAT.search(s))
    on_fields = (
        f"{field.node.label}: {inline(field.flat['examples'])}"
        if "examples" in field.flat
        else f"{field.node.label}: {field.description}"
        for field in tool.input.fields
        if needs_format(field) and has_example(field)
    )
    return next(in_prose, "") or next(on_fields, "")


def _call_first_evidence(tool: ToolContext, tool_names: Container[str]) -> str:
    naming_a_tool = [
        sentence
        for sentence in sentences(tool.input_text)
        if any(name in tool_names for name in mentions.identifiers(sentence) - {tool.name})
    ]
    ordering = [sentence for sentence in naming_a_tool if phrases.CALL_FIRST.search(sentence)]
    opaque = [field.description for field in tool.input.fields if is_opaque(field)]
    return next(iter(ordering or (opaque and (naming_a_tool or opaque))), "")
