"""Pins an argument in many tools at once, or says why its value could not be sent."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from copy import deepcopy

from toolstudio.design.bindings import edits as binding_edits
from toolstudio.design.bindings.gaps import argument_names, argument_places
from toolstudio.design.edits import apply_in_place
from toolstudio.design.notes import ToolNotes
from toolstudio.design.profiles import ProfilePin
from toolstudio.design.prompts import Prompt
from toolstudio.design.tool import INPUT_SCHEMA, Tool
from toolstudio.design.toolset import Design
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message
from toolstudio.runtime.notes import Outcome
from toolstudio.runtime.schema_parts import SchemaPart
from toolstudio.schema import pointers
from toolstudio.schema.json_parser import parse
from toolstudio.schema.json_values import Json, JsonObject, as_object, canonical, inline, unquoted
from toolstudio.schema.validation import UncheckableSchema, Validator
from toolstudio.schema.walk import Node, required_names, same_value_nodes

_VARIABLE = re.compile(r"\$([A-Za-z_][A-Za-z0-9_]*)")


def input_schema(tool: Tool) -> JsonObject:
    return as_object(pointers.find(tool.document, INPUT_SCHEMA))


def own_arguments(tool: Tool) -> JsonObject:
    """Those that the input schema itself declares, which are the ones that can be pinned."""
    return as_object(input_schema(tool).get("properties"))


def argument_counts(tools: Iterable[Tool]) -> Counter[str]:
    return Counter(name for tool in tools for name in own_arguments(tool))


def read_pin(given: Json, tools: Iterable[Tool], argument: str) -> ProfilePin:
    """`$NAME` is an environment variable. Other text is read as JSON if only that fits."""
    if not isinstance(given, str):
        return ProfilePin().replace(value=given)
    if variable := _VARIABLE.fullmatch(given):
        return ProfilePin().replace(variable=variable[1])
    first = next((tool for tool in tools if argument in own_arguments(tool)), None)
    if first is None or _takes(first, argument, given):
        return ProfilePin().replace(value=given)
    try:
        return ProfilePin().replace(value=parse(given))
    except BadInput:
        return ProfilePin().replace(value=given)


def pin_text(pin: ProfilePin) -> str:
    """The inverse of `read_pin`."""
    return f"${pin.variable}" if pin.variable else "" if pin.value is None else unquoted(pin.value)


def with_pin(design: Design, argument: str, pin: ProfilePin) -> Design:
    """Test questions that need another value are left out, since no call could answer them."""
    if pin.value is None and not pin.variable:
        raise BadInput(Message("The pinned `{name}` has no value.", name=argument))
    renamed = pin.renamed
    tools = [_pinned(tool, renamed.get(tool.name, argument), pin) for tool in design.tools]
    changed = (new for old, new in zip(design.tools, tools, strict=True) if new is not old)
    if not (names := {tool.name: renamed.get(tool.name, argument) for tool in changed}):
        raise BadInput(Message("No tool takes `{name}`, so it cannot be pinned.", name=argument))
    prompts = [_followed(prompt, names, pin) for prompt in design.settings.prompts]
    return Design(design.settings.with_prompts([*filter(None, prompts)]), tools)


def _followed(prompt: Prompt, names: Mapping[str, str], pin: ProfilePin) -> Prompt | None:
    arguments = prompt.arguments or {}
    if (name := names.get(prompt.expect or "")) is None or name not in arguments:
        return prompt
    if not pin.variable and canonical(arguments[name]) != canonical(pin.value):
        return None
    return prompt.with_arguments({key: each for key, each in arguments.items() if key != name})


def _pinned(tool: Tool, name: str, pin: ProfilePin) -> Tool:
    if obstacle := _obstacle(tool, name, pin):
        values = {"tool": tool.name, "name": name, "value": inline(pin.value)}
        raise BadInput(obstacle.with_values(values))
    if name not in own_arguments(tool):
        return tool
    document = deepcopy(tool.document)
    if not tool.notes.has_target:
        apply_in_place(document, binding_edits.bind_to_server(document))
    given = {"variable": pin.variable} if pin.variable else {"value": pin.value}
    apply_in_place(document, binding_edits.pin_argument(document, name, **given))
    pinned = Tool.from_document(document, tool.id)
    _follow_in_examples(pinned, tool, name)
    # An error can no longer quote the argument, and must not give away what is in a variable.
    for at, text in pinned.notes.error_texts().items():
        quoted = text.replace(f"{{{name}}}", name if pin.variable else unquoted(pin.value))
        pointers.find(document, pointers.parent(at))[pointers.last_key(at)] = quoted
    return pinned


def _obstacle(tool: Tool, name: str, pin: ProfilePin) -> Message | None:
    """To pass over a tool that does take the argument would leave the choice to the model."""
    if _is_entangled(tool, name):
        return Message(
            "`{tool}` has `{name}` in a wrapper, a variant or a condition, so it cannot be pinned."
        )
    if name not in own_arguments(tool):
        earlier = (each for each in tool.notes.draft_binding.all_pins if each.name == name)
        if any((each.variable, each.value) != (pin.variable, pin.value) for each in earlier):
            return Message("`{tool}` already pins `{name}` to another value.")
        return None
    if name not in argument_places(tool):
        return Message("`{name}` has no place in the request of `{tool}`, so it cannot be pinned.")
    if not (pin.variable or _takes(tool, name, pin.value)):
        return Message("`{tool}` does not take `{value}` as its `{name}`.")
    return None


def _is_entangled(tool: Tool, name: str) -> bool:
    schema, own = input_schema(tool), own_arguments(tool)
    _, *parts = same_value_nodes(Node("", schema, schema))
    if any(
        name in {*required_names(it.schema), *as_object(it.schema.get("properties"))}
        for it in parts
    ):
        return True
    if name in own:
        return inline(name) in inline(schema.get("dependentRequired"))
    wrapped = [*SchemaPart(schema).fields.values()] if len(own) == 1 else []
    return name in argument_names(tool) or any(name in each.fields for each in wrapped)


def _takes(tool: Tool, name: str, value: Json) -> bool:
    try:
        return Validator(input_schema(tool)).accepts(value, own_arguments(tool)[name])
    except UncheckableSchema:
        # The rubric reports the schema, and the target still checks the value.
        return True


def _follow_in_examples(pinned: Tool, old: Tool, name: str) -> None:
    """Changes `pinned`. An example that shows a fault in this very argument has lost its point."""
    for example in pinned.notes.examples:
        arguments = as_object(example.arguments)
        is_sound = (
            _takes(old, name, arguments[name])
            if name in arguments
            else name not in required_names(input_schema(old))
        )
        arguments.pop(name, None)
        if example.outcome is Outcome.REFUSED and not is_sound:
            del pinned.notes.stored[ToolNotes.examples.key][example.name]
