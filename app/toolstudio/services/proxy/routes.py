"""Turns a designed tool's arguments into those of the server's tool that it stands for."""

import os
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property

from toolstudio.design.bindings.cases import for_target
from toolstudio.design.bindings.server_tool import renamed_at_server, served_names
from toolstudio.design.bindings.wrapper import unwrapped
from toolstudio.design.tool import Tool
from toolstudio.design.toolset import Design
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message
from toolstudio.runtime.binding import Binding, Pin
from toolstudio.runtime.replies import ToolError
from toolstudio.runtime.schema_parts import SchemaPart
from toolstudio.schema.json_parser import parse
from toolstudio.schema.json_values import (
    ABSENT,
    Json,
    JsonObject,
    as_object,
    canonical,
    same,
    unquoted,
)
from toolstudio.schema.shape import types
from toolstudio.schema.walk import walk

_TEXTS = ("title", "description", "examples", "default", "$comment")
_NOT_SENT = "Nothing was done. Call again without it."
_TELL_THE_USER = "Nothing was done. Tell the user."
# A shorter value, such as a tenant's number, would be found in ordinary text.
_SHORTEST_SECRET = 8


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
    def secrets(self) -> list[str]:
        """The pinned values that come from the environment."""
        values = (unquoted(self.pinned[pin.name]) for pin in self.binding.pinned if pin.variable)
        return [value for value in values if len(value) >= _SHORTEST_SECRET]

    def without_secrets(self, text: str) -> str:
        for secret in self.secrets:
            text = text.replace(secret, "[hidden]")
        return text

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
        for name in self.pinned:
            # A server that ignored it would do the work for its default tenant, say.
            if not _takes(self._served_input, name):
                raise ToolError("This tool no longer fits its server.", next_step=_TELL_THE_USER)
        given = self._translate(arguments, self._input, self._served_input)
        sent = as_object(given) | self.pinned
        return {self.wrapper: sent} if self.wrapper else sent

    def _translate(self, value: Json, ours: SchemaPart, theirs: SchemaPart) -> Json:
        if isinstance(value, list):
            return [self._translate(item, ours.items, theirs.items) for item in value]
        if not isinstance(value, dict):
            return value
        translated = {}
        for key, member in (self._changed_defaults(ours, theirs) | value).items():
            if field := ours.fields.get(key):
                name = self._name_at_server(key, field)
                translated[name] = self._translate(member, field, _field(theirs, name, key))
            elif _is_free_key(key, ours, theirs):
                translated[key] = self._translate(member, ours.other_values, theirs.other_values)
            else:
                raise ToolError(f"`{key}` is not an argument.", next_step=_NOT_SENT)
        return translated

    def _name_at_server(self, key: str, field: SchemaPart) -> str:
        return next((self._names[at] for at in field.starts if at in self._names), key)

    def _changed_defaults(self, ours: SchemaPart, theirs: SchemaPart) -> JsonObject:
        """The server fills in its own."""
        return {
            key: value
            for key, field in ours.fields.items()
            if (value := _default(field)) is not ABSENT
            if (served := theirs.fields.get(self._name_at_server(key, field)))
            if not same(value, _default(served))
        }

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
    names = {tool.name: served_names(tool).tool for tool in design.tools}
    names |= {name: name for name in renamed_at_server(names, by_name)}
    routes = []
    for tool in design.tools:
        if (binding := server_binding(tool)).cases:
            served_cases = (case for case in binding.targets if case.tool in by_name)
            routes += [
                _route(for_target(tool, it), by_name[it.tool], it.when) for it in served_cases
            ]
        elif target := by_name.get(names[tool.name]):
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
    if not _takes(holder, name):
        raise ToolError(f"The server does not take `{designed_name}`.", next_step=_NOT_SENT)
    return holder.fields.get(name, holder.other_values)


def _takes(holder: SchemaPart, name: str) -> bool:
    return name in holder.fields or holder.takes_other_keys


def _is_free_key(key: str, ours: SchemaPart, theirs: SchemaPart) -> bool:
    """Any other key could get past the design's bounds, or bring back what it took away.

    A server may know a field by more than its listed name, since Go ignores case and Pydantic has
    aliases. So only an object that is open on both sides takes keys that the design does not list.
    """
    return ours.takes_other_keys and theirs.takes_other_keys and key not in theirs.fields


def _default(field: SchemaPart) -> Json:
    return next((each["default"] for each in field.schemas.values() if "default" in each), ABSENT)


def _without_texts(schema: Json) -> str:
    bare = deepcopy(schema)
    for node in walk(bare):
        for keyword in _TEXTS:
            node.schema.pop(keyword, None)
    return canonical(bare)
