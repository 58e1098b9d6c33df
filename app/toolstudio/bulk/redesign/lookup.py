"""Adds the tool that finds an opaque code by name, and tells the tools that take it so."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Literal, Self

from toolstudio.analysis.text.names import verb_of
from toolstudio.analysis.text.words import words
from toolstudio.bulk.edit import BulkContext, BulkEdit, BulkResult
from toolstudio.bulk.redesign import memberships, new_tools, references
from toolstudio.design.bindings.pinning import input_schema
from toolstudio.design.naming import unused_name
from toolstudio.design.prompts import Prompt
from toolstudio.design.tool import Tool
from toolstudio.design.toolset import Design
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message
from toolstudio.i18n.notices import Notices
from toolstudio.schema.json_values import JsonObject, as_object
from toolstudio.schema.shape import flatten
from toolstudio.schema.walk import walk

_CODE_WORDS = ("id", "ids", "uuid", "guid", "code", "codes", "cd", "sku", "sys", "key", "number")
_PLURALS = ("s", "es", "")
_MOST_ROWS = 10
# What says which values a code can have. Its default and its description are one tool's own.
_OF_A_CODE = ("type", "format", "pattern", "minLength", "maxLength", "minimum", "maximum")


def argument_fields(tool: Tool, name: str) -> Iterator[JsonObject]:
    """Yields the schema of each argument of this name, at any depth."""
    nodes = walk(input_schema(tool))
    return (it.schema for it in nodes if it.is_field and it.name == name and it.value is it.schema)


def code_arguments(tool: Tool) -> list[str]:
    """Returns the names of all its arguments, those that look like codes first."""
    names = dict.fromkeys(node.name for node in walk(input_schema(tool)) if node.is_field)
    return sorted(names, key=lambda name: (words(name) or [""])[-1] not in _CODE_WORDS)


def tools_taking(design: Design, argument: str) -> list[Tool]:
    return [tool for tool in design.tools if list(argument_fields(tool, argument))]


class AddLookup(BulkEdit):
    action: Literal["add-lookup"] = "add-lookup"
    argument: str
    # The ids of the tools that take this code. A new lookup calls the same server as the first.
    tools: tuple[str, ...]
    # The lookup tool's name. If the toolset has such a tool, no other is made.
    name: str
    # The path or the server's tool that a new lookup tool calls.
    target: str = ""

    @classmethod
    def suggested(cls, design: Design, tool: Tool, argument: str) -> Self:
        own = words(tool.name)
        named = [word for word in words(argument) if word not in _CODE_WORDS]
        thing = "_".join(named or [word for word in own if word != verb_of(own)])
        listings = [
            f"{verb}_{thing}{end}" for verb in ("search", "find", "list") for end in _PLURALS
        ]
        names = {each.name for each in design.tools} - {tool.name}
        new = unused_name("_".join(["find", *([] if named else [thing]), *words(argument)]), names)
        name = next((each for each in listings if each in names), new)
        # A bare `id` is of a different thing in each tool.
        others = tools_taking(design, argument) if named else []
        ids = [tool.id, *(each.id for each in others if each.name != name)]
        return cls(argument=argument, tools=tuple(dict.fromkeys(ids)), name=name)

    def run(self, context: BulkContext) -> BulkResult:
        design, name, notices = context.design, self.name.strip(), Notices()
        users = [it for it in map(context.tool, dict.fromkeys(self.tools)) if it.name != name]
        if not users:
            raise BadInput(Message("Select at least one tool."))
        source = context.translate_for_tools(Message("Get it from {tool}.", tool=name))
        heirs = {tool.id: [self._with_source(tool, source)] for tool in users}
        if all(tool.name != name for tool in design.tools) or not name:
            references.free_name(design, name)
            heirs[users[0].id].insert(0, new := self._lookup_tool(users[0], context, notices))
            design = memberships.with_tool_added(design, users, new, notices)
        expecting = {tool.name for tool in users}
        prompts = [
            Prompt.read(each.stored | {"first": [*each.first, name]})
            if each.expect in expecting and name not in each.first
            else each
            for each in design.settings.prompts
        ]
        tools = references.with_tools_replaced(design, heirs).tools
        return BulkResult(
            Message("Look up `{argument}` with `{name}`", argument=self.argument, name=name),
            Design(design.settings.with_prompts(prompts), tools),
            notices.messages(),
        )

    def _with_source(self, old: Tool, source: str) -> Tool:
        tool = references.editable(old)
        if not (fields := list(argument_fields(tool, self.argument))):
            message = Message("`{tool}` has no argument `{name}`.")
            raise BadInput(message.with_values({"tool": tool.name, "name": self.argument}))
        for field in fields:
            described = flatten(input_schema(tool), field).get("description", "")
            if source not in str(described):
                field["description"] = references.with_sentences(described, source)
        return tool

    def _lookup_tool(self, user: Tool, context: BulkContext, notices: Notices) -> Tool:
        def say(message: Message) -> str:
            return context.translate_for_tools(message.with_values({"code": self.argument}))

        field = flatten(input_schema(user), next(argument_fields(user, self.argument)))
        field = flatten(input_schema(user), as_object(field.get("items"))) or field
        code = {"type": "string"} | {key: field[key] for key in _OF_A_CODE if key in field}
        text = {"type": "string", "maxLength": 100}
        query = text | {"minLength": 1, "description": say(Message("All or part of the name."))}
        row = {
            self.argument: code | {"description": say(Message("Pass it to the other tools."))},
            unused_name("name", [self.argument]): text
            | {"description": say(Message("The name that people know it by."))},
        }
        about = Message(
            "Finds the `{code}` that other tools need, by name. Use this when the user gives a "
            "name and its `{code}` is unknown. It does not return other details."
        )
        rows = {"type": "array", "items": new_tools.closed_object(row), "maxItems": _MOST_ROWS}
        definition = {
            "name": self.name.strip(),
            "description": say(about),
            "inputSchema": new_tools.closed_object({"query": query}),
            "outputSchema": rows,
        }
        tool = new_tools.reading_tool(user, deepcopy(definition))
        new_tools.bind_beside(tool, user, self.target, notices)
        notices.add(Message("Describe `{tool}` in your users' words.", tool=tool.name))
        return new_tools.in_usual_shape(tool, context, is_listing=True)[0]
