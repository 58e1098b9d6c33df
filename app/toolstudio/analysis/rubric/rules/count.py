"""Axis 1: only as many tools as the job needs."""

from collections import Counter, defaultdict
from functools import lru_cache
from math import log2

from toolstudio.analysis.rubric.example_builders import (
    TEXT,
    definition,
    described,
    named,
    taking,
    toolset,
)
from toolstudio.analysis.rubric.rivals import RivalPair, rival_pairs
from toolstudio.analysis.rubric.rule import Axis, Hit, Hits, Kind, rule
from toolstudio.analysis.rubric.schema_context import Field
from toolstudio.analysis.rubric.tool_shape import ToolShape
from toolstudio.analysis.rubric.toolset_context import ToolsetContext, positions_sharing
from toolstudio.analysis.text.names import VERBS, VerbEffect, verb_of
from toolstudio.analysis.text.words import words
from toolstudio.clients.client import Severity
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import as_list

COMFORTABLE = 10
SWITCHES = frozenset({"action", "mode", "method", "operation", "op", "command", "task"})
_CRUD = {"create": "c", "add": "c", "get": "r", "read": "r", "update": "u", "edit": "u"}
_CRUD |= {"delete": "d", "remove": "d"}
_ANIMALS = ("ant", "bee", "cat", "dog", "eel", "fox", "gnu", "hen", "owl", "pig", "ram")


@rule(
    Axis.COUNT,
    Severity.HINT,
    0.2,
    spans_tools=True,
    reads=("domain",),
    message=Message("{count} tools are a lot to choose from. Split them by domain: {domains}."),
    reason=Message(
        "Every tool costs tokens on every turn, and makes a wrong choice likelier. "
        "Up to ten in one server is comfortable."
    ),
    bad=named(*(f"get_{animal}" for animal in _ANIMALS)),
    good=named("get_animal"),
)
def too_many_tools(catalog: ToolsetContext) -> Hits:
    count = len(catalog.tools)
    if count > COMFORTABLE:
        sizes = Counter([tool.domain for tool in catalog.tools if tool.domain]).most_common(4)
        domains = ", ".join(f"{domain} ({size})" for domain, size in sizes)
        yield Hit("", log2(count / COMFORTABLE), count=count, domains=domains)


def _variant_groups(catalog: ToolsetContext) -> list[list[int]]:
    tools = catalog.tools
    with_values = {tool.family for tool in tools if tool.values}
    keys = [tool.family in with_values and (tool.family, tool.argument_keys) for tool in tools]
    groups = positions_sharing(keys)
    return [group for group in groups if _are_a_series({tools[index].values for index in group})]


def _are_a_series(variants: set[tuple[str, ...]]) -> bool:
    """Two tools can differ in a version or a period and be different jobs, but not in a year."""
    has_a_year = any(len(value) == 4 and value.isdigit() for each in variants for value in each)
    return len(variants) > (1 if has_a_year else 2)


@rule(
    Axis.COUNT,
    Severity.WARNING,
    0.85,
    spans_tools=True,
    reads=("name", "family", "values", "argument_keys"),
    message=Message(
        "This differs from `{other}` only in a value. Make it one tool with allowed values."
    ),
    reason=Message("A tool for each month or year multiplies the cost and blurs the choice."),
    bad=named("get_sales_2025", "get_sales_2026"),
    good=taking(year={"type": "integer", "enum": [2025, 2026]}),
)
def tool_per_value(catalog: ToolsetContext) -> Hits:
    for group in _variant_groups(catalog):
        for index in group:
            other = catalog.tools[group[index == group[0]]]
            yield Hit("/name", log2(len(group)), tool=index, other=other.name)


@rule(
    Axis.COUNT,
    Severity.WARNING,
    0.5,
    spans_tools=True,
    message=Message("This competes with `{other}`: {why}. Merge them, or say when to use which."),
    reason=Message("When two tools claim the same request, the model picks one by chance."),
    bad=toolset(
        definition("get_order", "Shows the state of one purchase."),
        definition("get_delivery", "Shows the state of one purchase."),
    ),
    good=toolset(
        definition("get_order", "Shows the items and price of one purchase."),
        definition("get_delivery", "Shows where a shipped parcel is now."),
    ),
)
def overlapping_tools(catalog: ToolsetContext) -> Hits:
    pairs = rival_pairs(catalog)
    return _overlap_hits(pairs, tuple([tool.name for tool in catalog.tools])) if pairs else ()


@lru_cache(maxsize=8)
def _overlap_hits(pairs: tuple[RivalPair, ...], names: tuple[str, ...]) -> list[Hit]:
    """Cached, since few keystrokes change which tools compete."""
    rivals = defaultdict(list)
    for first, second, rivalry in pairs:
        rivals[first].append((names[second], rivalry.value))
        rivals[second].append((names[first], rivalry.value))
    return [
        Hit("/description", 1 + log2(len(others)), index, other=others[0][0], why=others[0][1])
        for index, others in rivals.items()
    ]


@rule(
    Axis.COUNT,
    Severity.HINT,
    kind=Kind.GUESS,
    spans_tools=True,
    reads=("verb", "topic"),
    message=Message("One of four thin tools that create, read, update and delete the same thing."),
    reason=Message(
        "A tool is one step as its user sees it. Mirroring an API's endpoints usually makes "
        "more tools than there are jobs."
    ),
    bad=named("create_note", "get_note", "update_note", "delete_note"),
    good=named("save_note", "get_note", "delete_note"),
)
def crud_set(catalog: ToolsetContext) -> Hits:
    entities: dict[frozenset[str], dict[str, int]] = defaultdict(dict)
    for index, tool in enumerate(catalog.tools):
        if tool.verb in _CRUD and tool.topic:
            entities[tool.topic][_CRUD[tool.verb]] = index
    for members in entities.values():
        if len(members) == 4:
            yield from (Hit("/name", tool=index) for index in members.values())


def _jobs(field: Field) -> dict[str, VerbEffect]:
    """The verbs among a switch's choices. Choices without one pick data, which is fine."""
    choices = [choice for choice in as_list(field.flat.get("enum")) if isinstance(choice, str)]
    # The methods of HTTP and the statements of SQL are data that the tool passes on.
    choices = [] if "GET" in choices or "SELECT" in choices else choices
    return {verb: VERBS[verb] for choice in choices if (verb := verb_of(words(choice)))}


@rule(
    Axis.COUNT,
    Severity.WARNING,
    0.6,
    control="{at}/enum",
    message=Message("`{field}` switches between different jobs ({jobs}). Make each its own tool."),
    reason=Message(
        "One set of hints and arguments cannot be right for jobs with different effects. "
        "An enum should pick which data, not which job."
    ),
    bad=taking(action=TEXT | {"enum": ["list", "create", "delete"]}),
    good=taking(status=TEXT | {"enum": ["open", "closed"]}),
)
def god_tool(tool: ToolShape) -> Hits:
    for field in tool.input.top_fields:
        if field.key not in SWITCHES:
            continue
        jobs = _jobs(field)
        effects = set(jobs.values()) - {VerbEffect.UNKNOWN}
        if (VerbEffect.READS in effects and len(effects) > 1) or (
            len(jobs) > 3 and len(effects) > 1
        ):
            yield Hit(field.pointer, field=field.node.label, jobs=", ".join(jobs))


@rule(
    Axis.COUNT,
    Severity.HINT,
    0.4,
    message=Message("This looks like an internal step. Let the tool that needs it do it."),
    reason=Message(
        "Nobody asks for logging or scoring, so the model can only forget or misuse it."
    ),
    bad=described("Records the call.", "log_request"),
    good=described("Ranks gifts for one person.", "recommend_gifts"),
)
def internal_step(tool: ToolShape) -> Hits:
    match tool.name_words:
        case ["internal", *_] | ["log", "request" | "call" | "usage" | "event" | "query", *_]:
            yield Hit("/name")
        case ["calculate" | "compute", *_, "score" | "scores"] | ["score", "candidates", *_]:
            yield Hit("/name")
