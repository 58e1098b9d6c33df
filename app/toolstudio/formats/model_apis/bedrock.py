"""The tools of Amazon Bedrock's Converse API."""

from dataclasses import replace

from toolstudio.clients import bedrock
from toolstudio.clients.client import NOT_IN_PLAIN_NAME
from toolstudio.formats.model_apis import functions
from toolstudio.formats.model_apis.functions import AdaptedTool, ModelApi
from toolstudio.i18n.notices import Notices
from toolstudio.schema.json_values import Json, JsonObject, as_object


def read_entry(entry: JsonObject, notices: Notices) -> JsonObject | None:
    match entry:
        case {"toolSpec": dict(function)} | ({"inputSchema": {"json": dict()}} as function):
            schema = as_object(function.get("inputSchema")).get("json")
            return functions.definition(function, schema, None, notices, ("inputSchema",))
    return None


def _write_tools(tools: list[AdaptedTool]) -> Json:
    specifications = (
        it.heading
        | {"inputSchema": {"json": it.parameters}}
        | ({"strict": True} if it.is_strict else {})
        for it in tools
    )
    return {"tools": [{"toolSpec": specification} for specification in specifications]}


CONVERSE = ModelApi(bedrock.API, NOT_IN_PLAIN_NAME, bedrock.DIALECT, _write_tools)
CONVERSE_STRICT = replace(CONVERSE, strict=bedrock.STRICT_DIALECT)
