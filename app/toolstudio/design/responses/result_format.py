"""Whether a tool answers in JSON or in text."""

from toolstudio.design.edits import Edit, Put
from toolstudio.design.tool import OUTPUT_SCHEMA, TEXT_SCHEMA, Tool
from toolstudio.runtime.served_notes import result_schema
from toolstudio.schema import pointers
from toolstudio.schema.json_values import ABSENT, JsonObject


def schema_pointer(document: JsonObject) -> str:
    tool = Tool.from_document(document)
    schema, is_text = result_schema(tool.definition, tool.notes)
    return TEXT_SCHEMA if is_text and schema is not None else OUTPUT_SCHEMA


def set_format(document: JsonObject, as_text: bool) -> Edit:
    """The schema moves between the definition and the notes."""
    origin, target = schema_pointer(document), TEXT_SCHEMA if as_text else OUTPUT_SCHEMA
    schema = pointers.find(document, origin)
    if origin == target or schema is ABSENT:
        return []
    return [Put(target, schema, pointers.find(document, target)), Put(origin, ABSENT, schema)]
