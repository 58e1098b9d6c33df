"""Turns a design's text into parts of Python source. Nothing else may put that text there."""

import json
import keyword
import re
import textwrap

WIDTH = 100


def is_attribute(name: str) -> bool:
    """Whether a key survives as written in a class body, where `__x` would be mangled."""
    is_plain = name.isascii() and name.isidentifier() and not name.startswith("__")
    return is_plain and not keyword.iskeyword(name)


def literal(value: str | int | bool | None) -> str:
    if isinstance(value, str) and value.isprintable() and '"' not in value:
        return json.dumps(value, ensure_ascii=False)
    return repr(value)


def docstring(paragraphs: list[str], indent: int) -> str:
    """Returns the source of a docstring. Line breaks are kept, and long lines are wrapped."""
    margin = " " * indent
    text = "\n\n".join(paragraph.strip() for paragraph in paragraphs if paragraph.strip())
    lines = [
        _escape_line(part)
        for line in text.split("\n")
        for part in _wrap_line(line.expandtabs(4).rstrip(), WIDTH - indent - 6)
    ]
    if len(lines) == 1:
        return f'{margin}"""{lines[0]}"""'
    return textwrap.indent('"""' + "\n".join(lines) + '\n"""', margin)


def _wrap_line(line: str, width: int) -> list[str]:
    margin = " " * min(len(line) - len(line.lstrip()), 16)
    # A Hangul syllable is two columns wide.
    columns = width if line.isascii() else width * 3 // 5
    # Most lines fit as they are, and `wrap` is slow to find that out.
    if len(line) <= columns and line.isprintable():
        return [line]
    return textwrap.wrap(line, columns, subsequent_indent=margin, break_on_hyphens=False) or [""]


def _escape_line(line: str) -> str:
    if "\\" in line or not line.isprintable():
        line = "".join(c if c.isprintable() and c != "\\" else ascii(c)[1:-1] for c in line)
    return re.sub(r'^"|"(?=")|"$', r'\\"', line)
