"""Splits a pasted command into words, however it was copied. Nothing is expanded or run."""

import re

from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message

# A line is continued with `\` in a POSIX shell, with `^` in cmd and with a backtick in PowerShell.
# A command that was flattened to one line still has those marks, each with a space before it.
_BETWEEN_WORDS = re.compile(r"(?:\s|[\\^`](?=\s)|#.*)*")
_PIECE = re.compile(
    r"""
      \$'(?P<escaped>(?:[^'\\]|\\.)*)'
    | '(?P<single>[^']*)'
    | "(?P<double>(?:[^"\\]|\\.)*)"
    | [\u2018\u201c](?P<curly>[^\u2019\u201d]*)[\u2019\u201d]
    | (?P<continued>)[\\^`][ \t]*\n
    | \\(?P<literal>.)
    | (?P<plain>[^\s'"|;\u2018\u201c])
    """,
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|[nrt'\"\\])")
_CONTROLS = {"n": "\n", "r": "\r", "t": "\t"}


def shell_words(command: str) -> list[str]:
    """Returns the words up to the first pipe, without comments."""
    text, words = _without_carets(command.replace("\r\n", "\n")), []
    position = _after_gap(text, 0)
    while position < len(text) and text[position] != "|":
        pieces = []
        while piece := _PIECE.match(text, position):
            pieces.append(_text_of(piece))
            position = piece.end()
        if text.startswith(("'", '"', "\u2018", "\u201c"), position):
            raise BadInput(Message("The command has a quote that is not closed."))
        words.append("".join(pieces))
        position = _after_gap(text, position + text.startswith(";", position))
    return words


def _after_gap(text: str, position: int) -> int:
    gap = _BETWEEN_WORDS.match(text, position)
    return gap.end() if gap else position


def _without_carets(command: str) -> str:
    """A browser's "Copy as cURL (cmd)" puts a caret before every quote and special character."""
    is_for_cmd = re.match(r'\s*curl\S*( --url)? \^"', command)
    return re.sub(r"\^(?:\n|(.))", r"\1", command) if is_for_cmd else command


def _text_of(piece: re.Match[str]) -> str:
    text = piece[piece.lastgroup or 0]
    if piece.lastgroup == "escaped":
        return _ESCAPE.sub(_unescaped, text)
    if piece.lastgroup == "double":
        return re.sub(r'\\(?:\n|(["\\$`]))', r"\1", text)
    return text


def _unescaped(escape: re.Match[str]) -> str:
    code = escape[1]
    character = chr(int(code[1:], 16)) if code[1:] else _CONTROLS.get(code, code)
    # Half of a surrogate pair could not be stored.
    return character.encode(errors="replace").decode()
