"""An OpenAPI 3 or Swagger 2.0 document: one tool for each operation."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from toolstudio.design import limits
from toolstudio.design.naming import ascii_words, unused_name
from toolstudio.design.notes import ToolNotes
from toolstudio.errors import BadInput
from toolstudio.formats import design_file
from toolstudio.formats.conversion import LEFT_OUT, Family, Imported, Notices, Source
from toolstudio.formats.openapi import swagger
from toolstudio.formats.openapi.components import Components
from toolstudio.formats.openapi.media_types import json_media_type
from toolstudio.i18n.message import Message
from toolstudio.runtime.notes import ErrorKind
from toolstudio.schema import pointers
from toolstudio.schema.json_values import (
    ABSENT,
    JsonObject,
    as_list,
    as_object,
    as_text,
    compact,
    unquoted,
)

_READS = {"readOnlyHint": True}
_HINTS: dict[str, JsonObject] = {
    **dict.fromkeys(("get", "head", "options", "trace", "query"), _READS),
    "post": {"readOnlyHint": False},
    "patch": {"readOnlyHint": False},
    "put": {"readOnlyHint": False, "idempotentHint": True},
    "delete": {"readOnlyHint": False, "destructiveHint": True, "idempotentHint": True},
}
_KINDS = {
    **dict.fromkeys(("400", "409", "422"), ErrorKind.BAD_ARGUMENT),
    **dict.fromkeys(("401", "403"), ErrorKind.NOT_PERMITTED),
    **dict.fromkeys(("404", "410"), ErrorKind.NOT_FOUND),
    **dict.fromkeys(("429", "500", "502", "503", "504", "5XX"), ErrorKind.UPSTREAM),
}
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
_MADE_UP = Message("A name was made up.")
_MOST_SHARED, _MOST_SHARED_IN_ALL = 60_000, 8_000_000


def detect(document: JsonObject) -> bool:
    return "openapi" in document or "swagger" in document


def read(document: JsonObject) -> Imported:
    if unquoted(document.get("swagger", "")).startswith("2"):
        document = swagger.as_openapi(document)
    elif not unquoted(document.get("openapi", "")).startswith("3"):
        raise BadInput(Message("Only OpenAPI 3 and Swagger 2.0 are read. Convert this document."))
    notices = Notices()
    operations = list(_find_operations(document, Components(document, notices, 0)))
    limits.check_tool_count(len(operations))
    room = min(_MOST_SHARED, _MOST_SHARED_IN_ALL // max(len(operations), 1))
    reader = _OperationReader(
        Components(document, notices, room), notices, _credential_parameters(document), set()
    )
    tools, size = [], 0
    for operation in operations:
        tools.append(reader.tool(*operation))
        limits.check_expansion(size := size + len(compact(tools[-1])))
    if tools:
        notices.add(Message("The hints follow from each HTTP method. Check that they are true."))
    for key in ("info.description", "servers", "security", "webhooks"):
        if pointers.find(document, "/" + key.replace(".", "/")) not in (ABSENT, None, "", [], {}):
            notices.add(LEFT_OUT.with_values({"key": key}))
    title = as_text(pointers.find(document, "/info/title"))
    parts = {"tools": [tool for tool, _ in tools], "toolNotes": [notes for _, notes in tools]}
    design = design_file.to_design(({"name": title} if title else {}) | parts)
    return Imported(design, Source((Family.OPENAPI,)), notices.messages())


def _find_operations(
    document: JsonObject, components: Components
) -> Iterator[tuple[str, str, JsonObject]]:
    for path, item in as_object(document.get("paths")).items():
        item = components.resolved(item, path)
        for method, operation in item.items():
            if method in _HINTS and isinstance(operation, dict):
                shared = [*as_list(item.get("parameters")), *as_list(operation.get("parameters"))]
                yield method, path, operation | {"parameters": shared}


def _credential_parameters(document: JsonObject) -> set[tuple[str, str]]:
    schemes = as_object(pointers.find(document, "/components/securitySchemes")).values()
    keys = (as_object(scheme) for scheme in schemes)
    declared = {(as_text(key.get("in")), as_text(key.get("name")).lower()) for key in keys}
    return declared | {("header", name) for name in _IGNORED_HEADERS}


@dataclass
class _OperationReader:
    components: Components
    notices: Notices
    credentials: set[tuple[str, str]]
    names: set[str]

    def tool(self, method: str, path: str, operation: JsonObject) -> tuple[JsonObject, JsonObject]:
        """Returns the definition and the notes of the tool for one operation."""
        name = self._choose_name(method, path, as_text(operation.get("operationId")))
        summary, more = (as_text(operation.get(key)).strip() for key in ("summary", "description"))
        paragraphs = [more] if more.startswith(summary.rstrip(".")) else [summary, more]
        responses = {
            status: self.components.resolved(response, name)
            for status, response in as_object(operation.get("responses")).items()
        }
        for key in (key for key in ("deprecated", "security", "callbacks") if operation.get(key)):
            self.notices.add(LEFT_OUT.with_values({"key": key}), name)
        self._name_what_responses_lose(responses, name)
        definition = {
            "name": name,
            "title": summary,
            "description": "\n\n".join(filter(None, paragraphs)),
            "inputSchema": self._input_schema(operation, name),
            "outputSchema": self._output_schema(responses, name),
            "annotations": dict(_HINTS[method]),
        }
        notes = ToolNotes().replace(
            upstream=f"{method.upper()} {path}", errors=_error_cases(responses)
        )
        return _without_blanks(definition), {"tool": name} | _without_blanks(notes.stored)

    def _name_what_responses_lose(self, responses: dict[str, JsonObject], name: str) -> None:
        for status, response in responses.items():
            for header in as_object(response.get("headers")):
                self.notices.add(Message("A response's header was left out."), f"{name}: {header}")
            if status.startswith(("4", "5")) and response.get("content"):
                self.notices.add(Message("An error's body was left out."), f"{name}: {status}")

    def _choose_name(self, method: str, path: str, given: str) -> str:
        is_plain = re.fullmatch(r"[A-Za-z0-9_-]{1,64}", given)
        words = ascii_words(given) or ascii_words(f"{method} {path}")
        name = unused_name(given if is_plain else "_".join(words).lower()[:58], self.names)
        self.names.add(name)
        if name != given:
            self.notices.add(_MADE_UP, f"{given or path} → {name}")
        return name

    def _input_schema(self, operation: JsonObject, name: str) -> JsonObject:
        fields: JsonObject = {}
        required = []
        for parameter in self._model_parameters(operation, name):
            key = parameter["name"]
            if key in fields:
                key = unused_name(f"{key}_{parameter.get('in')}", fields)
                self.notices.add(_MADE_UP, f"{name}.{key}")
            fields[key] = self._parameter_schema(parameter, name)
            required += [key] * (parameter.get("required") is True or parameter.get("in") == "path")
        body = self.components.resolved(operation.get("requestBody"), name)
        more = self._body_fields(body, fields, name) if body else {}
        own = {"type": "object", "properties": fields | more.pop("properties", {})}
        schema = own | _without_blanks({"required": required + more.pop("required", [])}) | more
        # A parameter is always sent, even if it shares its schema with a read-only field.
        return self.components.standalone(schema, "readOnly", name, kept=fields)

    def _model_parameters(self, operation: JsonObject, name: str) -> Iterator[JsonObject]:
        resolved = (self.components.resolved(each, name) for each in operation["parameters"])
        # An operation's own parameter replaces its path's.
        latest = {(as_text(it.get("in")), as_text(it.get("name"))): it for it in resolved}
        for (where, key), parameter in latest.items():
            if (where, key.lower()) in self.credentials:
                message = Message("A credential or protocol header is not for a model to send.")
                self.notices.add(message, f"{name}.{key}")
            elif key:
                yield parameter

    def _parameter_schema(self, parameter: JsonObject, name: str) -> JsonObject:
        schema = as_object(parameter.get("schema")) or self._content_schema(parameter, name)
        listed = as_object(parameter.get("examples")).values()
        named = (self.components.resolved(each, name) for each in listed)
        examples = [parameter["example"]] if "example" in parameter else []
        examples += [each["value"] for each in named if "value" in each]
        about = as_text(parameter.get("description"))
        said = {
            "description": about,
            "examples": examples,
            "deprecated": parameter.get("deprecated"),
        }
        return schema | _without_blanks(said)

    def _body_fields(self, body: JsonObject, taken: JsonObject, name: str) -> JsonObject:
        """Puts the body's fields beside the parameters if that loses nothing, or under `body`."""
        declared = self._content_schema(body, name) or {"type": "string"}
        schema = self.components.followed(declared)
        fields, demanded = as_object(schema.get("properties")), as_list(schema.get("required"))
        is_plain = fields and all(key in _PLAIN_OBJECT or schema[key] is False for key in schema)
        is_required = body.get("required") is True
        if is_plain and taken.keys().isdisjoint(fields) and (is_required or not demanded):
            about = as_text(body.get("description") or schema.get("description"))
            closed = {
                key: False for key in schema if schema[key] is False and key.endswith("Properties")
            }
            return (
                {"properties": fields, "required": demanded}
                | closed
                | _without_blanks({"description": about})
            )
        key = unused_name("body", taken)
        about = as_text(body.get("description"))
        field = declared | _without_blanks({"description": about})
        return {"properties": {key: field}, "required": [key] * is_required}

    def _content_schema(self, holder: JsonObject, name: str) -> JsonObject:
        content = as_object(holder.get("content"))
        if (media := json_media_type(content)) is None and content:
            media = next(iter(content))
            self.notices.add(Message("The body is `{media}`, not JSON.", media=media), name)
        return as_object(as_object(content.get(media or "")).get("schema"))

    def _output_schema(self, responses: dict[str, JsonObject], name: str) -> JsonObject:
        successes = [s for s in sorted(responses) if s[:1] == "2" and responses[s].get("content")]
        answered = responses[successes[0]] if successes else {}
        for status in [*successes[1:], *responses.keys() & {"default"}]:
            self.notices.add(Message("The response `{status}` was left out.", status=status), name)
        if (media := json_media_type(as_object(answered.get("content")))) is None:
            if answered:
                self.notices.add(Message("The response is not JSON, so it has no schema."), name)
            return {}
        declared = as_object(as_object(answered["content"][media]).get("schema"))
        schema = self.components.followed(declared)
        if "$ref" in schema and not self.components.is_object(schema):
            schema = self.components.resolved(declared, name)
        if schema and not self.components.is_object(schema):
            self.notices.add(
                Message("The response is no object, so it stands under `result`."), name
            )
            schema = {"properties": {"result": declared}, "required": ["result"]}
        schema = (
            {"type": "object"} | {k: v for k, v in schema.items() if k != "nullable"}
            if schema
            else {}
        )
        return self.components.standalone(schema, "writeOnly", name)


def _error_cases(responses: dict[str, JsonObject]) -> JsonObject:
    return {
        f"http_{status.lower()}": {
            "kind": (kind := _KINDS.get(status, ErrorKind.OTHER)).value,
            "retryable": kind is ErrorKind.UPSTREAM,
            "wrong": as_text(response.get("description")),
        }
        for status, response in responses.items()
        if status.startswith(("4", "5"))
    }


def _without_blanks(members: JsonObject) -> JsonObject:
    return {key: value for key, value in members.items() if value}
