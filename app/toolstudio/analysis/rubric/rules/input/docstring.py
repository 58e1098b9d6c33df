"""Axis 3: what a docstring says of an argument belongs in the argument's own field."""

from copy import deepcopy

from toolstudio.analysis.rubric import fix_builders
from toolstudio.analysis.rubric.context import ToolContext
from toolstudio.analysis.rubric.example_builders import TEXT, definition, fields, text, toolset
from toolstudio.analysis.rubric.rule import Axis, Fix, Hit, Hits, rule
from toolstudio.analysis.text.argument_lists import ListedArgument, listed_arguments, without
from toolstudio.clients.client import Severity
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import Json, JsonObject, as_object, as_text


def _properties(tool: Json) -> JsonObject:
    return as_object(as_object(as_object(tool).get("inputSchema")).get("properties"))


def _movable(tool: Json) -> list[ListedArgument]:
    """A line stays if its field has a description that does not already say the same."""
    if not (listed := list(listed_arguments(as_text(as_object(tool).get("description"))))):
        return []
    described = {
        name: as_text(field.get("description"))
        for name, field in _properties(tool).items()
        if isinstance(field, dict)
    }
    found = []
    for each in listed:
        if each.name in described and each.text:
            described[each.name] = described[each.name].strip() or each.text
            if _as_words(each.text) in _as_words(described[each.name]):
                found.append(each)
    return found


def _as_words(text: str) -> str:
    return f" {' '.join(text.split())} "


def _moved(tool: Json) -> Json:
    changed, arguments = deepcopy(tool), _movable(tool)
    for each in arguments:
        field = _properties(changed)[each.name]
        if not as_text(field.get("description")).strip():
            field["description"] = each.text
    if arguments:
        changed["description"] = without(tool["description"], arguments)
    return changed


@rule(
    Axis.INPUT,
    Severity.HINT,
    fix=Fix(Message("Move them into the fields"), fix_builders.rewrite(_moved, levels_up=1)),
    message=Message("The description has a docstring's list of arguments: `{names}`."),
    reason=Message(
        "Clients show a field's own description beside it, and it follows the field when that is "
        "renamed or removed."
    ),
    bad=toolset(
        definition(
            description="Shows one purchase.\n\nArgs:\n    order_id: The number on the receipt.",
            inputSchema=fields(order_id=TEXT),
        )
    ),
    good=toolset(
        definition(
            description="Shows one purchase.",
            inputSchema=fields(order_id=text("The number on the receipt.")),
        )
    ),
)
def arguments_in_description(tool: ToolContext) -> Hits:
    if arguments := _movable(tool.definition):
        yield Hit("/description", names=", ".join(each.name for each in arguments[:5]))
