"""What the editor shows under a description: its ticks, and what each sentence earns."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from toolstudio.analysis.rubric.context import ToolContext
from toolstudio.analysis.rubric.opaque_ids import is_opaque
from toolstudio.analysis.rubric.rule import Finding
from toolstudio.analysis.rubric.rules.input.parameters import needs_format, shows_format
from toolstudio.analysis.text import mentions, phrases
from toolstudio.analysis.text.prose import SentenceRole
from toolstudio.analysis.text.words import sentences
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import inline

_NOTHING_SAID = frozenset({"description-missing", "description-hollow", "placeholder-text"})
_SAYS_LITTLE = frozenset({"scope-missing", "description-thin", "description-pasted"})
_NAME_THE_THING = Message(
    "The rules cannot tie it to this tool. Use a word from its name or fields."
)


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

    def role_tick(label: Message, role: SentenceRole, advice: Message) -> ChecklistItem:
        if (earning := tool.prose.earning(role)) and f"{role}-pasted" not in fired:
            return ChecklistItem(label, "earned", earning[0].text, advice)
        rules = {f"{role}-missing", *_SAYS_LITTLE, *_NOTHING_SAID} if tool.is_readable else set()
        said = next((sentence.text for sentence in tool.prose.saying(role)), "")
        return tick(label, said, rules, _NAME_THE_THING if f"{role}-untied" in fired else advice)

    return [
        tick(
            Message("scope"),
            tool.prose.opening,
            {"scope-missing", *_NOTHING_SAID},
            Message(
                "What it does, and over what. "
                "For example: “Lists sale prices in one district and month.”"
            ),
        ),
        role_tick(
            Message("when"),
            SentenceRole.WHEN,
            Message("The situation. For example: “Use this when the user asks for sale prices.”"),
        ),
        tick(
            Message("format"),
            _format_evidence(tool),
            {"example-missing"},
            Message("An example for each date or time, on its field."),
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
        role_tick(
            Message("boundary"),
            SentenceRole.BOUNDARY,
            Message("What it is not for. For example: “It does not forecast sale prices.”"),
        ),
    ]


class SentenceEarning(NamedTuple):
    text: str
    # How many new terms it earns for, or else why it earns nothing.
    credit: int
    why_not: Message | None


def sentence_earnings(tool: ToolContext, pasted: Container[str]) -> list[SentenceEarning]:
    """`pasted` holds the sentences that other tools have too."""
    earnings = []
    for sentence in tool.prose.sentences:
        why_not = None
        if sentence.text in pasted:
            why_not = Message("other tools say the same")
        elif not (sentence.is_tied and tool.prose.has_purpose):
            why_not = Message("could stand under any tool")
        elif not sentence.credit:
            why_not = Message("adds nothing new")
        earnings.append(SentenceEarning(sentence.text, 0 if why_not else sentence.credit, why_not))
    return earnings


def _format_evidence(tool: ToolContext) -> str:
    for field in tool.input.fields:
        if needs_format(field) and shows_format(tool, field):
            examples = field.flat.get("examples")
            shown = inline(examples) if examples else tool.explanation(field)
            return f"{field.node.label}: {shown or field.flat.get('format', '')}"
    return ""


def _call_first_evidence(tool: ToolContext, tool_names: Container[str]) -> str:
    naming_a_tool = [
        sentence
        for sentence in sentences(tool.input_text)
        if any(name in tool_names for name in mentions.identifiers(sentence) - {tool.name})
    ]
    ordering = [each for each in naming_a_tool if phrases.CALL_FIRST.search(each.lower())]
    opaque = [field.description for field in tool.input.fields if is_opaque(field)]
    return next(iter(ordering or (opaque and (naming_a_tool or opaque))), "")
