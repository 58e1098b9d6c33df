"""Builds the HTTP request for a call, from the arguments that were given and nothing else."""

import re
from base64 import b64decode
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple
from urllib.parse import unquote

import httpx2

from toolstudio.runtime.binding import BASE64, PATH_PARAMETER, Binding, Location, Place
from toolstudio.runtime.parameter_styles import (
    as_plain_text,
    escape,
    form_pairs,
    header_text,
    path_text,
)
from toolstudio.runtime.replies import ToolError, format_json
from toolstudio.runtime.schema_parts import SchemaPart
from toolstudio.runtime.switch import NOT_SENT
from toolstudio.schema.json_values import Json, JsonObject, as_object


class Placed(NamedTuple):
    place: Place
    value: Json
    # Whether it is a pinned value or a credential, which no argument may replace.
    is_fixed: bool = False


def not_set_up(reason: str) -> ToolError:
    advice = "Nothing was sent. Tell the user that the server's set-up is incomplete."
    return ToolError(reason, next_step=advice, retryable=False)


def place_arguments(binding: Binding, schema: JsonObject, arguments: JsonObject) -> list[Placed]:
    fields, places, names = SchemaPart(schema).fields, binding.arguments, binding.names
    # To drop such an argument could do harm: it might be the one that asks for a dry run.
    if unplaced := [name for name in arguments if name in fields and name not in places]:
        raise not_set_up(f"The API has no place for `{unplaced[0]}`.")
    return [
        Placed(places[name], _with_api_names(fields[name], value, names))
        for name, value in arguments.items()
        if name in fields
    ]


def _with_api_names(part: SchemaPart, value: Json, names: Mapping[str, str]) -> Json:
    if isinstance(value, list) and names:
        return [_with_api_names(part.items, item, names) for item in value]
    if not (isinstance(value, dict) and names):
        return value
    renamed = {}
    for key, member in value.items():
        field = part.fields.get(key, part.other_values)
        name = next((names[at] for at in field.starts if at in names), key)
        renamed[name] = _with_api_names(field, member, names)
    return renamed


def build_request(binding: Binding, server: str, values: Sequence[Placed]) -> httpx2.Request:
    def at(location: Location) -> list[Placed]:
        return [each for each in values if each.place.location is location]

    url = server.rstrip("/") + "/" + _path(binding.path, at(Location.PATH)).removeprefix("/")
    if query := _encode(at(Location.QUERY), "&"):
        url += ("&" if "?" in url else "?") + query
    headers, body = _body(binding, at(Location.BODY))
    if cookies := _encode(at(Location.COOKIE), "; "):
        headers["cookie"] = cookies
    headers = {"accept": "application/json, */*;q=0.5"} | headers | _headers(at(Location.HEADER))
    encoded = {name.encode(): text.encode() for name, text in headers.items()}
    return httpx2.Request(binding.method, url, headers=encoded, **body)


def _by_name(values: Sequence[Placed]) -> dict[str, Placed]:
    return {each.place.name: each for each in sorted(values, key=lambda each: each.is_fixed)}


def _path(template: str, values: Sequence[Placed]) -> str:
    by_name = _by_name(values)

    def fill(parameter: re.Match[str]) -> str:
        if (given := by_name.get(parameter[1])) is None or given.value is None:
            raise ToolError(f"The API needs a value for `{parameter[1]}`.", next_step=NOT_SENT)
        text = path_text(given.place, given.value)
        # Some servers decode `%2F` before they resolve `..`, so escaping alone is not enough.
        if not text or {".", ".."} & {*re.split(r"[/\\]", unquote(text))}:
            wrong = f"`{parameter[1]}` cannot be empty, or have `.` or `..` as a part of its path."
            raise ToolError(wrong, next_step=NOT_SENT)
        return text

    return PATH_PARAMETER.sub(fill, template)


def _encode(values: Sequence[Placed], separator: str) -> str:
    """An object's keys can become names, so a fixed name is kept from every other value."""
    fixed = {escape(each.place.name) for each in values if each.is_fixed}
    return separator.join(
        f"{name}={unquote(text) if _is_sent_verbatim(each) else text}"
        for each in values
        if each.value is not None
        for name, text in form_pairs(each.place, each.value)
        if each.is_fixed or name not in fixed
    )


def _is_sent_verbatim(given: Placed) -> bool:
    """A session's cookie must go back exactly as it was issued, and servers do not unescape it."""
    return given.is_fixed and given.place.location is Location.COOKIE


def _headers(values: Sequence[Placed]) -> dict[str, str]:
    given = (each for each in values if each.value is not None)
    ordered = sorted(given, key=lambda each: each.is_fixed)
    headers = {each.place.name.lower(): header_text(each.place, each.value) for each in ordered}
    if broken := [name for name, text in headers.items() if re.search(r"[\x00-\x1f\x7f]", text)]:
        raise ToolError(f"`{broken[0]}` cannot hold a line break.", next_step=NOT_SENT)
    return {name: text.strip() for name, text in headers.items()}


def _body(binding: Binding, values: Sequence[Placed]) -> tuple[dict[str, str], dict[str, Any]]:
    """Returns the headers that describe the body, and the options of a request that hold it."""
    parts = _by_name(values)
    whole = parts.pop("", None)
    is_one_argument = any(
        p.location is Location.BODY and not p.name for p in binding.arguments.values()
    )
    if not values and (is_one_argument or not binding.media_type):
        return {}, {}
    fields = {name: each.value for name, each in parts.items()}
    body = whole.value if whole and not parts else as_object(whole and whole.value) | fields
    media_type = binding.media_type or "application/json"
    if media_type.startswith("multipart/"):
        encoded = [name for name, each in parts.items() if each.place.style == BASE64]
        return {}, {"files": _multipart(as_object(body), binding.files, encoded)}
    if whole and whole.place.style == BASE64:
        return {"content-type": media_type}, {"content": _decoded("body", body)}
    if media_type.startswith("application/x-www-form-urlencoded") and not isinstance(body, str):
        inner = [Placed(Place().replace(name=key), each) for key, each in as_object(body).items()]
        text = _encode([parts.get(each.place.name, each) for each in inner], "&")
    else:
        text = format_json(body) if "json" in media_type else as_plain_text(body)
    return {"content-type": media_type}, {"content": text.encode()}


def _multipart(
    body: JsonObject, files: Sequence[str], encoded: Sequence[str]
) -> list[tuple[str, tuple[Any, bytes]]]:
    def part(name: str, item: Json) -> tuple[Any, bytes]:
        if name in encoded:
            return name, _decoded(name, item)
        return name if name in files else None, as_plain_text(item).encode()

    return [
        (name, part(name, item))
        for name, value in body.items()
        for item in (value if isinstance(value, list) else [value])
        if item is not None
    ]


def _decoded(name: str, value: Json) -> bytes:
    text = "".join(value.split()) if isinstance(value, str) else "?"
    if len(text) % 4 or not re.fullmatch("[A-Za-z0-9+/]*={0,2}", text):
        raise ToolError(f"`{name}` must be a file's bytes in base64.", next_step=NOT_SENT)
    return b64decode(text)
