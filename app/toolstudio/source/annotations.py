"""Reads a type annotation: what kind of value it takes, and what Pydantic would say about it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

import libcst as cst

from toolstudio.schema.json_values import ABSENT, Json, JsonObject
from toolstudio.source.entries import Entries, literal_sites
from toolstudio.source.files import Code
from toolstudio.source.names import called_name, follow, library_bases, library_name, statements
from toolstudio.source.plan import Stated
from toolstudio.source.values import Computed, evaluate, is_literal

# One source of a schema's keywords, such as a `Field(…)`. Given a keyword, says what it has for it.
Layer = Callable[[str], Stated | None]

TEXTS = ("description", "examples")
_NUMBER_BOUNDS = {
    "minimum": "ge",
    "exclusiveMinimum": "gt",
    "maximum": "le",
    "exclusiveMaximum": "lt",
    "multipleOf": "multiple_of",
}
# The bounds that Pydantic holds for each type, with their names in `Field`.
BOUNDS = {
    "integer": _NUMBER_BOUNDS,
    "number": _NUMBER_BOUNDS,
    "string": {"minLength": "min_length", "maxLength": "max_length", "pattern": "pattern"},
    "array": {"minItems": "min_length", "maxItems": "max_length"},
    "object": {"minProperties": "min_length", "maxProperties": "max_length"},
}
ALL_BOUNDS = {keyword: name for bounds in BOUNDS.values() for keyword, name in bounds.items()}
FIELD_NAMES = {text: text for text in TEXTS} | ALL_BOUNDS

_TYPE_NAMES = {
    "integer": "int StrictInt PositiveInt NonNegativeInt conint",
    "number": "float StrictFloat PositiveFloat NonNegativeFloat confloat",
    "string": "str StrictStr constr",
    "boolean": "bool StrictBool",
    "array": "list List set Set frozenset Sequence conlist",
    "object": "dict Dict Mapping",
}
_JSON_TYPES = {name: kind for kind, names in _TYPE_NAMES.items() for name in names.split()}
_IMPLIED: dict[str, JsonObject] = {
    **{f"Positive{kind}": {"exclusiveMinimum": 0} for kind in ("Int", "Float")},
    **{f"NonNegative{kind}": {"minimum": 0} for kind in ("Int", "Float")},
    **{name: {"minLength": 1} for name in ("AnyUrl", "AnyHttpUrl")},
    "HttpUrl": {"minLength": 1, "maxLength": 2083},
}
# The calls that hold bounds, with the names of their positional arguments.
_CONSTRAINTS = {
    **dict.fromkeys(("StringConstraints", "Interval", "conint", "confloat", "constr"), ()),
    **{name: (name.lower(),) for name in ("Ge", "Gt", "Le", "Lt")},
    "MultipleOf": ("multiple_of",),
    "MinLen": ("min_length",),
    "MaxLen": ("max_length",),
    "Len": ("min_length", "max_length"),
    "conlist": ("item_type",),
}
_KNOWN_LIBRARIES = ("builtins.", "typing.", "collections.", "pydantic.", "annotated_types.")
_WRAPPERS = ("typing.Annotated", "typing.Required", "typing.NotRequired", "typing.ReadOnly")
_MOST_ALIASES = 12


@dataclass
class TypeReading:
    """An annotation with its aliases, quotes and `Annotated` taken off, down to `base`."""

    base: Code
    # These two are in order of precedence: the outermost and the last comes first.
    layers: list[Layer] = field(default_factory=list)
    fields: list[Entries] = field(default_factory=list)
    # Those of the layers that come from `json_schema_extra`, which nothing overrides.
    extras: list[Layer] = field(default_factory=list)
    # The `Field(…)` that stands in place of a default.
    default_field: Entries | None = None
    # The text of `Annotated[int, "text"]`, which FastMCP reads only while it stands alone.
    lone_text: Code | None = None
    # Whether it has something that the SDK fills in, rather than the caller.
    is_injected: bool = False

    @property
    def name(self) -> str:
        """The last part of a library's name for the type, such as `list`."""
        node = self.base.node
        head = node.value if isinstance(node, cst.Subscript) else getattr(node, "func", node)
        name = library_name(self.base.at(head))
        return name.rpartition(".")[2] if name.startswith(_KNOWN_LIBRARIES) else ""

    @property
    def json_type(self) -> str | None:
        return _JSON_TYPES.get(self.name)

    @property
    def arguments(self) -> list[Code]:
        if self.name == "conlist":
            return [self.base.at(each.value) for each in self.base.node.args[:1]]
        return _subscripts(self.base)

    @property
    def options(self) -> list[Code]:
        """The members of a union, without None. Any other type has none."""
        node = self.base.node
        if isinstance(node, cst.BinaryOperation):
            found = [self.base.at(node.left), self.base.at(node.right)]
        else:
            found = self.arguments if self.name in ("Optional", "Union") else []
        members = []
        for each in found:
            is_inline = isinstance(each.node, cst.BinaryOperation)
            members += TypeReading(each).options if is_inline else [each]
        return [each for each in members if getattr(each.node, "value", "") != "None"]

    @property
    def choices(self) -> list[Json] | None:
        """The values of a `Literal` or an enum."""
        if self.name == "Literal":
            return [evaluate(each) for each in self.arguments]
        is_class = isinstance(self.base.node, cst.ClassDef)
        if not (is_class and any(base.startswith("enum.") for base in library_bases(self.base))):
            return None
        members = [each for each in statements(self.base) if isinstance(each, cst.Assign)]
        return [evaluate(self.base.at(each.value)) for each in members]

    def add(self, metadata: Code) -> None:
        """Takes in an item of `Annotated`, or a default, after those that override it."""
        found = follow(metadata)
        name = called_name(found) or library_name(found)
        if name == "pydantic.Field":
            self.fields.append(entries := Entries(found, ("default",)))
            if extra := entries.get("json_schema_extra"):
                keywords = Entries.of_dictionary(extra)
                layer = partial(_entry, keywords, {}) if keywords else partial(_unknown, extra)
                self.extras.append(layer)
            self.layers.append(partial(_entry, entries, FIELD_NAMES))
        elif name.startswith(_KNOWN_LIBRARIES):
            if (positions := _CONSTRAINTS.get(name.rpartition(".")[2])) is not None:
                self.layers.append(partial(_entry, Entries(found, positions), FIELD_NAMES))
        elif name.startswith(("mcp.", "fastmcp.", "docket.")):
            self.is_injected = True
        elif _may_be_field(found):
            self.layers.append(partial(_unknown, metadata))


def read_type(code: Code, reads_lone_text: bool, default: Code | None = None) -> TypeReading:
    reading = TypeReading(code)
    if default and isinstance(follow(default).node, cst.Call) and _is_declaration(follow(default)):
        reading.add(default)
        reading.default_field = next(iter(reading.fields), None)
    metadata: list[Code] = []
    for _ in range(_MOST_ALIASES):
        code = follow(code.at(code.file.unquoted(code.node)))
        inner = _subscripts(code)
        if inner and library_name(code.at(code.node.value)) in _WRAPPERS:
            code = inner[0]
            metadata += reversed(inner[1:])
        elif code.file.unquoted(code.node) is code.node:
            break
    reading.base = code
    for each in metadata:
        reading.add(each)
    if reads_lone_text and len(metadata) == 1 and _is_text(metadata[0]):
        reading.lone_text = text = metadata[0]
        stated = Stated(text, evaluate(text), partial(literal_sites, text), is_literal(text))
        reading.layers.append({"description": stated}.get)
    if isinstance(code.node, cst.Call):
        reading.add(code)
    elif library_name(code).startswith("."):
        # It comes from a module of the user's that is not among the given paths.
        reading.layers.append(partial(_unknown, code))
    implied = _IMPLIED.get(reading.name, {})
    reading.layers.append({key: Stated(code, value) for key, value in implied.items()}.get)
    reading.layers[:0] = reading.extras
    return reading


def _is_declaration(call: Code) -> bool:
    """Whether a default that is a call may be more than a value."""
    is_helper = isinstance(follow(call.at(call.node.func)).node, cst.FunctionDef)
    libraries = ("pydantic.", "mcp.", "fastmcp.", "docket.", ".")
    return called_name(call).startswith(libraries) or (is_helper and _may_be_field(call))


def _may_be_field(code: Code) -> bool:
    if not isinstance(code.node, cst.Call):
        return isinstance(code.node, cst.Name | cst.Attribute)
    helper = follow(code.at(code.node.func))
    is_own = isinstance(helper.node, cst.FunctionDef)
    return not is_own or "Field" in helper.file.tree.code_for_node(helper.node)


def _is_text(code: Code) -> bool:
    value = evaluate(code)
    return isinstance(value, str) or (isinstance(value, Computed) and any(value.parts))


def _subscripts(code: Code) -> list[Code]:
    slices = [each.slice for each in code.node.slice] if type(code.node) is cst.Subscript else []
    return [code.at(each.value) for each in slices if isinstance(each, cst.Index)]


def _entry(entries: Entries, names: dict[str, str], keyword: str) -> Stated | None:
    stated = entries.stated(names.get(keyword, keyword))
    return None if stated.value is ABSENT else stated


def _unknown(code: Code, _keyword: str) -> Stated:
    return Stated(code, Computed(), is_literal=False)
