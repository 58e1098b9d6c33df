"""Walks a designed schema beside the Python types that make it, and asks for what differs."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

import libcst as cst

from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import ABSENT, Json, JsonObject, as_list, as_object
from toolstudio.schema.resolver import follow_refs, ref_target
from toolstudio.source import docstrings
from toolstudio.source.annotations import (
    Layer,
    TypeReading,
    read_type,
)
from toolstudio.source.files import Code
from toolstudio.source.keywords import KeywordSources
from toolstudio.source.matching import CHANGES_CALLS, match_arguments
from toolstudio.source.members import TypedPlace, class_fields, parameters
from toolstudio.source.names import follow, library_bases
from toolstudio.source.plan import EditPlan, Stated
from toolstudio.source.values import Computed, evaluate

_NOT_GIVEN = Message("Its fields are not defined in the given paths, so they were not compared.")


@dataclass
class SchemaWalk:
    plan: EditPlan
    root: JsonObject
    is_fastmcp: bool
    can_add_field: bool = True
    # A type can contain itself.
    _seen: set[tuple[cst.CSTNode, int]] = field(default_factory=set)

    def function(
        self,
        subject: str,
        function: Code,
        old_names: Mapping[str, str],
        hidden: Collection[str],
        read_docstring: docstrings.DocstringReader,
    ) -> None:
        """`hidden` are the parameters that the design rightly lacks."""
        found = {name: each for name, each in parameters(function) if name not in hidden}
        described = {n: docstrings.docstring_part(function, read_docstring, n) for n in found}
        self._members(subject, function, self.root, found, old_names, described)

    def model(
        self, subject: str, model: Code, schema: JsonObject, old_names: Mapping[str, str]
    ) -> None:
        if self._is_new(model, schema.get("properties")):
            self._members(subject, model, schema, dict(class_fields(model)), old_names, {})

    def class_text(self, subject: str, owner: Code, schema: JsonObject) -> None:
        stated = docstrings.docstring_part(owner, docstrings.cleaned) or Stated(owner, ABSENT)
        self.plan.want(subject, "description", stated, schema.get("description", ABSENT))

    def value(
        self, subject: str, place: TypedPlace, schema: JsonObject, described: Stated | None = None
    ) -> None:
        """`described` is what a docstring says of it, which any other description overrides."""
        reading = self._read(place)
        outer = KeywordSources(
            self.plan, subject, place, reading, schema, self.is_fastmcp, self.can_add_field
        )
        layers: list[Layer] = [*reading.layers, {"description": described}.get]
        options = reading.options
        branches = [each for each in _branches(schema) if each.get("type") != "null"]
        inner, text_layers = outer, layers
        if len(options) == 1:
            place = TypedPlace(options[0])
            inner = replace(outer, place=place, reading=self._read(place))
            layers = [*layers, *inner.reading.layers]
            if len(branches) == 1:
                inner = replace(inner, schema=branches[0])
                inner.want_texts(inner.reading.layers)
            else:
                text_layers = layers
        elif len(options) == len(branches):
            for option, branch in zip(options, branches, strict=True):
                self.value(subject, TypedPlace(option), branch)
        outer.want_texts(text_layers)
        # Of an optional value, Pydantic lists the bounds inside `anyOf`, wherever they stand.
        outer.want_bounds(layers, inner.reading.json_type, inner.schema | schema)
        self._contents(subject, place, inner.reading, layers, inner.schema)

    def _members(
        self,
        subject: str,
        owner: Code,
        schema: JsonObject,
        places: dict[str, TypedPlace],
        old_names: Mapping[str, str],
        described: Mapping[str, Stated | None],
    ) -> None:
        designed = as_object(schema.get("properties"))
        readings = {name: self._read(place) for name, place in places.items()}
        names = {
            _listed_name(name, reading): name
            for name, reading in readings.items()
            if name in designed or not _is_injected(reading)
        }
        found = {listed: places[name].code for listed, name in names.items()}
        pairs = match_arguments(self.plan, subject, owner, designed, old_names, found)
        for listed, own in pairs.items():
            name, label, wanted = names[own], f"{subject}.{listed}", as_object(designed[listed])
            is_required = listed in as_list(schema.get("required"))
            if keyword := _other_default(places[name], readings[name], wanted, is_required):
                self._leave_change(label, places[name], keyword)
            self.value(label, places[name], wanted, described.get(name))

    def _contents(
        self,
        subject: str,
        place: TypedPlace,
        reading: TypeReading,
        layers: list[Layer],
        listed: JsonObject,
    ) -> None:
        schema, base = follow_refs(self.root, listed), reading.base

        def is_overridden(keyword: str) -> bool:
            return any(layer(keyword) for layer in layers)

        if _other_type(reading, schema) and not is_overridden("type"):
            self._leave_change(subject, place, "type")
        elif _other_choices(reading, schema) and not is_overridden("enum"):
            self._leave_change(subject, place, "enum")
        if isinstance(base.node, cst.ClassDef):
            if "$ref" in listed:
                self.class_text(subject, base, as_object(ref_target(self.root, listed)))
            if "properties" in schema:
                self.model(subject, base, schema, {})
        elif schema.get("properties") and not is_overridden("properties"):
            self.plan.leave(place.code, subject, _NOT_GIVEN)
        elif reading.json_type in ("array", "object") and reading.arguments:
            inner = schema.get("items" if reading.json_type == "array" else "additionalProperties")
            if isinstance(inner, dict) and self._is_new(reading.arguments[-1], inner):
                self.value(f"{subject}[]", TypedPlace(reading.arguments[-1]), inner)

    def _read(self, place: TypedPlace) -> TypeReading:
        is_parameter = isinstance(place.code.node, cst.Param)
        code = place.annotation or place.code
        return read_type(code, self.is_fastmcp and is_parameter, place.default)

    def _is_new(self, code: Code, schema: Json) -> bool:
        is_new = (code.node, id(schema)) not in self._seen
        self._seen.add((code.node, id(schema)))
        return is_new

    def _leave_change(self, subject: str, place: TypedPlace, keyword: str) -> None:
        self.plan.leave(place.code, subject, CHANGES_CALLS.with_values({"key": keyword}))


def has_quoted_types_and_context(function: Code) -> bool:
    """FastMCP 2.14 fails to start if the annotations of such a function name any import."""
    typed = [(each.annotation, each.default) for _, each in parameters(function) if each.annotation]
    is_quoted = b"from __future__ import annotations" in function.file.data or any(
        isinstance(annotation.node, cst.SimpleString) for annotation, _ in typed
    )
    return is_quoted and any(_is_injected(read_type(code, False, given)) for code, given in typed)


def _is_injected(reading: TypeReading) -> bool:
    for each in [reading, *(read_type(option, False) for option in reading.options)]:
        node = each.base.node
        head = follow(each.base.at(node.value)) if type(node) is cst.Subscript else each.base
        if each.is_injected or any(name.endswith("Context") for name in library_bases(head)):
            return True
    return False


def _other_default(
    place: TypedPlace, reading: TypeReading, schema: JsonObject, is_required: bool
) -> str | None:
    """Returns `required` or `default` if that is known to differ."""
    if not (place.is_in_model or isinstance(place.code.node, cst.Param)):
        return None
    given = [each.get("default") or each.get("default_factory") for each in reading.fields]
    given += [] if reading.default_field else [place.default]
    default = next((each for each in given if each and type(each.node) is not cst.Ellipsis), None)
    if default is None:
        return None if is_required else "required"
    if isinstance(value := evaluate(default), Computed):
        return None
    return (
        "required" if is_required else "default" if schema.get("default", value) != value else None
    )


def _listed_name(name: str, reading: TypeReading) -> str:
    given = [each.get("validation_alias") or each.get("alias") for each in reading.fields]
    aliases = [evaluate(each) for each in given if each]
    return aliases[0] if aliases and isinstance(aliases[0], str) else name


def _branches(schema: JsonObject) -> list[JsonObject]:
    return [as_object(each) for each in as_list(schema.get("anyOf") or schema.get("oneOf"))]


def _other_type(reading: TypeReading, schema: JsonObject) -> bool:
    own = reading.json_type
    designed = schema.get("type", own)
    return own is not None and own != designed and own not in as_list(designed)


def _other_choices(reading: TypeReading, schema: JsonObject) -> bool:
    designed = [schema["const"]] if "const" in schema else as_list(schema.get("enum"))
    if (choices := reading.choices) is None:
        return bool(designed and reading.json_type)
    if any(isinstance(each, Computed) for each in choices):
        return False
    return any((each in designed) != (each in choices) for each in [*choices, *designed])
