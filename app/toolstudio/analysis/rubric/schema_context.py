"""A tool's input or output schema as the rules see it: walked once, with its fields listed."""

import re
from collections import defaultdict
from collections.abc import Set
from functools import cached_property

from toolstudio.analysis.response_size import LARGEST_USEFUL_BOUNDS
from toolstudio.analysis.text import names
from toolstudio.analysis.text.words import nfc
from toolstudio.design import validity
from toolstudio.schema.json_values import Json, JsonObject, as_list, as_object, as_text, compact
from toolstudio.schema.plain_values import plainly_fits
from toolstudio.schema.resolver import ref_pointer
from toolstudio.schema.shape import flatten, kind_of
from toolstudio.schema.validation import UncheckableSchema, Validator
from toolstudio.schema.walk import DEFINITIONS, SAME_VALUE_KEYWORDS, Node, walk

_CONDITIONS = frozenset({"not", "if", "then", "else", "dependentSchemas"})
_LONGEST_SHARED_DESCRIPTION = 500
_MOST_CHECKED_VALUES, _LONGEST_CHECKED_VALUE = 500, 2_000
_MOST_ROWS = 10_000
_LIMIT = re.compile(
    r"limit|top_?[kn]|(?:(?:\w+_)?per_page|page_size)|max_(?:results?|items|rows|count|records|hits)"
    r"|num_(?:results|of_rows|rows)|(?:row|result)_limit|(?:result|item)_count|n_results"
)


class Field:
    """All of this is worked out at once, because dozens of rules ask it of every field."""

    def __init__(self, root: JsonObject, node: Node) -> None:
        self.node, self.pointer = node, node.pointer
        self.is_top_level = node.depth == 2
        # The name in lower snake case, so that rules need know only one spelling.
        self.key = names.snake_case(node.name)
        self.flat = flat = flatten(root, node.schema)
        self.kind = kind_of(flat)
        # Thousands of fields may share one description through `$ref`.
        longest = None if "description" in node.schema else _LONGEST_SHARED_DESCRIPTION
        self.description = nfc(as_text(flat.get("description"))[:longest]).strip()
        self.has_choices = "enum" in flat or "const" in flat
        self.is_free_text = self.kind == "string" and not self.has_choices and "pattern" not in flat
        self.is_number = self.kind in ("integer", "number")
        self.is_limit = self.is_number and bool(_LIMIT.fullmatch(self.key))

    @property
    def choices(self) -> list[Json]:
        return as_list(self.flat.get("enum"))

    def is_capped(self, keyword: str) -> bool:
        """Whether `maximum`, `maxItems` or `maxLength` is set, and low enough to limit anything."""
        value = self.flat.get(keyword, self.flat.get("exclusiveMaximum"))
        most = _MOST_ROWS if self.is_limit else LARGEST_USEFUL_BOUNDS[keyword]
        return self.has_choices or (isinstance(value, int | float) and value <= most)


class SchemaContext:
    """The input or the output schema."""

    def __init__(self, schema: Json, pointer: str) -> None:
        self.pointer = pointer
        self.schema = as_object(schema)
        self.nodes = walk(schema, pointer)
        # Some generators attach all of an API's types to each tool. No call can hold those.
        self.used_nodes = _used(self.nodes)
        self.fields = [
            Field(self.schema, node) for node in self.used_nodes if _declares_field(node)
        ]
        self.top_fields = [field for field in self.fields if field.is_top_level]
        self.numbers = [field for field in self.fields if field.is_number]
        self.limits = [field for field in self.numbers if field.is_limit]
        self.keys = frozenset([field.key for field in self.fields])
        # Every keyword that it has anywhere, by which many rules see that they do not apply.
        self.keywords: set[str] = set().union(*[node.schema for node in self.nodes])
        self.faults = validity.walked_schema_faults(self.nodes) if self.schema else []
        # Each field's part of a rule's weight, so that one of twenty matters less than one of two.
        self.share = 1 / max(len(self.fields), 1)
        self._checks_left = _MOST_CHECKED_VALUES

    def using(self, keyword: str) -> list[Node]:
        if keyword not in self.keywords:
            return []
        return [node for node in self.nodes if keyword in node.schema]

    def using_any(self, keywords: Set[str]) -> list[Node]:
        if self.keywords.isdisjoint(keywords):
            return []
        return [node for node in self.nodes if not keywords.isdisjoint(node.schema)]

    def of_type(self, name: str) -> list[Node]:
        return [
            node
            for node in self.nodes
            if (declared := node.schema.get("type")) == name
            or (isinstance(declared, list) and name in declared)
        ]

    def refuses(self, node: Node, value: Json) -> bool:
        """Whether a default or an example certainly fails its own schema."""
        if (fits := plainly_fits(node.schema, value)) is True:
            return False
        if self.faults or not self._checks_left or len(compact(value)) > _LONGEST_CHECKED_VALUE:
            return False
        self._checks_left -= 1
        if fits is False:
            return True
        try:
            return not self._checker.accepts(value, node.schema)
        except UncheckableSchema:
            self._checks_left = 0
            return False

    @cached_property
    def _checker(self) -> Validator:
        return Validator(self.schema)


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
