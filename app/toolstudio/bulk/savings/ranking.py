"""Counts what each saving is worth, by making it and counting the tokens again."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import NamedTuple

from toolstudio.analysis.rubric.report import Report
from toolstudio.analysis.selection.search_index import IndexedTool
from toolstudio.analysis.selection.wording_check import RoutedPrompt, WordingCheck, won_and_lost
from toolstudio.bulk.savings.catalog import COVERED_CAUTION, SAVINGS
from toolstudio.bulk.savings.covered import Covered, find_covered, without_covered
from toolstudio.bulk.savings.edits import take_savings
from toolstudio.clients.registry import TOKEN_COUNTERS
from toolstudio.design.bindings.pinning import input_schema, own_arguments
from toolstudio.design.tool import Tool
from toolstudio.design.toolset import Design, for_model
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import as_object
from toolstudio.schema.walk import required_names

# An argument that this share of the tools require is likely to say where the agent works.
_COMMON_SHARE, _FEWEST_TOOLS, _MOST_PINS = 0.25, 3, 4
_LEAST_SHARE = 0.001
# These rules find an argument that a model should not choose at all.
_NOT_THE_MODELS = ("secret-argument", "tenant-argument", "setting-argument")


@dataclass(frozen=True)
class RankedSaving:
    key: str
    title: Message
    about: Message
    caution: Message | None
    costs_meaning: bool
    # Makes the design with this saving alone. A large one is too much to keep for each saving.
    make_design: Callable[[], Design]
    # Net of what moves into the instructions.
    tokens: int = 0
    tool_count: int = 0
    covered: Sequence[Covered] = ()
    # The argument that it pins, if it does.
    argument: str = ""


class QuestionEffect(NamedTuple):
    won: list[RoutedPrompt]
    lost: list[RoutedPrompt]


class SavingsRanking:
    def __init__(self, design: Design, report: Report, vendor: str) -> None:
        self.design, self.report, self.vendor = design, report, vendor
        self._counter = TOKEN_COUNTERS[vendor]
        pairs = zip(design.tools, report.analyses, strict=True)
        self._analyses = {id(tool): analysis for tool, analysis in pairs}
        self.total = self.tokens_of(design)

    def tool_tokens(self, tool: Tool) -> int:
        known = self._analyses.get(id(tool))
        return known.tokens[self.vendor] if known else self._counter.tool_tokens(tool.definition)

    def tokens_of(self, design: Design) -> int:
        """With the instructions."""
        instructions = self._counter.count(design.settings.instructions)
        return instructions + sum(map(self.tool_tokens, for_model(design).tools))

    @cached_property
    def savings(self) -> list[RankedSaving]:
        """Those that are worth a row for this vendor, the largest first."""
        found = [
            RankedSaving(
                it.key,
                it.title,
                it.about,
                it.caution,
                it.costs_meaning,
                partial(self._with_savings, [it.key]),
            )
            for it in SAVINGS.values()
        ]
        measured = map(self._measured, [*found, self._covered(), *map(self._pin, self._to_pin())])
        return sorted(
            (it for it in measured if it.tokens > _LEAST_SHARE * self.total),
            key=lambda it: -it.tokens,
        )

    @cached_property
    def harmless_keys(self) -> list[str]:
        """Those of the listed savings that keep all meaning and every tool."""
        return [it.key for it in self.savings if it.key in SAVINGS and not it.costs_meaning]

    @cached_property
    def harmless_tokens(self) -> int:
        """Savings overlap, so together they are worth less than their sum."""
        return self.total - self.tokens_of(self._with_savings(self.harmless_keys))

    def _with_savings(self, keys: list[str]) -> Design:
        return take_savings(self.design, keys).design

    def _measured(self, saving: RankedSaving) -> RankedSaving:
        design = saving.make_design()
        kept = sum(id(tool) in self._analyses for tool in design.tools)
        tokens = self.total - self.tokens_of(design)
        return replace(saving, tokens=tokens, tool_count=len(self.design.tools) - kept)

    def _covered(self) -> RankedSaving:
        covered = find_covered(self.design)
        return RankedSaving(
            "covered",
            Message("Remove tools that another covers"),
            Message("The other tool takes every call of theirs, and gets their questions."),
            COVERED_CAUTION,
            costs_meaning=False,
            make_design=partial(without_covered, self.design, covered),
            covered=covered,
        )

    def _to_pin(self) -> list[str]:
        tools = for_model(self.design).tools
        counts = Counter(
            name
            for tool in tools
            for name in sorted(required_names(input_schema(tool)))
            if _is_a_name(tool, name)
        )
        least = max(_COMMON_SHARE * len(tools), _FEWEST_TOOLS)
        flagged = Counter(
            str(finding.values["field"])
            for position in self.report.context.model_positions
            for finding in self.report.unwaived(position)
            if finding.rule.id in _NOT_THE_MODELS
        )
        common = [name for name, count in counts.most_common(_MOST_PINS) if count >= least]
        return list(dict.fromkeys(common + [name for name, _ in flagged.most_common(_MOST_PINS)]))

    def _pin(self, argument: str) -> RankedSaving:
        """Its value is not known yet, and makes no difference to what the model sees."""
        return RankedSaving(
            f"pin:{argument}",
            Message("Pin `{name}`", name=argument),
            Message("If it is always the same, the server can fill it in."),
            Message(
                "The model can then use no other value. For one agent only, pin it in a profile."
            ),
            costs_meaning=True,
            make_design=lambda: Design(
                self.design.settings, [_without_argument(it, argument) for it in self.design.tools]
            ),
            argument=argument,
        )

    def effect_on_questions(self, saving: RankedSaving) -> QuestionEffect:
        design = saving.make_design()
        after = WordingCheck(self._index(design), design.settings.prompts)
        asked = self.design.settings.prompts
        return QuestionEffect(*won_and_lost(self._index(self.design), after, {}, asked))

    def _index(self, design: Design) -> list[IndexedTool]:
        def indexed(tool: Tool) -> IndexedTool:
            known = self._analyses.get(id(tool))
            return known.summary.indexed if known else IndexedTool.of(tool)

        return list(map(indexed, for_model(design).tools))


def _is_a_name(tool: Tool, argument: str) -> bool:
    """A switch or an object is what differs from call to call."""
    field = as_object(own_arguments(tool).get(argument))
    return field.get("type") in ("string", "integer") and "enum" not in field


def _without_argument(tool: Tool, argument: str) -> Tool:
    if argument not in own_arguments(tool):
        return tool
    schema = dict(input_schema(tool))
    schema["properties"] = {
        name: it for name, it in own_arguments(tool).items() if name != argument
    }
    if argument in required_names(schema):
        schema["required"] = [name for name in schema["required"] if name != argument]
        if not schema["required"]:
            del schema["required"]
    return replace(tool, definition=tool.definition | {"inputSchema": schema})
