"""An OpenAPI 3 or Swagger 2.0 document: one tool for each operation."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from toolstudio.design import limits
from toolstudio.design.edits import without_blanks
from toolstudio.design.naming import ascii_words, unused_name
from toolstudio.design.notes import ToolNotes
from toolstudio.errors import BadInput
from toolstudio.formats import design_file
from toolstudio.formats.conversion import (
    LEFT_OUT,
    MADE_UP,
    Family,
    Imported,
    Source,
)
from toolstudio.formats.openapi import access, swagger
from toolstudio.formats.openapi.arguments import ArgumentsReader, credential_parameters
from toolstudio.formats.openapi.components import Components
from toolstudio.formats.openapi.media_types import json_media_type
from toolstudio.i18n.message import Message
from toolstudio.i18n.notices import Notices
from toolstudio.runtime.binding import MAY_BE_DONE, Binding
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
_MOST_SHARED, _MOST_SHARED_IN_ALL = 60_000, 8_000_000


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
        document,
        Components(document, notices, room),
        notices,
        credential_parameters(document),
        set(),
    )
    tools, size = [], 0
    for operation in operations:
        tools.append(reader.tool(*operation))
        limits.check_expansion(size := size + len(compact(tools[-1])))
    if tools:
        notices.add(Message("The hints follow from each HTTP method. Check that they are true."))
    for key in ("info.description", "webhooks"):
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
                yield (
                    method,
                    path,
                    {"servers": item.get("servers")} | operation | {"parameters": shared},
                )


@dataclass
class _OperationReader:
    document: JsonObject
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
        for key in (key for key in ("deprecated", "callbacks") if operation.get(key)):
            self.notices.add(LEFT_OUT.with_values({"key": key}), name)
        self._name_what_responses_lose(responses, name)
        arguments = ArgumentsReader(self.components, self.notices, self.credentials, name)
        input_schema, request = arguments.read(operation)
        output_schema, sources = self._output_schema(responses, name)
        definition = {
            "name": name,
            "title": summary,
            "description": "\n\n".join(filter(None, paragraphs)),
            "inputSchema": input_schema,
            "outputSchema": output_schema,
            "annotations": dict(_HINTS[method]),
        }
        binding = Binding().replace(
            server=access.server_url(self.document, operation),
            method=method.upper(),
            path=path,
            security=access.security(self.document, operation, self.notices),
            sources=sources,
            errors={status.upper(): _error_code(status) for status in _failures(responses)},
        )
        notes = ToolNotes().replace(
            binding=without_blanks(binding.stored | request.stored),
            errors=_error_cases(responses, is_read=_HINTS[method] is _READS),
        )
        return without_blanks(definition), {"tool": name} | without_blanks(notes.stored)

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
            self.notices.add(MADE_UP, f"{given or path} → {name}")
        return name

    def _output_schema(
        self, responses: dict[str, JsonObject], name: str
    ) -> tuple[JsonObject, JsonObject]:
        """Returns the schema, and the binding's sources for it."""
        successes = [s for s in sorted(responses) if s[:1] == "2" and responses[s].get("content")]
        answered = responses[successes[0]] if successes else {}
        for status in [*successes[1:], *responses.keys() & {"default"}]:
            self.notices.add(Message("The response `{status}` was left out.", status=status), name)
        if (media := json_media_type(as_object(answered.get("content")))) is None:
            if answered:
                self.notices.add(Message("The response is not JSON, so it has no schema."), name)
            return {}, {}
        declared = as_object(as_object(answered["content"][media]).get("schema"))
        schema = self.components.followed(declared)
        if "$ref" in schema and not self.components.is_object(schema):
            schema = self.components.resolved(declared, name)
        sources = {}
        if schema and not self.components.is_object(schema):
            self.notices.add(
                Message("The response is no object, so it stands under `result`."), name
            )
            schema = {"properties": {"result": declared}, "required": ["result"]}
            sources = {"/properties/result": ""}
        schema = (
            {"type": "object"} | {k: v for k, v in schema.items() if k != "nullable"}
            if schema
            else {}
        )
        return self.components.standalone(schema, "writeOnly", name), sources


def _error_cases(responses: dict[str, JsonObject], is_read: bool) -> JsonObject:
    return {
        _error_code(status): _error_case(status, responses[status], is_read)
        for status in _failures(responses)
    }


def _error_case(status: str, response: JsonObject, is_read: bool) -> JsonObject:
    kind = _KINDS.get(status, ErrorKind.OTHER)
    case: JsonObject = {
        "kind": kind.value,
        "retryable": kind is ErrorKind.UPSTREAM,
        "wrong": as_text(response.get("description")),
    }
    if status.startswith("5") and not is_read:
        return case | {"retryable": False, "next": MAY_BE_DONE}
    # "Validation Error" alone would not tell the model which argument to correct.
    return case | {"right": "{detail}"} if kind is ErrorKind.BAD_ARGUMENT else case


def _failures(responses: dict[str, JsonObject]) -> list[str]:
    return [status for status in responses if status.startswith(("4", "5"))]


def _error_code(status: str) -> str:
    return f"http_{status.lower()}"
