"""Tells at a glance whether a value fits its schema, as it can for most defaults and examples.

The validator takes long to start, so it is asked only about the rest.
"""

from toolstudio.schema.json_values import Json, JsonObject, as_list, as_object
from toolstudio.schema.shape import type_of, types

_ANNOTATIONS = frozenset({"description", "title", "default", "examples"})
_NUMBERS = frozenset({"integer", "number"})


def plainly_fits(schema: JsonObject, value: Json) -> bool | None:
    """Returns None where it takes the validator to tell."""
    keywords = schema.keys() - _ANNOTATIONS
    if keywords == {"anyOf"}:
        fits = [plainly_fits(as_object(part), value) for part in as_list(schema["anyOf"])]
        return True if True in fits else None if None in fits else False
    # Older drafts ignore all that stands beside a `$ref`.
    if "type" not in keywords or "$ref" in keywords:
        return None
    kind, declared = type_of(value), types(schema)
    if kind not in declared and not (kind == "integer" and "number" in declared):
        # Drafts differ on whether `3.0` is an integer.
        return None if kind == "number" else False
    if keywords == {"type", "enum"} and kind == "string":
        return value in as_list(schema["enum"])
    if keywords <= {"type", "minimum", "maximum"} and kind in _NUMBERS:
        least, most = schema.get("minimum", value), schema.get("maximum", value)
        return least <= value <= most if {type_of(least), type_of(most)} <= _NUMBERS else None
    return True if keywords == {"type"} else None
