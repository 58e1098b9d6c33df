"""How a stored value is shown as text that a person can edit, and how that text is read back.

Reading never fails. A half-typed number is stored as text, and the rubric points at it.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from toolstudio.errors import BadInput
from toolstudio.schema.json_parser import parse
from toolstudio.schema.json_values import (
    ABSENT,
    Json,
    as_object,
    compact,
    inline,
    pretty,
    unquoted,
)


class Codec(NamedTuple):
    show: Callable[[Json], str]
    read: Callable[[str], Json]


def _read_json(text: str) -> Json:
    try:
        return parse(text)
    except BadInput:
        return text


def _read_literal(text: str) -> Json:
    """Plain text, except that `null` is null and quotes give any text, such as an empty one.

    Spaces around plain text cannot be seen, so they count only within quotes.
    """
    text = text.strip() or text
    value = _read_json(text) if text == "null" or text.startswith('"') else text
    return value if isinstance(value, str | None) else text


def _read_count(text: str) -> Json:
    """As people write large numbers: `200,000`, `200 000` or `200k`."""
    match = re.fullmatch(r"([0-9]{1,3}(?:[, _]?[0-9]{3}){0,3}) ?([km]?)", text.strip().lower())
    if match is None:
        return text
    return int(re.sub("[, _]", "", match[1])) * {"": 1, "k": 1_000, "m": 1_000_000}[match[2]]


def _unambiguous(read: Callable[[str], Json]) -> Codec:
    def show(value: Json) -> str:
        is_plain = isinstance(value, str) and value.strip() and value.isprintable()
        return str(value) if is_plain and read(value) == value else inline(value)

    return Codec(show, read)


def _one_a_line(item: Codec) -> Codec:
    def show(value: Json) -> str:
        return "\n".join(map(item.show, value if isinstance(value, list) else [value]))

    def read(text: str) -> Json:
        return [item.read(line) for line in text.split("\n") if line.strip()] or ABSENT

    return Codec(show, read)


def _show_statuses(value: Json) -> str:
    return "\n".join(f"{key}: {unquoted(member)}" for key, member in as_object(value).items())


def _read_statuses(text: str) -> Json:
    """Each line has an HTTP status and the code of an error, as in `5XX: upstream_down`."""
    pairs = (line.partition(":") for line in text.split("\n") if line.strip())
    return {key.strip().upper(): member.strip() for key, _, member in pairs} or ABSENT


def _read_phrases(text: str) -> Json:
    """Each line has a phrase, which may hold colons, and the code of an error."""
    pairs = (line.rpartition(":") for line in text.split("\n") if line.strip())
    return {(key or code).strip(): code.strip() * bool(key) for key, _, code in pairs} or ABSENT


_JSON, _LITERAL = _unambiguous(_read_json), _unambiguous(_read_literal)
CODECS = {
    "text": Codec(unquoted, str),
    "json": _JSON,
    "pretty": Codec(
        lambda v: pretty(v) if isinstance(v, dict | list) else _JSON.show(v), _read_json
    ),
    "count": Codec(lambda v: f"{v:,}" if type(v) is int else _JSON.show(v), _read_count),
    "literal": _LITERAL,
    "statuses": Codec(_show_statuses, _read_statuses),
    "phrases": Codec(_show_statuses, _read_phrases),
    "json-lines": _one_a_line(_JSON),
    "literal-lines": _one_a_line(_LITERAL),
}


def read(codec: str, text: str) -> Json:
    """An empty control means no value."""
    return CODECS[codec].read(text) if text else ABSENT


def show(codec: str, value: Json) -> str:
    return "" if value is ABSENT else CODECS[codec].show(value)


def base_of(value: Json) -> str:
    """The exact value that a control showed, which its next edit is checked against."""
    return "" if value is ABSENT else compact(value)


def value_of_base(base: str) -> Json:
    return parse(base) if base else ABSENT
