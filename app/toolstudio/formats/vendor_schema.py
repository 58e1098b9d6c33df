"""Fits an input schema to what one vendor takes. A rule that it refuses moves into the prose."""

import re
from dataclasses import dataclass

from toolstudio.clients.client import Dialect
from toolstudio.design import limits
from toolstudio.formats import merge_subschemas
from toolstudio.formats.conversion import LEFT_OUT
from toolstudio.formats.schema_upgrade import or_null, upgrade_schema
from toolstudio.i18n.message import Message
from toolstudio.i18n.notices import Notices
from toolstudio.schema.integers import keywords_with_integers_over
from toolstudio.schema.json_values import (
    Json,
    JsonObject,
    as_list,
    as_object,
    as_text,
    compact,
    inline,
)
from toolstudio.schema.resolver import ref_pointer
from toolstudio.schema.shape import flatten, shape_of, type_of, types
from toolstudio.schema.walk import (
    COMBINATORS,
    DEFINITIONS,
    Node,
    children,
    find_recursive_ref,
    required_names,
    walk,
)

_STRUCTURE = frozenset(
    {"type", "title", "description", "properties", "required", "additionalProperties", "items"}
    | {"enum", "const", "anyOf", "$ref", *DEFINITIONS}
)
_MOST_FIELDS, _DEEPEST = 5_000, 20
_METADATA = re.compile(r"\$(schema|id|comment)|x-.*")
_MOVED = Message("`{key}` is refused there, so it moved into the description and is not enforced.")


class NotExpressibleInStrictMode(Exception):
    def __init__(self, reason: Message) -> None:
        self.reason = reason


def adapt_schema(original: JsonObject, dialect: Dialect, notices: Notices, tool: str) -> JsonObject:
    """Returns an adapted copy. Raises `NotExpressibleInStrictMode` if a strict dialect has none."""
    schema = upgrade_schema(original, notices, tool)
    if schema.pop("$schema", None):
        notices.add(LEFT_OUT.with_values({"key": "$schema"}), tool)
    # `allOf` goes first, since its parts may bring alternatives along.
    for keyword in (
        key for key in COMBINATORS[::-1] if key in schema and not dialect.takes_root_unions
    ):
        merge_subschemas.merge(schema, schema, keyword)
        notices.add(Message("Alternatives at the top were merged into one set of fields."), tool)
    for keyword in (key for key in dialect.refused_at_root if key in schema):
        _move_to_description(Node("", schema, schema), keyword, notices, tool)
    schema.setdefault("properties", {})
    if dialect.keywords is not None:
        _StrictRewriter(schema, dialect, notices, tool).rewrite()
    for node in walk(schema):
        pattern = as_text(node.schema.get("pattern"))
        if dialect.refused_in_patterns and re.search(dialect.refused_in_patterns, pattern):
            _move_to_description(node, "pattern", notices, tool)
        for keyword in keywords_with_integers_over(node.schema, dialect.largest_integer):
            _move_to_description(node, keyword, notices, tool)
        if dialect.needs_items and "array" in types(node.schema):
            # An empty schema allows any item, as having no `items` does.
            node.schema.setdefault("items", {})
    return schema


def flat_fields(root: JsonObject) -> dict[str, JsonObject]:
    """Returns the top-level fields, each with the shared type that it refers to written out."""
    fields, size = {}, 0
    for name, declared in as_object(flatten(root, root).get("properties")).items():
        fields[name] = flatten(root, as_object(declared))
        limits.check_expansion(size := size + len(compact(fields[name])))
    return fields


def _move_to_description(node: Node, key: str, notices: Notices, tool: str) -> None:
    value = node.schema.pop(key)
    merge_subschemas.append_description(
        node.schema, f"({key}: {value if isinstance(value, str) and value else inline(value)})"
    )
    notices.add(_MOVED.with_values({"key": key}), f"{tool}.{node.label}".rstrip("."))


@dataclass
class _StrictRewriter:
    root: JsonObject
    dialect: Dialect
    notices: Notices
    tool: str

    def rewrite(self) -> None:
        if not self.dialect.takes_recursion and find_recursive_ref(walk(self.root)):
            raise NotExpressibleInStrictMode(Message("a type in them contains itself."))
        pending, visited = [Node("", self.root, self.root)], 0
        while pending:
            node = pending.pop()
            visited += 1
            if visited > _MOST_FIELDS or node.depth > _DEEPEST:
                raise NotExpressibleInStrictMode(Message("they are too large for it."))
            self._rewrite_node(node)
            pending += [c for c in children(node) if c.keyword != "additionalProperties"]
        if self.dialect.requires_all:
            # Inner objects first, since making a field nullable copies its schema.
            for node in reversed(walk(self.root)):
                self._require_all(node)
            for node in walk(self.root):
                _isolate_ref(node.schema)

    def _add_notice(self, message: Message, node: Node) -> None:
        self.notices.add(message, f"{self.tool}.{node.label}".rstrip("."))

    def _rewrite_node(self, node: Node) -> None:
        schema = node.schema
        if "allOf" in schema:
            merge_subschemas.merge(self.root, schema, "allOf")
            self._add_notice(Message("The parts of `allOf` were merged."), node)
        if "oneOf" in schema and "anyOf" not in schema:
            schema["anyOf"] = schema.pop("oneOf")
            self._add_notice(Message("`oneOf` became `anyOf`."), node)
        if "type" not in schema and (kinds := _types_of_choices(schema)):
            schema["type"] = kinds if kinds[1:] else kinds[0]
        self._require_expressible(node)
        for key in [key for key in schema if not self._is_supported(key, schema[key])]:
            if _METADATA.fullmatch(key):
                del schema[key]
                self._add_notice(LEFT_OUT.with_values({"key": key}), node)
            else:
                _move_to_description(node, key, self.notices, self.tool)
        if "object" in types(schema):
            schema.setdefault("properties", {})
        if "properties" in schema and schema.get("additionalProperties") is not False:
            schema.setdefault("type", "object")
            schema["additionalProperties"] = False
            self._add_notice(Message("Unknown fields are now refused."), node)

    def _require_expressible(self, node: Node) -> None:
        schema, kinds = node.schema, types(node.schema)
        others, is_object = (
            schema.get("additionalProperties"),
            "object" in kinds or "properties" in schema,
        )
        is_blank = others is not False and not schema.get("properties") and (node.parent or others)
        if is_object and (is_blank or as_object(others) or "patternProperties" in schema):
            raise NotExpressibleInStrictMode(Message("an object in them takes fields of any name."))
        if is_object and required_names(schema) - as_object(schema.get("properties")).keys():
            raise NotExpressibleInStrictMode(Message("an object in them takes fields of any name."))
        if is_object and ("anyOf" in schema or "$ref" in schema):
            raise NotExpressibleInStrictMode(
                Message("an object in them has both fields and alternatives.")
            )
        is_untyped = not kinds and schema.keys().isdisjoint(
            ("anyOf", "$ref", "enum", "const", "properties")
        )
        if is_untyped or ("array" in kinds and ("prefixItems" in schema or "items" not in schema)):
            raise NotExpressibleInStrictMode(Message("a value in them has no one type."))
        if not re.fullmatch(r"|/(\$defs|definitions)/[^/]+", ref_pointer(schema) or ""):
            raise NotExpressibleInStrictMode(Message("a `$ref` in them points into a field."))

    def _is_supported(self, key: str, value: Json) -> bool:
        if key == "format":
            return value in self.dialect.formats
        if key == "minItems" and value in (0, 1):
            return True
        return key in _STRUCTURE or key in (self.dialect.keywords or ())

    def _require_all(self, node: Node) -> None:
        fields, required = as_object(node.schema.get("properties")), required_names(node.schema)
        for name in (name for name in fields if name not in required):
            fields[name] = or_null(fields[name])
            message = Message(
                "An optional field is now required, and null stands for leaving it out."
            )
            self.notices.add(message, ".".join(filter(None, [self.tool, node.label, name])))
        if "properties" in node.schema:
            node.schema["required"] = list(fields)


def _types_of_choices(schema: JsonObject) -> list[str]:
    choices = [schema["const"]] if "const" in schema else as_list(schema.get("enum"))
    return sorted(set(map(type_of, choices))) if schema.keys().isdisjoint(("anyOf", "$ref")) else []


def _isolate_ref(schema: JsonObject) -> None:
    """OpenAI refuses any keyword beside a `$ref`, even a description."""
    if "$ref" in schema and len(schema) > 1 and "anyOf" not in schema:
        schema["anyOf"] = [{"$ref": schema.pop("$ref")}]


@dataclass
class StrictQuota:
    """What is left of a request's limits on strict tools."""

    left: tuple[int, ...] | None

    def spend(self, schema: JsonObject) -> None:
        if self.left is None:
            return
        fields = [node for node in walk(schema) if node.is_field]
        shapes = [shape_of(node.schema) for node in fields]
        optional = sum(not node.is_required for node in fields)
        unions = sum(shape.has_several_types for shape in shapes)
        left = tuple(a - b for a, b in zip(self.left, (1, optional, unions), strict=True))
        if min(left) < 0:
            raise NotExpressibleInStrictMode(
                Message("one request has no room for more strict tools and fields.")
            )
        self.left = left
