"""The schema that some real values have in common."""

from collections.abc import Collection

from genson import SchemaBuilder

from app.spec.jsontext import Json, JsonObject
from app.spec.payload import Checker

_FORMATS = {name: Checker({"format": name}) for name in ("date", "date-time")}


def inferred(values: Collection[Json]) -> JsonObject:
    """A few values cannot show a bound, so none is made up."""
    builder = SchemaBuilder(schema_uri=None)
    for value in values:
        builder.add_object(value)
    schema: JsonObject = builder.to_schema()
    if schema.get("type") == "null":
        return {}
    texts = [value for value in values if isinstance(value, str)]
    for name, checker in _FORMATS.items() if texts else ():
        if all(checker.accepts(text, checker.schema) for text in texts):
            return schema | {"format": name}
    return schema
