"""The arguments of a function and the fields of a class, and how one gets a `Field(…)`."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import libcst as cst

from toolstudio.schema.json_values import Json, JsonObject
from toolstudio.source.annotations import TypeReading
from toolstudio.source.brackets import Brackets, parameters_of
from toolstudio.source.entries import Entries, keyword, style_at
from toolstudio.source.files import Code
from toolstudio.source.imports import name_for
from toolstudio.source.names import library_bases, library_name, lineage, statements
from toolstudio.source.plan import EditSite


@dataclass(frozen=True)
class TypedPlace:
    """Where a type is written. `declaration` is a parameter or a field, unless it is nested."""

    annotation: Code | None
    declaration: Code | None = None
    default: Code | None = None
    # In a Pydantic model, people write `= Field(…)`. In a function it would break direct calls.
    is_in_model: bool = False

    @property
    def code(self) -> Code:
        code = self.declaration or self.annotation
        assert code
        return code

    def own_field(self, reading: TypeReading) -> Entries | None:
        """Returns the `Field(…)` that is written here and overrides any other."""
        first = next(iter(reading.fields), None)
        return first if first and first.code.via == self.code.via else None

    def new_field_site(
        self, reading: TypeReading, name: str, value: Json, kept: JsonObject
    ) -> EditSite:
        """`kept` are the keywords for what the SDK lists only while there is no `Field(…)`."""

        def write() -> None:
            style = style_at(self._target if self.annotation else self.code)
            given = [keyword(key, style.literal(each)) for key, each in kept.items()]
            field = cst.Call(name_for(self.code, "pydantic", "Field"), given)

            def fill(call: Any) -> Any:
                return Entries(self.code).with_entry(call, name, style.literal(value))

            if not self.annotation:
                self._annotate(field)
                self.code.change(name, lambda old: _in_parameter(old, fill))
            elif self.is_in_model and not reading.default_field:
                self.code.change("field", lambda old: _with_field_default(old, field))
                self.code.change(name, lambda old: old.with_changes(value=fill(old.value)))
            else:
                self._add_to_annotation(reading, field)
                self._target.wrap(name, lambda old: _in_last_item(old, fill))

        return EditSite(self.code, f"new {name}", write)

    @property
    def _target(self) -> Code:
        assert self.annotation
        return self.annotation.at(self.annotation.file.unquoted(self.annotation.node))

    def _annotate(self, field: cst.Call) -> None:
        anything = name_for(self.code, "typing", "Any")
        annotation = cst.Annotation(_annotated(self.code, anything, field))
        spaced = cst.MaybeSentinel.DEFAULT
        self.code.change("field", lambda old: old.with_changes(annotation=annotation, equal=spaced))

    def _add_to_annotation(self, reading: TypeReading, field: cst.Call) -> None:
        target = self._target
        is_subscript = isinstance(target.node, cst.Subscript)
        if not (is_subscript and library_name(target.at(target.node.value)) == "typing.Annotated"):
            wrapper = _annotated(target, cst.Name("_"), field)
            target.wrap("field", lambda old: _with_item(wrapper, 0, old))
        elif reading.lone_text and reading.lone_text.node is target.node.slice[-1].slice.value:
            target.wrap("field", lambda old: _in_last_item(old, partial(_described, field)))
        else:
            target.wrap("field", lambda old: _with_another_item(old, field))


def parameters(function: Code) -> Iterator[tuple[str, TypedPlace]]:
    found = [each for each in parameters_of(function.node) if isinstance(each, cst.Param)]
    for index, each in enumerate(found):
        if each.star not in ("*", "**") and (index or each.name.value not in ("self", "cls")):
            annotation = function.at(each.annotation.annotation) if each.annotation else None
            default = function.at(each.default) if each.default else None
            yield each.name.value, TypedPlace(annotation, function.at(each), default)


def class_fields(model: Code) -> Iterator[tuple[str, TypedPlace]]:
    """Yields those of its bases first, so that a later one of the same name overrides them."""
    is_model = "pydantic.BaseModel" in library_bases(model)
    for owner in reversed([each for each in lineage(model) if isinstance(each.node, cst.ClassDef)]):
        for each in statements(owner):
            if not (isinstance(each, cst.AnnAssign) and isinstance(each.target, cst.Name)):
                continue
            name, annotation = each.target.value, owner.at(each.annotation.annotation)
            is_data = TypeReading(annotation).name != "ClassVar" and name != "model_config"
            if is_data and not name.startswith("_"):
                default = owner.at(each.value) if each.value else None
                yield name, TypedPlace(annotation, owner.at(each), default, is_model)


def _annotated(code: Code, *items: cst.BaseExpression) -> cst.Subscript:
    elements = [cst.SubscriptElement(cst.Index(item)) for item in items]
    return cst.Subscript(name_for(code, "typing", "Annotated"), elements)


def _described(field: cst.Call, text: cst.BaseExpression) -> cst.Call:
    return field.with_changes(args=[keyword("description", text)])


def _with_item(annotated: Any, index: int, value: cst.CSTNode) -> Any:
    items = list(annotated.slice)
    items[index] = items[index].with_changes(slice=cst.Index(value))  # type: ignore[arg-type]
    return annotated.with_changes(slice=items)


def _with_another_item(annotated: Any, value: cst.BaseExpression) -> Any:
    brackets = Brackets.of(annotated)
    brackets.append(cst.SubscriptElement(cst.Index(value)))
    return brackets.packed()


def _in_last_item(annotated: Any, change: Any) -> Any:
    return _with_item(annotated, -1, change(annotated.slice[-1].slice.value))


def _in_parameter(parameter: Any, change: Any) -> Any:
    annotated = _in_last_item(parameter.annotation.annotation, change)
    return parameter.with_changes(annotation=cst.Annotation(annotated))


def _with_field_default(assignment: Any, field: cst.Call) -> Any:
    given = [keyword("default", assignment.value)] if assignment.value else []
    return assignment.with_changes(value=field.with_changes(args=given))
