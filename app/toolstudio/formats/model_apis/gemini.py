"""Gemini's function declarations, and the plain `name` and `parameters` that others share."""

from toolstudio.clients import gemini
from toolstudio.formats.model_apis import functions
from toolstudio.formats.model_apis.functions import AdaptedTool, ModelApi
from toolstudio.formats.schema_upgrade import upgrade_schema
from toolstudio.i18n.notices import Notices
from toolstudio.schema.json_values import Json, JsonObject, as_text

LISTS = ("functionDeclarations", "function_declarations")
_INPUTS = ("parametersJsonSchema", "parameters_json_schema", "parameters")
_OUTPUTS = ("responseJsonSchema", "response_json_schema", "response")


def read_entry(entry: JsonObject, notices: Notices) -> JsonObject | None:
    is_declaration = "name" in entry and not entry.keys().isdisjoint(_INPUTS)
    if not is_declaration or not entry.keys().isdisjoint(("inputSchema", "input_schema", "type")):
        return None
    schemas = (_read_schema(entry, keys, notices) for keys in (_INPUTS, _OUTPUTS))
    return functions.definition(entry, next(schemas), next(schemas), notices, _INPUTS + _OUTPUTS)


def _read_schema(entry: JsonObject, keys: tuple[str, ...], notices: Notices) -> Json:
    """Reads the first of `keys` that is set.

    The last key holds OpenAPI, and the rest JSON Schema.
    """
    key = next((key for key in keys if entry.get(key) is not None), keys[0])
    if key == keys[-1] and isinstance(entry[key], dict):
        return upgrade_schema(entry[key], notices, as_text(entry["name"]))
    return entry.get(key)


def _write_tools(tools: list[AdaptedTool]) -> Json:
    declarations = [
        it.heading | {_INPUTS[0]: it.parameters} | it.member("outputSchema", _OUTPUTS[0])
        for it in tools
    ]
    return [{LISTS[0]: declarations}]


DECLARATIONS = ModelApi(
    gemini.API, gemini.NOT_IN_NAME, gemini.DIALECT, _write_tools, ("outputSchema",)
)
