"""A bound tool as n8n's HTTP Request Tool. The parameters are those of its version 4.2."""

import re

from toolstudio.design.bindings.gaps import gaps, lacks_address
from toolstudio.design.notes import ToolNotes
from toolstudio.design.tool import Tool
from toolstudio.formats.n8n import javascript
from toolstudio.formats.n8n.arguments import declare_arguments
from toolstudio.formats.n8n.credentials import credential_for, fits_one_credential
from toolstudio.formats.n8n.http_request import RequestWriter
from toolstudio.i18n.message import Message
from toolstudio.i18n.notices import Notices
from toolstudio.runtime.binding import BASE64, Binding, Location, source_of
from toolstudio.runtime.contract import Contract
from toolstudio.runtime.notes import Convention
from toolstudio.runtime.schema_parts import SchemaPart
from toolstudio.schema import pointers
from toolstudio.schema.json_values import JsonObject

_METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS")
# n8n would follow a redirect to any host, with the API key in its header.
_OPTIONS = {"redirect": {"redirect": {"followRedirects": False}}, "timeout": 30_000}
_PLAIN_SOURCE = re.compile(r"(/[\w@-]+)+")
_DEEPEST = 4


def obstacle(tool: Contract) -> Message | None:
    """Returns why the node could not make the tool's request, if it could not."""
    binding, designed = Binding(tool.binding), Tool(tool.definition, ToolNotes(tool.notes), "")
    if binding.cases:
        return Message(
            "An n8n node cannot pick its request by a value, so the tool calls a workflow that "
            "you build."
        )
    has_file = any(place.style == BASE64 for place in binding.arguments.values())
    if any(gaps(designed)) or binding.method not in _METHODS:
        return Message("n8n cannot make this request, so the tool calls a workflow that you build.")
    if has_file or binding.media_type.startswith("multipart/"):
        return Message(
            "n8n takes no file or multipart body from a model, so the tool calls a workflow that "
            "you build."
        )
    if not fits_one_credential(binding):
        return Message(
            "The secrets do not fit into one n8n credential, so the tool calls a workflow that "
            "you build."
        )
    return None


def write(tool: Contract, about: str, notices: Notices) -> JsonObject:
    binding = Binding(tool.binding)
    declared = declare_arguments(tool, notices, for_request=True)
    request = RequestWriter(binding, tool.input.schema, declared)
    parameters = {"toolDescription": about, "method": binding.method, "url": request.url()}
    parameters |= _headers_and_body(binding, request) | _shaping(tool, notices)
    node: JsonObject = {"type": "n8n-nodes-base.httpRequestTool", "typeVersion": 4.2}
    if credential := credential_for(binding):
        parameters |= {
            "authentication": "genericCredentialType",
            "genericAuthType": credential.type,
        }
        node["notes"] = credential.advice
        notices.add(Message("Choose a credential in n8n. The node's notes say which."), tool.name)
    if lacks_address(binding):
        notices.add(Message("Put the API's address at the start of the node's URL."), tool.name)
    if tool.errors:
        notices.add(Message("n8n reports the API's errors in its own words."), tool.name)
    return node | {"parameters": parameters | {"options": _OPTIONS}}


def _headers_and_body(binding: Binding, request: RequestWriter) -> JsonObject:
    parameters: JsonObject = {}
    if request.at(Location.HEADER) or request.at(Location.COOKIE):
        parameters |= {
            "sendHeaders": True,
            "specifyHeaders": "json",
            "jsonHeaders": request.headers(),
        }
    if request.at(Location.BODY) or binding.media_type:
        media_type = binding.media_type or "application/json"
        if not re.fullmatch(r"\w[\w/+.;= -]*", media_type):
            media_type = "={{ " + javascript.literal(media_type) + " }}"
        parameters |= {
            "sendBody": True,
            "contentType": "raw",
            "rawContentType": media_type,
        }
        parameters["body"] = request.body()
    return parameters


def _shaping(tool: Contract, notices: Notices) -> JsonObject:
    """n8n can pick fields from one record, or from the rows of one list at the answer's top."""
    if tool.schema is None:
        return {}
    binding, root = Binding(tool.binding), SchemaPart(tool.schema)
    rows_key, record = _rows(tool, binding, root) or ("", root)
    picked = _leaf_sources(record, binding.sources, _DEEPEST)
    if not picked or not all(map(_PLAIN_SOURCE.fullmatch, picked)):
        notices.add(Message("n8n returns the API's whole answer, unshaped."), tool.name)
        return {}
    partly = Message(
        "n8n picks the output's fields, but keeps the API's names, passes on inner lists whole, "
        "and neither caps rows nor applies the convention."
    )
    notices.add(partly, tool.name)
    return {
        "optimizeResponse": True,
        "responseType": "json",
        "dataField": rows_key,
        "fieldsToInclude": "selected",
        "fields": ", ".join(".".join(pointers.keys(source)) for source in picked),
    }


def _rows(tool: Contract, binding: Binding, root: SchemaPart) -> tuple[str, SchemaPart] | None:
    """Returns the key of the rows and their schema, unless something beside them is needed too."""
    if root.items.starts:
        return "", root.items
    sources = {
        name: source_of(binding.sources, name, it.starts) for name, it in root.fields.items()
    }
    needed = {name for name in sources if sources[name] is not None}
    if not tool.list_field or needed - {(tool.convention or Convention()).total} != {
        tool.list_field
    }:
        return None
    found = re.fullmatch(r"(?:/([\w@-]+))?", sources[tool.list_field] or "")
    return found and (found[1] or "", root.fields[tool.list_field].items)


def _leaf_sources(record: SchemaPart, sources: dict[str, str | None], depth: int) -> list[str]:
    """Returns where each field comes from. It is empty for a record that takes other keys too."""
    if record.takes_other_keys or not depth:
        return []
    own = ((source_of(sources, name, it.starts), it) for name, it in record.fields.items())
    return [
        source + inner
        for source, field in own
        if source is not None
        for inner in _leaf_sources(field, sources, depth - 1) or [""]
    ]
