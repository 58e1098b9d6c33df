"""n8n's `$fromAI(key, description, type, default)`, which is how it declares a tool's argument."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from toolstudio.errors import BadInput
from toolstudio.schema.json_parser import parse
from toolstudio.schema.json_values import ABSENT, Json, unquoted

_OPENING = re.compile(r"\$fromAI\s*\(", re.I)
_PIECE = re.compile(r"""(['"`])((?:\\.|(?!\1)[^\\])*+)\1|[^'"`,()]+|.""", re.S)
_SPECIAL = re.compile(r"\{(?=\{)|\}(?=\})|\$(?=(?i:fromAI))|\.\s*+con(?=structor)")
_NESTING = {"(": 1, ")": -1}


class FromAiArgument(NamedTuple):
    key: str
    description: str = ""
    # `string`, `number`, `boolean` or `json`.
    type: str = "string"
    default: Json = ABSENT


def arguments_in(text: str) -> Iterator[FromAiArgument]:
    position = 0
    while opening := _OPENING.search(text, position):
        parts, position = _split_arguments(text, opening.end())
        key, description, kind, *default = [*parts, *["", "", "string"][len(parts) :]]
        yield FromAiArgument(
            key,
            description,
            kind.lower(),
            *(_parse_default(kind.lower(), it) for it in default[:1]),
        )


def _split_arguments(text: str, position: int) -> tuple[list[str], int]:
    """Returns the comma-separated arguments of one call, and the position where the call ends."""
    parts, depth = [""], 0
    while (piece := _PIECE.match(text, position)) and (piece[0] != ")" or depth):
        position, depth = piece.end(), depth + _NESTING.get(piece[0], 0)
        if piece[0] == "," and not depth:
            parts.append("")
        elif piece[1]:
            parts[-1] += _unescape(piece[2])
        else:
            parts[-1] += piece[0].strip()
    return parts, position


def _unescape(text: str) -> str:
    """Removes backslashes in two passes, as n8n does. The first turns even `\\n` into `n`."""
    return re.sub(r"""\\(['"`\\])""", r"\1", re.sub(r"\\(.)", r"\1", text, flags=re.S))


def _escape(text: str) -> str:
    escaped_once = re.sub(r"""\\(?=['"`\\])|(?<=\\)\\""", r"\\\\", one_line(text))
    return re.sub(r"['\\]", r"\\\g<0>", escaped_once)


def one_line(text: str) -> str:
    """Returns the text as it can stand inside an expression, which allows no line breaks."""
    return re.sub(r"[\r\n\u2028\u2029]", " ", neutralize(text))


def _parse_default(kind: str, text: str) -> Json:
    try:
        return text if kind == "string" else parse(text)
    except BadInput:
        return text


def neutralize(text: str) -> str:
    """Adds spaces so that n8n reads no `$fromAI`, `{{`, `}}` or `.constructor` in the text."""
    return _SPECIAL.sub(r"\g<0> ", text)


def expression(argument: FromAiArgument) -> str:
    return "={{ " + call(argument) + " }}"


def call(argument: FromAiArgument) -> str:
    texts = [argument.key, " ".join(argument.description.split()), argument.type]
    texts += [] if argument.default is ABSENT else [unquoted(argument.default)]
    return "$fromAI(" + ", ".join(f"'{_escape(text)}'" for text in texts) + ")"
