"""The schema that some real values have in common."""

from collections.abc import Collection

from genson import SchemaBuilder

from toolstudio.schema.json_values import Json, JsonObject
from toolstudio.schema.validation import Validator

_FORMATS = ("date", "date-time")


def infer_schema(values: Collection[Json]) -> JsonObject:
    """Returns a schema that fits all the values.

    It has no bounds, since samples cannot show any.
    """
    builder = SchemaBuilder(schema_uri=None)
    for value in values:
        builder.add_object(value)
    schema: JsonObject = builder.to_schema()
    if schema.get("type") == "null":
        return {}
    texts = [value for value in values if isinstance(value, str)]
    for name in _FORMATS if texts else ():
        validator = Validator({"format": name})
        if all(validator.accepts(text, validator.schema) for text in texts):
            return schema | {"format": name}
    return schema
