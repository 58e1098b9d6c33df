"""Chooses where one value's description, examples and bounds could be written."""

from dataclasses import dataclass, replace

import libcst as cst
from pydantic_core import SchemaError, SchemaValidator, core_schema

from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import ABSENT, Json, JsonObject
from toolstudio.source import docstrings
from toolstudio.source.annotations import ALL_BOUNDS, BOUNDS, FIELD_NAMES, TEXTS, Layer, TypeReading
from toolstudio.source.members import TypedPlace
from toolstudio.source.plan import EditPlan, EditSite, Stated

_NO_BOUND = Message("Pydantic may not take this `{key}` for the type here, so it was not written.")


@dataclass(frozen=True)
class KeywordSources:
    plan: EditPlan
    subject: str
    place: TypedPlace
    reading: TypeReading
    schema: JsonObject
    is_fastmcp: bool
    can_add_field: bool

    def want_texts(self, layers: list[Layer]) -> None:
        base = self.reading.base
        if isinstance(base.node, cst.ClassDef) and "$ref" not in self.schema:
            # FastMCP lists a class in place, with its docstring unless something overrides that.
            own = docstrings.docstring_part(base, docstrings.cleaned)
            layers = [*layers, {"description": own}.get]
        for keyword in TEXTS:
            self._want(layers, keyword, self.schema.get(keyword, ABSENT))

    def want_bounds(self, layers: list[Layer], json_type: str | None, schema: JsonObject) -> None:
        possible = BOUNDS.get(json_type or "", {})
        for keyword in ALL_BOUNDS:
            wanted = schema.get(keyword, ABSENT)
            if keyword in possible and (keyword != "pattern" or _is_usable_pattern(wanted)):
                self._want(layers, keyword, wanted)
            elif wanted is not ABSENT:
                stated = next((found for layer in layers if (found := layer(keyword))), None)
                if stated is None or stated.value != wanted:
                    message = _NO_BOUND.with_values({"key": keyword})
                    self.plan.leave(self.place.code, self.subject, message)

    def _want(self, layers: list[Layer], keyword: str, wanted: Json) -> None:
        found = [stated for layer in layers if (stated := layer(keyword))]
        stated = found[0] if found else Stated(self.place.code, ABSENT)
        name, own = FIELD_NAMES[keyword], self.place.own_field(self.reading)
        shared = [] if found or own else [each.site(name, wanted) for each in self.reading.fields]
        if wanted is ABSENT and len(found) > 1:
            # Taking one away would only bring out the next.
            stated = replace(stated, sites=lambda _: [])
        overriding = self._overriding(keyword, wanted) if wanted is not ABSENT or not found else []
        self.plan.want(self.subject, keyword, stated, wanted, [*shared, *overriding])

    def _overriding(self, keyword: str, wanted: Json) -> list[EditSite]:
        """Returns the place, where the value is declared, that has the last word."""
        name, reading = FIELD_NAMES[keyword], self.reading
        if any(extra(keyword) for extra in reading.extras):
            return []
        if own := self.place.own_field(reading):
            return [own.site(name, wanted)]
        if not self.can_add_field or (reading.default_field and reading.default_field.get(name)):
            return []
        kept: JsonObject = {}
        if self.place.annotation is None and not self.is_fastmcp:
            # The official SDK lists a parameter without a type as a string, yet takes any value.
            kept["json_schema_extra"] = {"type": "string"}
        if reading.lone_text and "description" in self.schema:
            kept["description"] = self.schema["description"]
        return [self.place.new_field_site(reading, name, wanted, kept)]


def _is_usable_pattern(pattern: Json) -> bool:
    """A pattern that Pydantic refuses, such as one that looks ahead, would stop the server."""
    try:
        SchemaValidator(core_schema.str_schema(pattern=None if pattern is ABSENT else pattern))
    except (SchemaError, UnicodeError):
        return False
    return True
