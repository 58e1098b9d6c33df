"""Turns a designed tool's arguments into those of the server's tool that it stands for."""

import os
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property

from toolstudio.design.bindings.cases import for_target
from toolstudio.design.bindings.server_tool import served_names
from toolstudio.design.bindings.wrapper import unwrapped
from toolstudio.design.tool import Tool
from toolstudio.design.toolset import Design
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message
from toolstudio.runtime.binding import Binding, Pin
from toolstudio.runtime.replies import ToolError
from toolstudio.runtime.schema_parts import SchemaPart
from toolstudio.schema.json_parser import parse
from toolstudio.schema.json_values import ABSENT, Json, JsonObject, as_object, canonical
from toolstudio.schema.shape import types
from toolstudio.schema.walk import walk

_TEXTS = ("title", "description", "examples", "default", "$comment")
_NOT_SENT = "Nothing was done. Call again without it."


@dataclass(frozen=True)
class Route:
    # If its binding has cases, the tool as one of them sees it.
    designed: Tool
    served: Tool
    # The argument that takes all the others, if the server has one. `served` is seen without it.
    wrapper: str = ""
    # That case's value.
    when: str = ""

    @cached_property
    def binding(self) -> Binding:
        return server_binding(self.designed)

    @cached_property
    def pinned(self) -> JsonObject:
        return {pin.name: self._value_of(pin) for pin in self.binding.pinned}

    @cached_property
    def defaults(self) -> JsonObject:
        """Those that the design changed. The server fills in its own."""
        theirs, names = self._served_input.fields, served_names(self.designed).arguments
        ours = {name: _default(field) for name, field in self._input.fields.items()}
        return {
            name: value
            for name, value in ours.items()
            if value is not ABSENT and names[name] in theirs
            if value != _default(theirs[names[name]])
        }

    @cached_property
    def changes_results(self) -> bool:
        """Whether the design has a result of its own, and not just other words for the server's."""
        ours, theirs = (
            as_object(it.definition).get("outputSchema") for it in (self.designed, self.served)
        )
        if ours is None:
            return self.designed.notes.text_schema is not None
        return bool(self.binding.sources) or _without_texts(ours) != _without_texts(theirs)

    def arguments_for_server(self, arguments: JsonObject) -> JsonObject:
        given = self._translate(self.defaults | arguments, self._input, self._served_input)
        sent = as_object(given) | self.pinned
        return {self.wrapper: sent} if self.wrapper else sent

    def _translate(self, value: Json, ours: SchemaPart, theirs: SchemaPart) -> Json:
        if isinstance(value, list):
            return [self._translate(item, ours.items, theirs.items) for item in value]
        if not isinstance(value, dict):
            return value
        translated = {}
        for key, member in value.items():
            if key in ours.fields:
                field = ours.fields[key]
                name = next((self._names[at] for at in field.starts if at in self._names), key)
                translated[name] = self._translate(member, field, _field(theirs, name, key))
            elif key in theirs.fields:
                # It would get past the design's bounds, or bring back what the design took away.
                raise ToolError(f"`{key}` is not an argument.", next_step=_NOT_SENT)
            else:
                translated[key] = self._translate(member, ours.other_values, theirs.other_values)
        return translated

    def _value_of(self, pin: Pin) -> Json:
        """A variable holds text, which is read as JSON unless the argument takes text."""
        values = {"tool": self.designed.name, "name": pin.name, "variable": pin.variable}
        if not pin.variable:
            if pin.value is None:
                raise BadInput(Message("`{tool}` pins `{name}` to no value.").with_values(values))
            return pin.value
        if not (text := os.environ.get(pin.variable, "").strip()):
            message = Message(
                "`{tool}` pins `{name}` to the variable {variable}, which is not set."
            )
            raise BadInput(message.with_values(values))
        field = self._served_input.fields.get(pin.name)
        kinds = {
            kind for schema in (field.schemas.values() if field else ()) for kind in types(schema)
        }
        try:
            return parse(text) if kinds and "string" not in kinds else text
        except BadInput:
            message = Message("The variable {variable} must hold JSON, since `{name}` is not text.")
            raise BadInput(message.with_values(values)) from None

    @cached_property
    def _names(self) -> dict[str, str]:
        return self.binding.names

    @cached_property
    def _input(self) -> SchemaPart:
        return SchemaPart(as_object(self.designed.definition.get("inputSchema")))

    @cached_property
    def _served_input(self) -> SchemaPart:
        return SchemaPart(as_object(as_object(self.served.definition).get("inputSchema")))


def find_routes(design: Design, served: Design) -> list[Route]:
    """Once `apply` has renamed a tool in the code, the server knows it by the design's name."""
    by_name = {tool.name: tool for tool in served.tools}
    routes = []
    for tool in design.tools:
        if (binding := server_binding(tool)).cases:
            served_cases = (case for case in binding.targets if case.tool in by_name)
            routes += [
                _route(for_target(tool, it), by_name[it.tool], it.when) for it in served_cases
            ]
        elif target := by_name.get(served_names(tool).tool) or by_name.get(tool.name):
            routes.append(_route(tool, target))
    return routes


def server_binding(tool: Tool) -> Binding:
    """A binding to an HTTP operation says nothing about this server."""
    return Binding() if tool.notes.binding else tool.notes.draft_binding


def _route(designed: Tool, served: Tool, when: str = "") -> Route:
    wrapper = designed.notes.draft_binding.wrapper
    inside = unwrapped(served, wrapper)
    return Route(designed, inside, "" if inside is served else wrapper, when)


def _field(holder: SchemaPart, name: str, designed_name: str) -> SchemaPart:
    # Most servers ignore an unknown argument, and it might be the one that asks for a dry run.
    if name not in holder.fields and not holder.takes_other_keys:
        raise ToolError(f"The server does not take `{designed_name}`.", next_step=_NOT_SENT)
    return holder.fields.get(name, holder.other_values)


def _default(field: SchemaPart) -> Json:
    return next((each["default"] for each in field.schemas.values() if "default" in each), ABSENT)


def _without_texts(schema: Json) -> str:
    bare = deepcopy(schema)
    for node in walk(bare):
        for keyword in _TEXTS:
            node.schema.pop(keyword, None)
    return canonical(bare)
