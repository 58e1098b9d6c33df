"""Writes a value as text in a path, a query, a header or a form, in each of OpenAPI's styles."""

from collections.abc import Callable
from urllib.parse import quote

from toolstudio.runtime.binding import Place
from toolstudio.runtime.replies import format_json
from toolstudio.schema.json_values import Json

DELIMITERS = {"spaceDelimited": "%20", "pipeDelimited": "%7C"}


def as_plain_text(value: Json) -> str:
    return value if isinstance(value, str) else format_json(value)


def escape(value: Json) -> str:
    return quote(as_plain_text(value), safe="")


def explodes_in_a_form(place: Place) -> bool:
    return place.style in ("", "form") if place.explode is None else place.explode


def form_pairs(place: Place, value: Json) -> list[tuple[str, str]]:
    """Returns the escaped names and values for a query, a cookie or a form."""
    name = escape(place.name)
    if place.style == "json" or not isinstance(value, dict | list):
        return [(name, escape(format_json(value) if place.style == "json" else value))]
    if place.style == "deepObject":
        return _nested_pairs(name, value)
    if not explodes_in_a_form(place):
        return [(name, DELIMITERS.get(place.style, ",").join(_pieces(value, False, escape)))]
    if isinstance(value, dict):
        return [(escape(key), escape(each)) for key, each in value.items() if each is not None]
    return [(name, escape(item)) for item in value]


def path_text(place: Place, value: Json) -> str:
    value = format_json(value) if place.style == "json" else value
    explodes, pieces = bool(place.explode), _pieces(value, bool(place.explode), escape)
    if place.style == "label":
        return "." + ("." if explodes else ",").join(pieces)
    if place.style == "matrix":
        pairs = form_pairs(place.replace(style="form", explode=explodes), value)
        return "".join(f";{name}={text}" for name, text in pairs)
    return ",".join(pieces)


def header_text(place: Place, value: Json) -> str:
    value = format_json(value) if place.style == "json" else value
    return ",".join(_pieces(value, bool(place.explode), as_plain_text))


def _pieces(value: Json, explodes: bool, write: Callable[[Json], str]) -> list[str]:
    if not isinstance(value, dict):
        return list(map(write, value if isinstance(value, list) else [value]))
    joiner = "=" if explodes else ","
    return [f"{write(key)}{joiner}{write(each)}" for key, each in value.items()]


def _nested_pairs(name: str, value: Json) -> list[tuple[str, str]]:
    if not isinstance(value, dict | list):
        return [] if value is None else [(name, escape(value))]
    members = value.items() if isinstance(value, dict) else enumerate(value)
    return [
        pair for key, each in members for pair in _nested_pairs(f"{name}%5B{escape(key)}%5D", each)
    ]
