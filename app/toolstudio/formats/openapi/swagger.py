"""Rewrites a Swagger 2.0 document as OpenAPI 3, as far as tools are read from it.

Shared schemas stay under `definitions`, where their references already point.
"""

from toolstudio.schema.json_values import Json, JsonObject, as_list, as_object, as_text
from toolstudio.schema.resolver import follow_refs

# The rest of a parameter is its schema.
_PARAMETER_KEYS = {
    "name",
    "in",
    "required",
    "description",
    "allowEmptyValue",
    "collectionFormat",
    "$ref",
}
_STYLES: dict[str, JsonObject] = {
    "multi": {},
    "ssv": {"style": "spaceDelimited"},
    "pipes": {"style": "pipeDelimited"},
}
_FORM = "application/x-www-form-urlencoded"


def as_openapi(document: JsonObject) -> JsonObject:
    paths = as_object(document.get("paths"))
    schemes = as_object(document.get("securityDefinitions")).items()
    return document | {
        "servers": [{"url": _server_url(document)}],
        "components": {"securitySchemes": {name: _scheme(as_object(it)) for name, it in schemes}},
        "paths": {path: _path_item(document, as_object(item)) for path, item in paths.items()},
    }


def _server_url(document: JsonObject) -> str:
    host, base = as_text(document.get("host")), as_text(document.get("basePath"))
    protocol = "http" if document.get("schemes") == ["http"] else "https"
    return f"{protocol}://{host}{base}" if host else base


def _scheme(scheme: JsonObject) -> JsonObject:
    if scheme.get("type") == "basic":
        return {"type": "http", "scheme": "basic"}
    is_machine = scheme.get("flow") == "application"
    return scheme | {"flows": {"clientCredentials": scheme}} if is_machine else scheme


def _path_item(document: JsonObject, item: JsonObject) -> JsonObject:
    item = follow_refs(document, item)
    shared = as_list(item.get("parameters"))
    return {
        key: _operation(document, member, shared) if isinstance(member, dict) else member
        for key, member in item.items()
        if key != "parameters"
    }


def _operation(document: JsonObject, operation: JsonObject, shared: list[Json]) -> JsonObject:
    listed = [*shared, *as_list(operation.get("parameters"))]
    parameters = [follow_refs(document, as_object(each)) for each in listed]
    # An operation that names no media types has those of the document.
    consumes, produces = (
        [as_text(media) for media in as_list(operation.get(key, document.get(key)))]
        for key in ("consumes", "produces")
    )
    return operation | {
        "parameters": [
            each | _style(each) | {"schema": _schema(each)}
            for each in parameters
            if each.get("in") not in ("body", "formData")
        ],
        "requestBody": _body(parameters, consumes) or _form(parameters, consumes),
        "responses": {
            status: _response(follow_refs(document, as_object(response)), produces)
            for status, response in as_object(operation.get("responses")).items()
        },
    }


def _schema(parameter: JsonObject) -> JsonObject:
    return {key: value for key, value in parameter.items() if key not in _PARAMETER_KEYS}


def _style(parameter: JsonObject) -> JsonObject:
    written = _STYLES.get(as_text(parameter.get("collectionFormat")), {"explode": False})
    return written if parameter.get("type") == "array" else {}


def _content(schema: Json, media_types: list[str]) -> JsonObject:
    return {media: {"schema": schema} for media in media_types or ["application/json"]}


def _body(parameters: list[JsonObject], consumes: list[str]) -> JsonObject:
    body = next((each for each in reversed(parameters) if each.get("in") == "body"), None)
    return body | {"content": _content(body.get("schema"), consumes)} if body else {}


def _form(parameters: list[JsonObject], consumes: list[str]) -> JsonObject:
    parts = {as_text(each.get("name")): each for each in parameters if each.get("in") == "formData"}
    if not parts:
        return {}
    fields = {
        name: _schema(part) | {key: part[key] for key in part.keys() & {"description"}}
        for name, part in parts.items()
    }
    required = [name for name, part in parts.items() if part.get("required") is True]
    schema = {"type": "object", "properties": fields, "required": required}
    media_types = [media for media in consumes if "form" in media] or [_FORM]
    described = {"schema": schema, "encoding": {name: _style(it) for name, it in parts.items()}}
    return {"required": bool(required), "content": dict.fromkeys(media_types, described)}


def _response(response: JsonObject, produces: list[str]) -> JsonObject:
    if not (schema := as_object(response.get("schema"))):
        return response
    is_a_file = schema.get("type") == "file"
    return response | {
        "content": _content(schema, ["application/octet-stream"] if is_a_file else produces)
    }
