"""Reads JSON strictly, so that whatever is stored can be written back unchanged."""

import json
import math
import re
from collections import Counter
from typing import NoReturn

from toolstudio.errors import BadInput, BadSyntax, TooLarge
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import (
    Json,
    JsonObject,
    compact,
)

_ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
_UNEXPECTED = Message("this character does not belong here.")
_SYNTAX_REASONS = {
    "Expecting value": Message("a value is missing. Look for a stray comma or unquoted text."),
    "Expecting ','": Message("a comma or a closing bracket is missing."),
    "Expecting ':'": Message("a colon is missing after the key."),
    "Expecting property": Message("a key in double quotes is missing. Look for a stray comma."),
    "Illegal trailing": Message("a comma must not come before a closing bracket."),
    "Unterminated": Message("the text that starts here has no closing quote."),
    "Invalid control": Message("close the quote, or write a line break inside text as \\n."),
    "Invalid \\": Message("a backslash inside text must be doubled."),
    "Extra data": Message("more text follows the end of the document."),
}


def escape_surrogates(text: str) -> str:
    """Escapes halves of surrogate pairs, so that unchecked text can be quoted in a message."""
    return text.encode(errors="backslashreplace").decode()


def decode(data: bytes) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        raise BadInput(
            Message(
                "Line {line} is not UTF-8 or UTF-16 text. Save the file as UTF-8.",
                line=data.count(b"\n", 0, error.start) + 1,
            )
        ) from error


def parse(text: str) -> Json:
    """Reads JSON, and refuses what could not be stored and written back unchanged."""
    try:
        value = _DECODER.decode(text)
        # Encoding fails on half of a surrogate pair.
        (compact(value) if _ESCAPED_SURROGATE.search(text) else text).encode()
    except json.JSONDecodeError as error:
        raise BadSyntax("JSON", _syntax_reason(error), error.lineno, error.colno) from error
    except UnicodeEncodeError as error:
        raise BadInput(Message("The text holds half of a Unicode surrogate pair.")) from error
    except RecursionError as error:
        raise TooLarge(Message("The JSON is nested too deeply.")) from error
    except ValueError as error:
        raise TooLarge(Message("A number has too many digits.")) from error
    return value


def _syntax_reason(error: json.JSONDecodeError) -> Message:
    if error.doc.startswith(("```", "//", "/*"), error.pos):
        return Message("JSON cannot hold a comment or a Markdown fence. Remove it.")
    matches = (reason for start, reason in _SYNTAX_REASONS.items() if error.msg.startswith(start))
    return next(matches, _UNEXPECTED)


def _without_repeated_keys(pairs: list[tuple[str, Json]]) -> JsonObject:
    members = dict(pairs)
    if len(members) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise BadInput(
            Message(
                "The key `{key}` appears twice in one object. Keep one.", key=escape_surrogates(key)
            )
        )
    return members


def _refuse_number(text: str) -> NoReturn:
    raise BadInput(Message("`{text}` is not a number that JSON can hold.", text=text[:40]))


def _parse_finite(text: str) -> float:
    number = float(text)
    return number if math.isfinite(number) else _refuse_number(text)


_DECODER = json.JSONDecoder(
    object_pairs_hook=_without_repeated_keys,
    parse_float=_parse_finite,
    parse_constant=_refuse_number,
)
