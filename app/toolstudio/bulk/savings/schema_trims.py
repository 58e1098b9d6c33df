"""Trims what frameworks leave in the input schemas that they generate."""

from collections import Counter
from collections.abc import Iterator

from toolstudio.analysis.text.words import words
from toolstudio.bulk.savings.saving import ToolCopy, relocated
from toolstudio.design.tool import INPUT_SCHEMA
from toolstudio.schema import pointers
from toolstudio.schema.definitions import (
    ANNOTATIONS,
    OTHER_ADDRESSES,
    has_only_pointers,
    without_unused_types,
    written_out,
)
from toolstudio.schema.json_values import ABSENT, Json, JsonObject, as_list, as_object, as_text
from toolstudio.schema.resolver import ref_pointer
from toolstudio.schema.shape import is_null, types
from toolstudio.schema.walk import DEFINITIONS, Node, find_recursive_ref, required_names

_OF_DRAFT_7_ONLY = frozenset({"dependencies", "additionalItems"})
_NEWER_THAN_DRAFT_7 = frozenset(
    {"prefixItems", "dependentRequired", "dependentSchemas", "minContains", "maxContains"}
    | {"unevaluatedItems", "unevaluatedProperties"}
)
_NULL_WORDS = frozenset({"null", "none"})
_TESTS = ("if", "not", "oneOf", "propertyNames")
LONG_ENUM, _SHOWN_CHOICES = 10, 3


def drop_generated_titles(tool: ToolCopy) -> None:
    for node in tool.nodes():
        if isinstance(node.schema.get("title"), str) and _is_generated(node, tool.original.name):
            del node.schema["title"]


def _is_generated(node: Node, tool_name: str) -> bool:
    title = "".join(words(node.schema["title"]))
    if node.parent:
        return bool(title) and title == "".join(words(node.name))
    # Python frameworks name the whole schema after the function, as in `get_orderArguments`.
    return title == "".join(words(tool_name)) or node.schema["title"].endswith("Arguments")


def drop_dialect(tool: ToolCopy) -> None:
    """MCP reads a schema as 2020-12, which for most of them is the same as draft 7."""
    dialect = as_text(tool.schema.get("$schema"))
    if "2020-12" in dialect or ("draft-07" in dialect and not any(map(_differs, tool.nodes()))):
        del tool.schema["$schema"]


def _differs(node: Node) -> bool:
    schema = node.schema
    has_keyword = not (_OF_DRAFT_7_ONLY | _NEWER_THAN_DRAFT_7 | OTHER_ADDRESSES).isdisjoint(schema)
    # Draft 7 ignores whatever stands beside a `$ref`.
    is_beside_a_ref = "$ref" in schema and bool(schema.keys() - ANNOTATIONS - {"$ref"})
    return has_keyword or is_beside_a_ref or isinstance(schema.get("items"), list)


def drop_unused_definitions(tool: ToolCopy) -> None:
    if _has_plain_definitions(tool):
        tool.schema = without_unused_types(tool.schema)


def _has_plain_definitions(tool: ToolCopy) -> bool:
    return not tool.schema.keys().isdisjoint(DEFINITIONS) and has_only_pointers(tool.schema)


def _definition_at(pointer: str) -> str:
    """Returns the pointer of the definition that a place is in, or "" if it is in none."""
    parts = pointer.split("/")
    return "/".join(parts[:3]) if len(parts) > 2 and parts[1] in DEFINITIONS else ""


def _remove_definition(schema: JsonObject, keyword: str, name: str) -> None:
    del schema[keyword][name]
    if not schema[keyword]:
        del schema[keyword]


def inline_definitions(tool: ToolCopy) -> None:
    """Writes out each definition that is used only once, where it is used."""
    if not _has_plain_definitions(tool) or find_recursive_ref(tool.nodes()):
        return
    users = [node for node in tool.nodes() if ref_pointer(node.schema)]
    counts = Counter(_definition_at(ref_pointer(node.schema) or "") for node in users)
    for node in users:
        target = ref_pointer(node.schema) or ""
        if target == _definition_at(target) and counts[target] == 1:
            _inline(tool, node, target)


def _inline(tool: ToolCopy, user: Node, target: str) -> None:
    keyword, name = pointers.keys(target)
    if (whole := written_out(user.schema, pointers.find(tool.schema, target))) is None:
        return
    user.schema.clear()
    user.schema.update(whole)
    if user.schema.get("title") == name:
        del user.schema["title"]
    _remove_definition(tool.schema, keyword, name)
    tool.relocations.append((INPUT_SCHEMA + target, relocated(user.pointer, tool.relocations)))


def drop_null_options(tool: ToolCopy) -> None:
    """An optional field whose default is null need not take null, since it can be left out."""
    notes = tool.original.notes
    # There, null clears the stored value, and leaving the field out keeps it.
    if notes.binding and any(it.method in ("PATCH", "PUT") for it in notes.draft_binding.targets):
        return
    nodes = tool.nodes()
    fields = [it for it in nodes if it.is_field and it.schema.get("default", ABSENT) is None]
    if not fields:
        return
    calls = [example.arguments for example in notes.examples]
    calls += tool.expected_calls
    needed = {*_null_keys(calls)}.union(*(required_names(node.schema) for node in nodes))
    targets = [INPUT_SCHEMA + at for node in nodes if (at := ref_pointer(node.schema))]
    # Inner fields first, while the pointers to them still hold.
    for node in reversed(fields):
        means_something = not _NULL_WORDS.isdisjoint(words(as_text(node.schema.get("description"))))
        is_shared = any(pointers.is_within(at, node.pointer) for at in targets)
        if not (node.name in needed or means_something or is_shared):
            _drop_null(tool, node)


def _null_keys(value: Json) -> Iterator[str]:
    yield from (key for key, member in as_object(value).items() if member is None)
    for member in (*as_list(value), *as_object(value).values()):
        yield from _null_keys(member)


def _drop_null(tool: ToolCopy, node: Node) -> None:
    schema, variants = node.schema, as_list(node.schema.get("anyOf"))
    real = [index for index, variant in enumerate(variants) if not is_null(variant)]
    del schema["default"]
    if len(variants) == 2 and len(real) == 1 and isinstance(kept := variants[real[0]], dict):
        if schema.keys().isdisjoint(kept) and schema.keys() <= ANNOTATIONS | {"anyOf"}:
            outer = {key: value for key, value in schema.items() if key != "anyOf"}
            schema.clear()
            schema.update(kept | outer)
            tool.relocations.append((f"{node.pointer}/anyOf/{real[0]}", node.pointer))
    elif len(real) > 1 and real == list(range(len(real))):
        schema["anyOf"] = variants[: len(real)]
    elif "enum" not in schema and (others := [name for name in types(schema) if name != "null"]):
        schema["type"] = others if len(others) > 1 else others[0]


def open_long_enums(tool: ToolCopy) -> None:
    """A few of the choices stay, as examples in the description."""
    for node in tool.nodes():
        choices = as_list(node.schema.get("enum"))
        is_text = all(isinstance(choice, str) for choice in choices)
        # The choices of a switch are the tool's jobs, and those of a test are no argument's.
        is_plain = not tool.is_switch(node) and all(
            it.keyword not in _TESTS for it in node.lineage()
        )
        if len(choices) > LONG_ENUM and is_text and is_plain:
            field = next((it for it in node.lineage() if it.is_field), node).schema
            shown = f"({', '.join(choices[:_SHOWN_CHOICES])}, …)"
            field["description"] = f"{as_text(field.get('description'))} {shown}".strip()
            node.schema["type"] = "string"
            del node.schema["enum"]
