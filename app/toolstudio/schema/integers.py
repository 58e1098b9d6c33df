"""Finds integers that are too large for a client to read."""

from toolstudio.schema.json_values import JsonObject

NUMERIC_KEYWORDS = frozenset(
    {"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "default"}
    | {"maxLength", "maxItems", "maxProperties"}
)


def keywords_with_integers_over(schema: JsonObject, largest: float) -> list[str]:
    return [
        keyword
        for keyword, value in schema.items()
        if keyword in NUMERIC_KEYWORDS and type(value) is int and abs(value) > largest
    ]
