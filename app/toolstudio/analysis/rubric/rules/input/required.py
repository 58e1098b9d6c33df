"""Axis 3: a tool takes the arguments that it needs, and says which of them it cannot do without."""

import re

from toolstudio.analysis.rubric import fix_builders
from toolstudio.analysis.rubric.example_builders import (
    TEXT,
    definition,
    fields,
    named,
    taking,
    text,
    toolset,
)
from toolstudio.analysis.rubric.rule import Axis, Finding, Fix, Hit, Hits, Kind, rule
from toolstudio.analysis.rubric.tool_shape import ToolShape
from toolstudio.analysis.text.words import has_any, terms
from toolstudio.clients.client import Severity
from toolstudio.design import schema_edits
from toolstudio.design.edits import Edit
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import JsonObject, as_list, as_object
from toolstudio.schema.walk import is_partial

_SUBJECT = re.compile(r"(?:^|_)(?:id|number|url|query|text)$")
_SAYS_OPTIONAL = re.compile(
    r"(?i)^\W{0,2}optional\b|\(optional\)|\. optional\."
    r"|^\W{0,2}선택(?: ?사항|[.:)\]])|\(선택\)|생략 가능"
)
_SAYS_REQUIRED = re.compile(
    r"(?i)^\W{0,2}required[.:)\]]|\(required\)|\. required\.|^\W{0,2}필수[.:)\]]|\(필수\)"
)
_CUES = ("optional", "required", "선택", "생략", "필수")
_MOST_PARAMETERS = 12


def _follow_the_prose(document: JsonObject, finding: Finding) -> Edit:
    return schema_edits.set_required(
        document, fix_builders.place(finding), finding.values["required"]
    )


@rule(
    Axis.INPUT,
    Severity.WARNING,
    0.4,
    control="{at}:required",
    fix=Fix(Message("Make the schema agree"), _follow_the_prose, fix_builders.CHANGES_INPUT),
    message=Message(
        "The description of `{field}` and the schema disagree on whether it is required."
    ),
    reason=Message("The model gets two opposite messages, and may follow either."),
    bad=taking(["note"], note=text("Optional. Shown to the courier.")),
    good=taking([], note=text("Optional. Shown to the courier.")),
)
def required_contradicts_prose(tool: ToolShape) -> Hits:
    for field in tool.input.fields:
        opposite = _SAYS_OPTIONAL if field.node.is_required else _SAYS_REQUIRED
        if has_any(field.description.lower(), _CUES) and opposite.search(field.description):
            required = not field.node.is_required
            yield Hit(field.pointer, tool.input.share, field=field.node.label, required=required)


@rule(
    Axis.INPUT,
    Severity.HINT,
    0.08,
    kind=Kind.UNMET,
    control="/definition{first}:required",
    message=Message("No argument is marked as required. Mark those that are, or give defaults."),
    reason=Message("Otherwise a call with no arguments at all is valid."),
    bad=taking(order_number=TEXT),
    good=taking(["order_number"], order_number=TEXT),
)
def required_unstated(tool: ToolShape) -> Hits:
    if tool.is_listing or not tool.input.schema.keys().isdisjoint(("required", "anyOf", "oneOf")):
        return
    top = tool.input.top_fields
    explained = ("default" in f.flat or _SAYS_OPTIONAL.search(f.description) for f in top)
    # Many tools rightly have only optional arguments, but few can do without their subject.
    subjects = [field for field in top if _SUBJECT.search(field.key)]
    if len(subjects) != 1 or any(explained):
        return
    # In `get_order`, an `order_number` is the subject. A `driver_number` or a `name` beside it
    # shows a filter, or a choice of ways to find it.
    is_own = set(terms(subjects[0].key.rpartition("_")[0])) <= tool.name_terms
    if is_own and tool.verb and tool.input.keys.isdisjoint(("name", "slug")):
        yield Hit("/inputSchema", first=subjects[0].pointer)


def _drop_unknown_names(schema: JsonObject) -> JsonObject:
    declared = as_object(schema.get("properties"))
    return schema | {"required": [n for n in schema["required"] if str(n) in declared]}


@rule(
    Axis.INPUT,
    Severity.WARNING,
    0.4,
    control="/definition",
    fix=Fix(
        Message("Take it out of `required`"),
        fix_builders.rewrite(_drop_unknown_names, levels_up=2),
        fix_builders.CHANGES_INPUT,
    ),
    message=Message("`{name}` is required, but there is no such field."),
    reason=Message("The model cannot know what to send, and Gemini refuses the whole request."),
    bad=taking(["order_number", "year"], order_number=TEXT),
    good=taking(["order_number"], order_number=TEXT),
)
def required_field_unknown(tool: ToolShape) -> Hits:
    for node in tool.nodes:
        if "required" in node.schema and not is_partial(node):
            declared = as_object(node.schema.get("properties"))
            for index, name in enumerate(as_list(node.schema["required"])):
                if isinstance(name, str) and name not in declared:
                    yield Hit(f"{node.pointer}/required/{index}", name=name)


@rule(
    Axis.INPUT,
    Severity.HINT,
    0.3,
    control="/definition{last}:remove",
    message=Message("{count} arguments are many. Drop those that are there just in case."),
    reason=Message("Each one costs tokens, and is one more chance to call the tool wrongly."),
    bad=taking(**{f"option_{number}": TEXT for number in range(13)}),
    good=taking(query=TEXT),
)
def too_many_parameters(tool: ToolShape) -> Hits:
    top = tool.input.top_fields
    if (count := len(top)) > _MOST_PARAMETERS:
        yield Hit("/inputSchema", count / _MOST_PARAMETERS - 0.5, count=count, last=top[-1].pointer)


@rule(
    Axis.INPUT,
    Severity.WARNING,
    0.85,
    kind=Kind.UNMET,
    control="{at}:add-field",
    message=Message("This searches, but takes nothing to search by. Add an argument."),
    reason=Message("A search without arguments can only return everything."),
    bad=named("search_orders"),
    good=toolset(definition("search_orders", inputSchema=fields(query=TEXT))),
)
def search_without_arguments(tool: ToolShape) -> Hits:
    if tool.name_words[:1] == ["search"] and not tool.input.fields:
        yield Hit("/inputSchema")
