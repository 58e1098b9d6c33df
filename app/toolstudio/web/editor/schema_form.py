"""A schema as the rows of a form."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from toolstudio.design import schema_edits
from toolstudio.i18n.message import Message
from toolstudio.schema import pointers
from toolstudio.schema.json_values import ABSENT, JsonObject, as_list, as_text, inline
from toolstudio.schema.resolver import ref_to
from toolstudio.schema.shape import KIND_LABELS, is_null, shape_of, types
from toolstudio.schema.walk import DEFINITIONS, Node, children
from toolstudio.web.components.controls import Control, control_for

_ROLES = {
    "items": Message("each item"),
    "prefixItems": Message("item in place"),
    "anyOf": Message("option"),
    "oneOf": Message("option"),
    "allOf": Message("and also"),
    "additionalProperties": Message("other fields"),
}


class KeywordControl(NamedTuple):
    label: Message
    widget: str
    # `value` stands for the codec that suits the field's type.
    codec: str


KEYWORD_CONTROLS = {
    "enum": KeywordControl(Message("Allowed values, one a line"), "lines", "value-lines"),
    "examples": KeywordControl(Message("Examples, one a line"), "lines", "value-lines"),
    "default": KeywordControl(Message("Default"), "line", "value"),
    "const": KeywordControl(Message("Always exactly"), "line", "value"),
    "pattern": KeywordControl(Message("Pattern"), "line", "text"),
    "format": KeywordControl(Message("Format, such as date"), "format", "text"),
    "minLength": KeywordControl(Message("Shortest length"), "line", "json"),
    "maxLength": KeywordControl(Message("Longest length"), "line", "json"),
    "minimum": KeywordControl(Message("Minimum"), "line", "json"),
    "maximum": KeywordControl(Message("Maximum"), "line", "json"),
    "exclusiveMinimum": KeywordControl(Message("Greater than"), "line", "json"),
    "exclusiveMaximum": KeywordControl(Message("Less than"), "line", "json"),
    "multipleOf": KeywordControl(Message("Multiple of"), "line", "json"),
    "minItems": KeywordControl(Message("Fewest items"), "line", "json"),
    "maxItems": KeywordControl(Message("Most items"), "line", "json"),
    "uniqueItems": KeywordControl(Message("No repeats"), "on", "json"),
    "additionalProperties": KeywordControl(Message("Refuse unknown fields"), "off", "json"),
    "title": KeywordControl(Message("Title"), "line", "text"),
}
_NUMERIC = ("enum", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf")
_SETTINGS_OF_TYPE = {
    "string": ("enum", "pattern", "format", "minLength", "maxLength"),
    "integer": _NUMERIC,
    "number": _NUMERIC,
    "array": ("minItems", "maxItems", "uniqueItems"),
    "object": ("additionalProperties",),
}
# These describe the field, so they stand outside "this or null".
_OUTER = ("examples", "default", "title")
_SHOWN_ELSEWHERE = {"type", "description", "properties", "required", "$ref", *DEFINITIONS, *_ROLES}


@dataclass
class SchemaRow:
    node: Node

    def __post_init__(self) -> None:
        self.pointer = self.node.pointer
        self.shape = shape_of(self.node.schema)
        self.core = self.node
        while self.core.pointer != self.pointer + self.shape.core_path:
            path = self.pointer + self.shape.core_path
            self.core = next(c for c in children(self.core) if pointers.is_within(path, c.pointer))

    @property
    def role(self) -> Message | None:
        """What to call a row that has no name."""
        return _ROLES.get(self.node.keyword)

    @property
    def is_positional(self) -> bool:
        return bool(self.role) and pointers.last_key(self.pointer) != self.node.keyword

    @property
    def can_be_null(self) -> bool:
        return self.shape.kind not in ("any", "null") and not self.is_positional

    @property
    def can_move(self) -> bool:
        return self.is_positional or not self.role

    @property
    def can_be_shared(self) -> bool:
        return self.shape.kind == "object" and bool(self.node.is_field or self.role)

    @property
    def identity(self) -> str:
        return schema_edits.variant_signature(self.node.value)

    @cached_property
    def types(self) -> list[str]:
        return types(self.core.schema) or [self.shape.kind]

    @cached_property
    def rows(self) -> list["SchemaRow"]:
        return [SchemaRow(child) for child in children(self.core) if _is_a_row(child)]

    @property
    def description(self) -> Control:
        return self._control("description", "text", outer=True)

    @property
    def settings(self) -> Iterator[tuple[KeywordControl, Control]]:
        usual = {"examples", "default"} if self.node.parent else set()
        usual.update(key for name in self.types for key in _SETTINGS_OF_TYPE.get(name, ()))
        value_codec = "literal" if "string" in self.types else "json"
        for key, setting in KEYWORD_CONTROLS.items():
            value = self.core.schema.get(key, self.node.schema.get(key, ABSENT))
            has_its_own_row = key == "additionalProperties" and isinstance(value, dict)
            if (key in usual or value is not ABSENT) and not has_its_own_row:
                codec = setting.codec.replace("value", value_codec)
                yield setting, self._control(key, codec, outer=key in _OUTER)

    def _control(self, key: str, codec: str, outer: bool) -> Control:
        usual, other = (self.node, self.core) if outer else (self.core, self.node)
        holder = other if key in other.schema and key not in usual.schema else usual
        return control_for(f"{holder.pointer}/{key}", holder.schema.get(key, ABSENT), codec)

    @property
    def chips(self) -> list[tuple[str, str]]:
        """The keywords that are set, each with a short form of its value."""
        schema = self.core.schema | self.node.schema
        shown = [key for key in KEYWORD_CONTROLS if key in schema and key not in ("title", *_ROLES)]
        # Frameworks give every field a title that only restyles its name.
        if not as_text(schema.get("title")).isascii():
            shown.insert(0, "title")
        return [(key, _chip_text(schema, key)) for key in shown]

    @property
    def other_keywords(self) -> list[str]:
        written = self.core.schema | self.node.schema
        return [
            key for key in written if key not in KEYWORD_CONTROLS and key not in _SHOWN_ELSEWHERE
        ]

    def with_descendants(self) -> Iterator["SchemaRow"]:
        yield self
        for row in self.rows:
            yield from row.with_descendants()


def _is_a_row(node: Node) -> bool:
    if node.keyword in ("anyOf", "oneOf"):
        return not is_null(node.value)
    if node.keyword == "additionalProperties":
        return isinstance(node.value, dict)
    return node.is_field or (node.keyword in _ROLES and node.value is not False)


def _chip_text(schema: JsonObject, key: str) -> str:
    value = schema[key]
    items = as_list(value) if key in ("enum", "examples") else [value]
    text = " | ".join(
        item if isinstance(item, str) and item else inline(item) for item in items[:12]
    )
    return text if len(text) <= 60 else f"{text[:60]}…"


class SelectOption(NamedTuple):
    value: str
    # Either the studio's own wording, or text from the schema.
    label: Message | str
    is_selected: bool


class SchemaForm:
    def __init__(self, schema: JsonObject, pointer: str) -> None:
        root = Node(pointer, schema, schema)
        self.schema = schema
        self.root = SchemaRow(root)
        self.definitions = [
            SchemaRow(node) for node in children(root) if node.keyword in DEFINITIONS
        ]
        # What a field may refer to, and its name.
        self.targets = {
            ref_to(row.pointer.removeprefix(pointer)): row.node.name for row in self.definitions
        }
        self.all_rows = [
            r for top in (self.root, *self.definitions) for r in top.with_descendants()
        ]

    def type_options(self, row: SchemaRow) -> list[SelectOption]:
        kind = row.shape.kind
        options = [SelectOption(name, label, name == kind) for name, label in KIND_LABELS.items()]
        if kind == "ref":
            return [*options, SelectOption(kind, Message("Shared type"), True)]
        if self.targets and row.node.parent:
            options.append(SelectOption(next(iter(self.targets)), Message("Shared type"), False))
        if kind not in KIND_LABELS:
            options.append(SelectOption(kind, " | ".join(row.types), True))
        return options

    def target_options(self, row: SchemaRow) -> list[SelectOption]:
        """The shared types that a `$ref` may point at, and its own target if that is another."""
        ref = str(row.core.schema["$ref"])
        options = [
            SelectOption(target, name, target == ref) for target, name in self.targets.items()
        ]
        return options if ref in self.targets else [*options, SelectOption("ref", ref, True)]
