"""Narrows a wide list to the fields that help to choose, and gives the rest to a detail tool."""

import re
from copy import deepcopy
from typing import Literal, Self

from toolstudio.analysis.text.names import verb_of
from toolstudio.analysis.text.words import words
from toolstudio.bulk.edit import BulkContext, BulkEdit, BulkResult
from toolstudio.bulk.redesign import memberships, new_tools, references
from toolstudio.bulk.redesign.references import Follow
from toolstudio.bulk.redesign.rows import RowList, row_list
from toolstudio.bulk.redesign.schemas import carried, result_of
from toolstudio.design.bindings.cases import with_each_target
from toolstudio.design.bindings.pinning import own_arguments
from toolstudio.design.responses.cases import example
from toolstudio.design.responses.result_format import schema_pointer
from toolstudio.design.tool import OUTPUT_SCHEMA, Tool
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message
from toolstudio.i18n.notices import Notices
from toolstudio.runtime.binding import Binding
from toolstudio.runtime.notes import Outcome
from toolstudio.runtime.schema_parts import SchemaPart
from toolstudio.schema import pointers
from toolstudio.schema.definitions import without_unused_types
from toolstudio.schema.json_values import JsonObject, as_list, as_object
from toolstudio.schema.shape import flatten, shape_of

_USUAL_COUNT = 5
# The last word of a field's name. Earlier patterns make the better key, and the better column.
_KEYS = [re.compile(each) for each in ("id|uuid|아이디", "number|no|key|번호", "code|cd|slug|코드")]
_TELLING = [
    re.compile(each)
    for each in (
        "name|nm|title|subject|summary|이름|제목",
        "status|state|상태",
        "amount|price|total|score|금액|가격",
        "at|date|time|날짜|일시",
    )
]


def _rank(name: str, patterns: list[re.Pattern[str]]) -> tuple[int, int]:
    own = words(name) or [name]
    found = (at for at, pattern in enumerate(patterns) if pattern.fullmatch(own[-1]))
    return next(found, len(patterns)), len(own)


class SplitList(BulkEdit):
    action: Literal["split-list"] = "split-list"
    tool: str
    # The list's pointer in a result. Without one, it is the list with the widest rows.
    rows: str | None = None
    # The field that tells rows apart, which the detail tool takes. It is always kept.
    key: str
    keep: list[str]
    # The detail tool's name. If the toolset has such a tool, no other is made.
    detail: str
    # The path or the server's tool that a new detail tool calls.
    target: str = ""

    @classmethod
    def suggested(cls, tool: Tool, rows: RowList) -> Self:
        fields = rows.part.items.fields
        key = min(fields, key=lambda name: _rank(name, _KEYS))
        kinds = {
            name: shape_of(flatten(field.root, field.schemas[field.starts[0]])).kind
            for name, field in fields.items()
        }
        others = sorted(
            (name for name in fields if name != key),
            key=lambda name: (kinds[name] in ("object", "array"), _rank(name, _TELLING)[0]),
        )
        own = words(tool.name)
        topic = "_".join(word for word in own if word != verb_of(own))
        thing = re.sub("(?<![su])s$", "", re.sub("ies$", "y", topic))
        name = f"get_{thing}" if thing else ""
        return cls(
            tool=tool.id,
            rows=rows.path,
            key=key,
            keep=[key, *others[: _USUAL_COUNT - 1]],
            detail=name if name not in ("", tool.name) else f"{tool.name}_details",
        )

    def run(self, context: BulkContext) -> BulkResult:
        old, name, notices = context.tool(self.tool), self.detail.strip(), Notices()
        rows = row_list(old, self.rows)
        kept = self._kept(rows)
        search = _narrowed(old, rows.path, kept)
        hint = Message("For all fields of one row, pass its `{key}` to {tool}.")
        said = context.translate_for_tools(hint.with_values({"key": self.key, "tool": name}))
        search.definition["description"] = references.with_sentences(old.description, said)
        heirs = [(search, references.following(old, search))]
        others = (tool for tool in context.design.tools if tool.id != old.id)
        if existing := next((tool for tool in others if tool.name == name), None):
            _check_existing(existing, self.key, rows.part.items.fields.keys() - kept, notices)
        else:
            references.free_name(context.design, name)
            heirs.append(self._detail_tool(old, rows, context, notices))
        if not old.notes.has_target:
            notices.add(Message("Its handler must now return the new result."), old.name)
        tools = [references.with_waivers_and_links(tool, [(old, follow)]) for tool, follow in heirs]
        design = references.with_tools_replaced(context.design, {old.id: tools})
        if not existing:
            design = memberships.with_tool_added(design, [old], tools[1], notices)
        return BulkResult(
            Message("Split `{name}` into a search and a detail tool", name=old.name),
            design,
            notices.messages(),
            references.comments_following({old.id: heirs}),
        )

    def _kept(self, rows: RowList) -> set[str]:
        fields, kept = rows.part.items.fields, {self.key, *self.keep}
        for name in sorted(kept - fields.keys()):
            raise BadInput(Message("The rows have no field `{name}`.", name=name))
        if kept == fields.keys():
            raise BadInput(Message("The search keeps every field, so there is nothing to split."))
        if _row_of(rows).get("properties", {}).keys() != fields.keys():
            raise BadInput(Message("The rows are of several kinds, so narrow them by hand."))
        return kept

    def _detail_tool(
        self, old: Tool, rows: RowList, context: BulkContext, notices: Notices
    ) -> tuple[Tool, Follow]:
        root, row, values = result_of(old), _row_of(rows), {"key": self.key, "tool": old.name}
        source = Message("The `{key}` of a row from {tool}.").with_values(values)
        about = Message(
            "Gets all fields of one row from {tool}. Use this when its short row is not enough. "
            "It does not search."
        ).with_values(values)
        key = flatten(root, as_object(row["properties"][self.key]))
        takes = {self.key: key | {"description": context.translate_for_tools(source)}}
        definition = {
            "name": self.detail.strip(),
            "description": context.translate_for_tools(about),
            "inputSchema": new_tools.with_types_of(root, new_tools.closed_object(takes)),
            "outputSchema": new_tools.with_types_of(root, row | {"type": "object"}),
        }
        tool = new_tools.reading_tool(old, deepcopy(definition))
        new_tools.bind_beside(tool, old, self.target, notices)
        parts = rows.part.items, SchemaPart(result_of(tool))
        # These hold even before there is a target, and binding the tool later keeps them.
        if sources := carried(old.notes.draft_binding.targets[0].sources, *parts):
            tool.notes.update(binding=tool.notes.draft_binding.replace(sources=sources).stored)
        if examples := _detail_examples(old, tool, rows.path, self.key):
            tool.notes.update(examples=examples)
        record = parts[1]
        if names := context.design.settings.convention:
            tool, _ = new_tools.in_usual_shape(tool, context, False, {"results": ""})
            record = SchemaPart(result_of(tool)).fields[names.results]
        roots = schema_pointer(old.document), OUTPUT_SCHEMA
        places = references.moved_fields(rows.part.items, record, roots)
        notices.add(Message("Check that no two rows have the same `{key}`.", key=self.key))
        notices.add(Message("Describe `{tool}` in your users' words.", tool=tool.name))
        follow = references.following(Tool({}), tool, places)
        return (
            tool,
            lambda at: follow(at) if any(pointers.is_within(at, p) for p in places) else None,
        )


def _row_of(rows: RowList) -> JsonObject:
    return flatten(rows.part.root, as_object(rows.schema.get("items")))


def _narrowed(old: Tool, path: str, kept: set[str]) -> Tool:
    tool = references.editable(old)
    rows = row_list(tool, path)
    # The row's type may have other uses, so the list gets a narrow copy of its own.
    row = deepcopy(_row_of(rows))
    row["properties"] = {name: each for name, each in row["properties"].items() if name in kept}
    if "required" in row:
        row["required"] = [name for name in row["properties"] if name in as_list(row["required"])]
    row.pop("patternProperties", None)
    rows.schema["items"] = row | {"additionalProperties": False}
    root = result_of(tool)
    pruned = without_unused_types(root)
    root.clear()
    root.update(pruned)
    for each in tool.notes.examples:
        for shown in map(as_object, as_list(pointers.find(each.result, path))):
            for name in shown.keys() - kept:
                del shown[name]

    def with_sources(target: Binding) -> Binding:
        sources = carried(target.sources, SchemaPart(result_of(old)), SchemaPart(root))
        return target.replace(sources=sources) if target.sources else target

    if (binding := tool.notes.draft_binding).stored:
        tool.notes.update(binding=with_each_target(binding, with_sources).stored)
    return tool


def _detail_examples(search: Tool, detail: Tool, path: str, key: str) -> JsonObject:
    """The first row that an example of the search shows is an example of the detail tool."""
    for each in search.notes.examples:
        for row in map(as_object, as_list(pointers.find(each.result, path))[:1]):
            given = as_object(each.arguments) | {key: row.get(key)}
            arguments = {name: given.get(name) for name in own_arguments(detail)}
            if None not in arguments.values():
                return {each.name: example(arguments, Outcome.ACCEPTED, deepcopy(row))}
    return {}


def _check_existing(detail: Tool, key: str, dropped: set[str], notices: Notices) -> None:
    if key not in own_arguments(detail):
        message = Message(
            "`{tool}` has no argument `{key}`. Check that a row is enough to call it."
        )
        notices.add(message.with_values({"tool": detail.name, "key": key}))
    declared = {node.name for node in detail.nodes() if node.is_field}
    for name in sorted(dropped - declared):
        message = Message("`{tool}` does not declare these fields, which the search gives up.")
        notices.add(message.with_values({"tool": detail.name}), name)
