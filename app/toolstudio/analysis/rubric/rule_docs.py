"""The rules as a reader looks them up, for the app's page and for the manual."""

from collections import defaultdict
from functools import cache
from itertools import chain, repeat

from toolstudio.analysis.rubric.example_builders import fields
from toolstudio.analysis.rubric.options import AnalysisOptions
from toolstudio.analysis.rubric.rule import AXIS_LABELS, Finding, Rule
from toolstudio.analysis.rubric.rules import RULES
from toolstudio.analysis.rubric.spanning import SpanningFindings
from toolstudio.analysis.rubric.tool_analysis import analyse_tool
from toolstudio.analysis.rubric.toolset_context import ToolsetContext
from toolstudio.clients.client import Limit
from toolstudio.clients.registry import CLIENTS, declared_limits
from toolstudio.design.notes import ToolNotes
from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.tool import Tool
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import JsonObject, inline

_MOST_TOOLS, _LONGEST_LINE = 4, 260


def sections() -> list[tuple[Message, list[Rule]]]:
    by_axis = defaultdict(list)
    for rule in sorted(
        RULES.values(), key=lambda rule: (rule.severity.rank, -rule.weight, rule.id)
    ):
        by_axis[rule.axis].append(rule)
    scored = [(label, by_axis[axis]) for axis, label in AXIS_LABELS.items()]
    return [*scored, (Message("Will it load?"), by_axis[None])]


def limits(rule: Rule) -> list[Limit]:
    return declared_limits(rule.id)


def findings_on(example: JsonObject, rule: Rule) -> list[Finding]:
    """What `rule` finds in one of its examples, with every client as a target."""
    settings = ToolsetSettings(example | {"clients": list(CLIENTS)})
    # An example's notes are those of its first tool.
    notes = chain(map(ToolNotes, example.get("toolNotes", ())), repeat(ToolNotes()))
    options = AnalysisOptions.of(settings)
    analyses = [analyse_tool(tool, options) for tool in map(Tool, example["tools"], notes)]
    spanning = SpanningFindings(ToolsetContext(settings, [each.summary for each in analyses]))
    found = chain(*(each.findings for each in analyses), *spanning.by_position.values())
    return [finding for finding in found if finding.rule is rule]


@cache
def typical_message(rule: Rule) -> Message:
    return findings_on(rule.bad, rule)[0].message


def example_text(example: JsonObject) -> str:
    """One tool a line, without the empty input schema that most of them have."""
    tools = [
        {key: value for key, value in tool.items() if (key, value) != ("inputSchema", fields())}
        for tool in example["tools"]
    ]
    settings = [{key: value} for key, value in example.items() if key != "tools"]
    lines = [inline(part) for part in (*settings, *tools[:_MOST_TOOLS])]
    cut = [line if len(line) <= _LONGEST_LINE else f"{line[:_LONGEST_LINE]}…" for line in lines]
    return "\n".join(cut + ["…"] * (len(tools) > _MOST_TOOLS))
