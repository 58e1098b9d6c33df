"""The one schema walker. It never follows `$ref`, so its work grows in step with the text."""

from collections.abc import Iterator
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter

from toolstudio.schema import pointers
from toolstudio.schema.json_values import Json, JsonObject, as_list, as_object
from toolstudio.schema.resolver import ref_pointer

DEFINITIONS = ("$defs", "definitions")
COMBINATORS = ("anyOf", "oneOf", "allOf")
# These describe the same value as the schema that holds them.
SAME_VALUE_KEYWORDS = frozenset({*COMBINATORS, "not", "if", "then", "else", "dependentSchemas"})

_HOLD_MAPS = frozenset({"properties", "patternProperties", "dependentSchemas", *DEFINITIONS})
_HOLD_SCHEMAS = (
    _HOLD_MAPS
    | SAME_VALUE_KEYWORDS
    | {"items", "prefixItems", "additionalItems", "unevaluatedItems", "contains"}
    | {"additionalProperties", "unevaluatedProperties", "propertyNames"}
)


@dataclass(slots=True, eq=False)
class Node:
    """One schema, and how it is reached: by `keyword` of `parent`, under `name` if a map."""

    pointer: str
    value: JsonObject | bool
    schema: JsonObject
    keyword: str = ""
    name: str = ""
    parent: "Node | None" = None
    depth: int = 1
    is_required: bool = False

    @property
    def is_field(self) -> bool:
        return self.keyword == "properties"

    def lineage(self) -> Iterator["Node"]:
        node: Node | None = self
        while node:
            yield node
            node = node.parent

    @property
    def label(self) -> str:
        """What a person calls this place, such as `address.city`."""
        above = self.parent.label if self.parent else ""
        return f"{above}.{self.name}" if above and self.name else above or self.name


def walk(root: Json, pointer: str = "") -> list[Node]:
    """Returns every schema in `root`, parents first, in the order written."""
    nodes: list[Node] = []
    pending = [Node(pointer, root, root)] if isinstance(root, dict) else []
    while pending:
        node = pending.pop()
        nodes.append(node)
        if not _HOLD_SCHEMAS.isdisjoint(node.schema):
            pending += reversed(children(node))
    return nodes


def children(node: Node) -> list[Node]:
    below = []
    for keyword, held in node.schema.items():
        if keyword not in _HOLD_SCHEMAS:
            continue
        required = required_names(node.schema) if keyword == "properties" else ()
        for pointer, name, value in _members(f"{node.pointer}/{keyword}", keyword, held):
            if isinstance(value, (dict, bool)):
                schema, depth = as_object(value), node.depth + 1
                below.append(
                    Node(pointer, value, schema, keyword, name, node, depth, name in required)
                )
    return below


def required_names(schema: JsonObject) -> set[str]:
    return {name for name in as_list(schema.get("required")) if isinstance(name, str)}


def _members(pointer: str, keyword: str, held: Json) -> list[tuple[str, str, Json]]:
    if keyword in _HOLD_MAPS:
        return [(pointers.child(pointer, key), key, v) for key, v in as_object(held).items()]
    if isinstance(held, list):
        return [(f"{pointer}/{index}", "", value) for index, value in enumerate(held)]
    return [(pointer, "", held)]


def same_value_nodes(node: Node) -> Iterator[Node]:
    """Yields `node`, and the schemas below it that constrain the same value."""
    yield node
    for child in children(node):
        if child.keyword in SAME_VALUE_KEYWORDS:
            yield from same_value_nodes(child)


def is_partial(node: Node) -> bool:
    """Whether other schemas may declare more fields of the object that `node` describes."""
    if not node.schema.keys().isdisjoint(("$ref", "patternProperties", "if", *COMBINATORS)):
        return True
    is_variant = node.keyword in ("anyOf", "oneOf") and "properties" in node.schema
    if is_variant and node.parent and "properties" not in node.parent.schema:
        return False
    return node.keyword in SAME_VALUE_KEYWORDS


def find_recursive_ref(nodes: list[Node]) -> Node | None:
    """Returns a `$ref` by which a type contains itself, given all the nodes of one schema."""
    refs = {node.pointer: node for node in nodes if "$ref" in node.schema}
    # A type can contain itself only by way of a `$ref` that is inside some `$ref`'s target.
    targets = {nodes[0].pointer + (ref_pointer(node.schema) or "") for node in refs.values()}
    if not any(step.pointer in targets for node in refs.values() for step in node.lineage()):
        return None
    graph: dict[str, list[str]] = {node.pointer: [] for node in nodes}
    for node in nodes:
        if node.parent and node.keyword not in DEFINITIONS:
            graph[node.parent.pointer].append(node.pointer)
    for pointer, node in refs.items():
        if (target := ref_pointer(node.schema)) is not None:
            graph[pointer].append(nodes[0].pointer + target)
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as cycle:
        return next(refs[pointer] for pointer in cycle.args[1] if pointer in refs)
    return None
