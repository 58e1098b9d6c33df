"""Turns an operation's parameters and body into arguments, and notes the place of each."""

import re
from collections.abc import Iterator

from toolstudio.design.edits import without_blanks
from toolstudio.design.naming import unused_name
from toolstudio.formats.conversion import MADE_UP
from toolstudio.formats.openapi.components import Components
from toolstudio.formats.openapi.media_types import body_media_type
from toolstudio.i18n.message import Message
from toolstudio.i18n.notices import Notices
from toolstudio.runtime.binding import BASE64, Binding
from toolstudio.schema import pointers
from toolstudio.schema.json_values import JsonObject, as_list, as_object, as_text

# OpenAPI itself says to ignore parameters with these names.
_IGNORED_HEADERS = {"accept", "content-type", "authorization"}
_PLAIN_OBJECT = {
    "type",
    "properties",
    "required",
    "description",
    "title",
    "xml",
    "example",
    "examples",
}
_ONLY_AS_TEXT = Message("A file can be given only as text.")
_AS_TEXT = Message("A file is given as text. For a binary one, choose its style on the API tab.")
# `application/octet-stream` is not here, because frameworks say that of any upload, such as a CSV.
_BINARY_TYPE = re.compile(r"(image/(?!svg)|audio/|video/|font/|application/(pdf|g?zip|vnd\.))")


def credential_parameters(document: JsonObject) -> set[tuple[str, str]]:
    schemes = as_object(pointers.find(document, "/components/securitySchemes")).values()
    keys = (as_object(scheme) for scheme in schemes)
    declared = {(as_text(key.get("in")), as_text(key.get("name")).lower()) for key in keys}
    return declared | {("header", name) for name in _IGNORED_HEADERS}


class ArgumentsReader:
    """Reads one operation."""

    def __init__(
        self, components: Components, notices: Notices, credentials: set[tuple[str, str]], tool: str
    ) -> None:
        self._components, self._notices = components, notices
        self._credentials, self._tool = credentials, tool
        self._places: JsonObject = {}
        self._binding = Binding()

    def read(self, operation: JsonObject) -> tuple[JsonObject, Binding]:
        """Returns the input schema, and the part of the binding that describes the request."""
        fields, required = self._parameter_fields(operation)
        body = self._components.resolved(operation.get("requestBody"), self._tool)
        more = self._body_fields(body, fields) if body else {}
        own = {"type": "object", "properties": fields | more.pop("properties", {})}
        schema = own | without_blanks({"required": required + more.pop("required", [])}) | more
        # A parameter is always sent, even if it shares its schema with a read-only field.
        schema = self._components.standalone(schema, "readOnly", self._tool, kept=fields)
        places = {name: self._places[name] for name in schema["properties"]}
        return schema, self._binding.replace(arguments=places)

    def _parameter_fields(self, operation: JsonObject) -> tuple[JsonObject, list[str]]:
        fields: JsonObject = {}
        required = []
        for parameter in self._model_parameters(operation):
            key = parameter["name"]
            if key in fields:
                key = unused_name(f"{key}_{parameter.get('in')}", fields)
                self._notices.add(MADE_UP, f"{self._tool}.{key}")
            fields[key] = self._parameter_schema(parameter)
            self._places[key] = _place(
                parameter | ({"style": "json"} if "content" in parameter else {})
            )
            required += [key] * (parameter.get("required") is True or parameter.get("in") == "path")
        return fields, required

    def _model_parameters(self, operation: JsonObject) -> Iterator[JsonObject]:
        resolved = (self._components.resolved(each, self._tool) for each in operation["parameters"])
        # An operation's own parameter replaces its path's.
        latest = {(as_text(it.get("in")), as_text(it.get("name"))): it for it in resolved}
        for (where, key), parameter in latest.items():
            if (where, key.lower()) in self._credentials:
                message = Message("A credential or protocol header is not for a model to send.")
                self._notices.add(message, f"{self._tool}.{key}")
            elif key:
                yield parameter

    def _parameter_schema(self, parameter: JsonObject) -> JsonObject:
        schema = as_object(parameter.get("schema") or _chosen_content(parameter).get("schema"))
        listed = as_object(parameter.get("examples")).values()
        named = (self._components.resolved(each, self._tool) for each in listed)
        examples = [parameter["example"]] if "example" in parameter else []
        examples += [each["value"] for each in named if "value" in each]
        said = {
            "description": as_text(parameter.get("description")),
            "examples": examples,
            "deprecated": parameter.get("deprecated"),
        }
        return schema | without_blanks(said)

    def _body_fields(self, body: JsonObject, taken: JsonObject) -> JsonObject:
        """Puts the body's fields beside the parameters if that loses nothing, or under `body`."""
        content = _chosen_content(body)
        declared = as_object(content.get("schema")) or {"type": "string"}
        schema = self._components.followed(declared)
        fields, demanded = as_object(schema.get("properties")), as_list(schema.get("required"))
        media_type = body_media_type(as_object(body.get("content")))
        files = [name for name, field in fields.items() if _is_file(as_object(field))]
        concrete = "application/json" if "*" in media_type else media_type
        self._binding.update(media_type=concrete, files=files)
        is_plain = fields and all(key in _PLAIN_OBJECT or schema[key] is False for key in schema)
        is_required, about = body.get("required") is True, as_text(body.get("description"))
        if not (is_plain and taken.keys().isdisjoint(fields) and (is_required or not demanded)):
            self._places[key := unused_name("body", taken)] = {"in": "body"}
            field = declared | without_blanks({"description": about})
            for name in files:
                self._notices.add(_ONLY_AS_TEXT, f"{self._tool}.{key}.{name}")
            field = self._file_field(key, field, media_type) if _is_file(schema) else field
            return {"properties": {key: field}, "required": [key] * is_required}
        styles = as_object(content.get("encoding"))
        for name in fields:
            self._places[name] = _place(as_object(styles.get(name)) | {"in": "body", "name": name})
        for name in files if media_type.startswith("multipart/") else ():
            stated = as_text(as_object(styles.get(name)).get("contentType"))
            fields = fields | {name: self._file_field(name, fields[name], stated)}
        closed = {k: False for k in schema if schema[k] is False and k.endswith("Properties")}
        described = without_blanks({"description": about or as_text(schema.get("description"))})
        return {"properties": fields, "required": demanded} | closed | described

    def _file_field(self, name: str, field: JsonObject, media_type: str) -> JsonObject:
        """JSON has no bytes, so the model gives a binary file in base64."""
        one = as_object(field.get("items")) or field
        # With an encoding of its own, it is the API that wants the text.
        if "contentEncoding" in one or "json" in media_type:
            return field
        if not _BINARY_TYPE.match(media_type or as_text(one.get("contentMediaType"))):
            self._notices.add(_AS_TEXT, f"{self._tool}.{name}")
            return field
        self._places[name]["style"] = BASE64
        about = f"{as_text(field.get('description'))} The file's bytes, in base64."
        return field | {"description": about.lstrip()}


def _chosen_content(holder: JsonObject) -> JsonObject:
    content = as_object(holder.get("content"))
    return as_object(content.get(body_media_type(content)))


def _place(described: JsonObject) -> JsonObject:
    return {key: described[key] for key in ("in", "name", "style", "explode") if key in described}


def _is_file(field: JsonObject) -> bool:
    one = as_object(field.get("items")) or field
    return one.get("format") == "binary" or one.get("type") == "file" or "contentMediaType" in one
