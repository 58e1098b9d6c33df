"""The operations of the OpenAPI document, as the reference page shows them."""

from dataclasses import dataclass

from toolstudio.schema.json_values import Json, JsonObject, as_object, pretty
from toolstudio.schema.shape import flatten


@dataclass(frozen=True)
class ApiOperation:
    method: str
    path: str
    summary: str
    description: str
    # An outline of the JSON that a successful call returns. It is empty if there is no schema.
    reply: str
    takes_body: bool
    needs_etag: bool

    def curl_command(self, origin: str) -> str:
        words = ['curl -H "Authorization: Bearer $TOKEN"']
        if self.method != "GET":
            words.append(f"-X {self.method}")
        if self.takes_body:
            words.append("--data-binary @FILE")
        if self.needs_etag:
            words.append('-H "If-Match: $ETAG"')
        return " ".join([*words, origin + self.path])


def operations(spec: JsonObject) -> list[ApiOperation]:
    return [
        ApiOperation(
            method.upper(),
            path,
            each["summary"],
            each["description"],
            _reply(spec, each),
            takes_body="requestBody" in each,
            needs_etag=any(it["name"] == "if-match" for it in each.get("parameters", ())),
        )
        for path, methods in spec["paths"].items()
        for method, each in methods.items()
    ]


def _reply(spec: JsonObject, operation: JsonObject) -> str:
    success = next(iter(operation["responses"].values()))
    schema = success["content"]["application/json"]["schema"]
    return pretty(_outline(spec, schema)) if schema else ""


def _outline(spec: JsonObject, schema: JsonObject) -> Json:
    """A value of the schema's shape, with the name of its type for each leaf."""
    schema = flatten(spec, schema)
    if "properties" in schema:
        return {name: _outline(spec, field) for name, field in schema["properties"].items()}
    if "items" in schema:
        return [_outline(spec, schema["items"])]
    if values := as_object(schema.get("additionalProperties")):
        return {"…": _outline(spec, values)}
    return " | ".join(schema.get("enum", [schema["type"]]))
