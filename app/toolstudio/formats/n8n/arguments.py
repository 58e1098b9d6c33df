"""Declares a tool's arguments as n8n can hold them, and says what that changes."""

import re
from typing import NamedTuple

from toolstudio.clients.client import Dialect
from toolstudio.design import limits, naming
from toolstudio.design.naming import unused_name
from toolstudio.formats import vendor_schema
from toolstudio.formats.conversion import NO_PLACE, RENAMED
from toolstudio.formats.n8n import from_ai
from toolstudio.formats.n8n.from_ai import FromAiArgument, one_line
from toolstudio.i18n.message import Message
from toolstudio.i18n.notices import Notices
from toolstudio.runtime.contract import Contract
from toolstudio.schema.json_values import (
    ABSENT,
    Json,
    JsonObject,
    as_list,
    as_text,
    compact,
    unquoted,
)
from toolstudio.schema.shape import flatten, shape_of, type_of
from toolstudio.schema.walk import required_names

NOT_IN_NAME, LONGEST_NAME = r"[^A-Za-z0-9_-]", 64
TYPES = {"string": "string", "number": "number", "integer": "number", "boolean": "boolean"}
_EXPRESSED_BY_ARGUMENT = ("type", "description", "title", "default", "$defs", "definitions")
_RESERVED = ("constructor", "prototype", "__proto__", "toString", "valueOf", "hasOwnProperty")


class Declared(NamedTuple):
    call: FromAiArgument
    # The value's own type in n8n's words. In a request, it may have to come as text instead.
    type: str


def declare_arguments(
    tool: Contract, notices: Notices, for_request: bool = False
) -> dict[str, Declared]:
    """Returns each argument by its designed name."""
    root = vendor_schema.adapt_schema(tool.definition["inputSchema"], Dialect(), notices, tool.name)
    fields, required = vendor_schema.flat_fields(root), required_names(flatten(root, root))
    for key in ("additionalProperties", "patternProperties", "anyOf", "oneOf"):
        if flatten(root, root).get(key, False) is not False:
            notices.add(NO_PLACE.with_values({"key": key}), tool.name)
    declared, taken, size = {}, {*fields, *_RESERVED}, 0
    for name, field in fields.items():
        place, key, kind = f"{tool.name}.{name}", name, _argument_type(field)
        if not _is_usable_key(name, kind):
            taken.add(key := unused_name("_".join(naming.ascii_words(name))[:58] or "field", taken))
            notices.add(RENAMED, f"{place} → {key}")
        about = as_plain_text(_describe_field(root, field, notices, place), notices, place)
        limits.check_expansion(size := size + len(about))
        call = FromAiArgument(key, about, kind)
        if for_request:
            call = _for_request(call, field, name in required, notices, place)
        elif name not in required:
            call = call._replace(default=_default(field, kind, notices, place))
        declared[name] = Declared(call, kind)
    return declared


def _is_usable_key(name: str, kind: str) -> bool:
    # n8n looks for every argument inside an object named `query` first.
    is_reserved = name in _RESERVED or (name, kind) == ("query", "json")
    return 0 < len(name) <= LONGEST_NAME and not re.search(NOT_IN_NAME, name) and not is_reserved


def _default(field: JsonObject, kind: str, notices: Notices, place: str) -> Json:
    if (default := field.get("default")) is None:
        if kind != "string":
            notices.add(Message("n8n requires an argument that has no default."), place)
        return "" if kind == "string" else ABSENT
    if one_line(unquoted(default)) != unquoted(default):
        notices.add(Message("A default was changed, since n8n cannot hold it as it is."), place)
    return default


def _for_request(
    call: FromAiArgument, field: JsonObject, is_required: bool, notices: Notices, place: str
) -> FromAiArgument:
    """n8n fills in a default for whatever is left out. Only the empty text can stand for none."""
    call = call if is_required else call._replace(default="")
    # n8n's `json` is only ever an object or a list.
    fits = call.type != "json" or shape_of(field).kind in ("object", "array")
    if call.type == "string" or (is_required and fits):
        return call
    as_text_only = Message(
        "These are given as JSON in a text, since n8n could not take them otherwise."
    )
    notices.add(as_text_only, place)
    kind = "value" if call.type == "json" else call.type
    about = f"{call.description} (a JSON {kind}, written as a string)".lstrip()
    return call._replace(type="string", description=about)


def _argument_type(field: JsonObject) -> str:
    """A list of choices often states no type, and then has the type of its values."""
    choices = [field["const"]] if "const" in field else as_list(field.get("enum"))
    kinds = {type_of(choice) for choice in choices} - {"null"} or {shape_of(field).kind}
    n8n_types = {TYPES.get(kind, "json") for kind in kinds}
    return n8n_types.pop() if len(n8n_types) == 1 else "json"


def as_plain_text(text: str, notices: Notices, place: str) -> str:
    if (plain := from_ai.neutralize(text)) != text:
        notices.add(Message("Spaces were put into text that n8n would run as code."), place)
    return plain


def _describe_field(root: JsonObject, field: JsonObject, notices: Notices, place: str) -> str:
    rules = {key: value for key, value in field.items() if key not in _EXPRESSED_BY_ARGUMENT}
    if shape_of(field).kind not in ("string", "number", "boolean"):
        rules = ({"type": field["type"]} if "type" in field else {}) | rules
    if "$ref" in compact(rules):
        rules |= {key: root[key] for key in ("$defs", "definitions") if key in root}
    if rules:
        notices.add(
            Message("Choices, bounds and shapes moved into the text, and are not enforced."), place
        )
    spelled = "; ".join(f"{key}: {unquoted(value)}" for key, value in rules.items())
    return f"{as_text(field.get('description'))} {f'({spelled})' if spelled else ''}".strip()
