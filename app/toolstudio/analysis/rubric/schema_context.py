"""A tool's input or output schema as the rules see it: walked once, with its fields listed."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from toolstudio.analysis.response_size import LARGEST_USEFUL_BOUNDS
from toolstudio.analysis.text import names
from toolstudio.analysis.text.words import nfc
from toolstudio.design import validity
from toolstudio.schema.json_values import Json, JsonObject, as_list, as_object, as_text, compact
from toolstudio.schema.resolver import ref_pointer
from toolstudio.schema.shape import flatten, shape_of, type_of, types
from toolstudio.schema.validation import UncheckableSchema, Validator
from toolstudio.schema.walk import DEFINITIONS, SAME_VALUE_KEYWORDS, Node, walk

_CONDITIONS = frozenset({"not", "if", "then", "else", "dependentSchemas"})
_LONGEST_SHARED_DESCRIPTION = 500
_ANNOTATIONS = frozenset({"description", "title", "default", "examples"})
_MOST_CHECKED_VALUES, _LONGEST_CHECKED_VALUE = 500, 2_000
_MOST_ROWS = 10_000
_LIMIT = re.compile(
    r"limit|top_?[kn]|(?:(?:\w+_)?per_page|page_size)|max_(?:results?|items|rows|count|records|hits)"
    r"|num_(?:results|of_rows|rows)|(?:row|result)_limit|(?:result|item)_count|n_results"
)


@dataclass(slots=True)
class Field:
    node: Node
    # The name in lower snake case, so that rules need know only one spelling.
    key: str
    flat: JsonObject
    kind: str
    description: str

    @property
    def pointer(self) -> str:
        return self.node.pointer

    @property
    def is_top_level(self) -> bool:
        return self.node.depth == 2

    @property
    def choices(self) -> list[Json]:
        return as_list(self.flat.get("enum"))

    @property
    def has_choices(self) -> bool:
        return "enum" in self.flat or "const" in self.flat

    @property
    def is_free_text(self) -> bool:
        return self.kind == "string" and not self.has_choices and "pattern" not in self.flat

    def is_capped(self, keyword: str) -> bool:
        """Whether `maximum`, `maxItems` or `maxLength` is set, and low enough to limit anything."""
        value = self.flat.get(keyword, self.flat.get("exclusiveMaximum"))
        most = _MOST_ROWS if self.is_limit else LARGEST_USEFUL_BOUNDS[keyword]
        return self.has_choices or (isinstance(value, int | float) and value <= most)

    @property
    def is_limit(self) -> bool:
        return self.kind in ("integer", "number") and bool(_LIMIT.fullmatch(self.key))


class SchemaContext:
    """The input or the output schema."""

    def __init__(self, schema: Json, pointer: str) -> None:
        self.pointer = pointer
        self.schema = as_object(schema)
        self.nodes = walk(schema, pointer)
        # Some generators attach all of an API's types to each tool. No call can hold those.
        self.used_nodes = _used(self.nodes)
        self.fields = [self._field(node) for node in self.used_nodes if _declares_field(node)]
        # Each field's part of a rule's weight, so that one of twenty matters less than one of two.
        self.share = 1 / max(len(self.fields), 1)
        self._checks_left = _MOST_CHECKED_VALUES

    def _field(self, node: Node) -> Field:
        flat = flatten(self.schema, node.schema)
        # Thousands of fields may share one description through `$ref`.
        longest = None if "description" in node.schema else _LONGEST_SHARED_DESCRIPTION
        description = nfc(as_text(flat.get("description"))[:longest]).strip()
        return Field(node, names.snake_case(node.name), flat, shape_of(flat).kind, description)

    def using(self, keyword: str) -> list[Node]:
        return [node for node in self.nodes if keyword in node.schema]

    def of_type(self, name: str) -> list[Node]:
        return [node for node in self.nodes if name in types(node.schema)]

    @cached_property
    def keys(self) -> frozenset[str]:
        return frozenset(field.key for field in self.fields)

    def refuses(self, node: Node, value: Json) -> bool:
        """Whether a default or an example certainly fails its own schema."""
        if _plainly_accepts(node.schema, value):
            return False
        if self.faults or not self._checks_left or len(compact(value)) > _LONGEST_CHECKED_VALUE:
            return False
        self._checks_left -= 1
        try:
            return not self._checker.accepts(value, node.schema)
        except UncheckableSchema:
            self._checks_left = 0
            return False

    @cached_property
    def _checker(self) -> Validator:
        return Validator(self.schema)

    @cached_property
    def faults(self) -> list[validity.Fault]:
        return validity.schema_faults(self.schema, self.pointer) if self.schema else []


def _used(nodes: list[Node]) -> list[Node]:
    """Leaves out the root's definitions to which no chain of `$ref` leads."""
    if not nodes or nodes[0].schema.keys().isdisjoint(DEFINITIONS):
        return nodes
    start = len(nodes[0].pointer)
    owners = [_definition_at(node.pointer[start:]) for node in nodes]
    targets = defaultdict(set)
    for owner, node in zip(owners, nodes, strict=True):
        if (target := ref_pointer(node.schema)) is not None:
            targets[owner].add(_definition_at(target))
        elif "$ref" in node.schema or "$dynamicRef" in node.schema:
            # A reference by anchor or by id could lead to any of them.
            return nodes
    used, pending = {""}, [""]
    while pending:
        found = targets[pending.pop()] - used
        used |= found
        pending += found
    return [node for owner, node in zip(owners, nodes, strict=True) if owner in used]


def _definition_at(pointer: str) -> str:
    """Returns the root's definition that a place lies in, or "" for a place outside them all."""
    steps = pointer.split("/", 3)[1:3]
    return "/".join(steps) if steps and steps[0] in DEFINITIONS else ""


def _plainly_accepts(schema: JsonObject, value: Json) -> bool:
    """Most defaults stand beside a bare type, or a choice of them, and need no validator."""
    keywords = schema.keys() - _ANNOTATIONS
    if keywords == {"anyOf"}:
        return any(_plainly_accepts(as_object(part), value) for part in as_list(schema["anyOf"]))
    return keywords == {"type"} and type_of(value) in types(schema)


def _declares_field(node: Node) -> bool:
    """False for a property that only adds a condition to a field declared further up."""
    if node.keyword != "properties" or node.value is False:
        return False
    holder = node.parent
    while holder and holder.parent and holder.keyword in SAME_VALUE_KEYWORDS:
        declared = as_object(holder.parent.schema.get("properties"))
        if holder.keyword in _CONDITIONS or node.name in declared:
            return False
        holder = holder.parent
    return True
