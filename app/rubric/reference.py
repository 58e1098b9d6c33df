"""The rules as a reader looks them up, for the app's page and for `docs/rules.md`."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import chain, repeat

from app.rubric.analysis import run_rules
from app.rubric.client_limits import LIMITS
from app.rubric.profile import Catalog, profile
from app.rubric.rule import AXIS_LABELS, Finding, Limit, Rule
from app.rubric.rules import RULES
from app.rubric.samples import fields
from app.rubric.subject import Setting, Subject
from app.spec.design import CLIENTS, Header
from app.spec.jsontext import JsonObject, inline
from app.spec.message import Message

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
    return LIMITS.get(rule.id, [])


def findings_on(example: JsonObject, rule: Rule) -> list[Finding]:
    """What `rule` finds in one of its examples, with every client as a target."""
    header = Header(example | {"clients": list(CLIENTS)})
    # An example's notes are those of its first tool.
    notes: Iterator[JsonObject] = chain(example.get("toolNotes", ()), repeat({}))
    subjects = list(map(Subject, example["tools"], notes, repeat(Setting.of(header))))
    checked = [Catalog(header, list(map(profile, subjects)))] if rule.spans_tools else subjects
    return [f for each in checked for _, f in run_rules(each, header.clients) if f.rule is rule]


@cache
def typical_message(rule: Rule) -> Message:
    return findings_on(rule.bad, rule)[0].message


def example_text(example: JsonObject) -> str:
    """One tool a line, without the empty input schema that most of them have."""
    tools = [
        {key: value for key, value in tool.items() if (key, value) != ("inputSchema", fields())}
        for tool in example["tools"]
    ]
    header = [{key: value} for key, value in example.items() if key != "tools"]
    lines = [inline(part) for part in (*header, *tools[:_MOST_TOOLS])]
    cut = [line if len(line) <= _LONGEST_LINE else f"{line[:_LONGEST_LINE]}…" for line in lines]
    return "\n".join(cut + ["…"] * (len(tools) > _MOST_TOOLS))
