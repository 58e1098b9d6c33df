"""Turns a design's text into parts of Python source. Nothing else may put that text there."""

import json
import keyword
import re
import textwrap
from hashlib import sha256

from toolstudio.design.naming import ascii_words, slug

_PLAIN = re.compile(r"[a-z][a-z0-9]*(?:_[a-z0-9]+)*")
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(?:com|lpt)[0-9]")
_LONGEST_NAME = 64
WIDTH = 100


def module_name(tool_name: str) -> str:
    """Returns a tool's module name, which depends on no other tool and so never changes.

    A plain snake_case name is used as it is. Any other name gets two underscores and a hash, so
    that it cannot clash with a plain one.
    """
    is_reserved = keyword.iskeyword(tool_name) or _WINDOWS_DEVICE.fullmatch(tool_name)
    if _PLAIN.fullmatch(tool_name) and len(tool_name) <= _LONGEST_NAME and not is_reserved:
        return tool_name
    stem = slug(tool_name, "tool").replace("-", "_")
    start = "tool_" if stem[0].isdigit() else ""
    return f"{start}{stem}__{sha256(tool_name.encode()).hexdigest()[:8]}"


def class_name(text: str) -> str:
    name = "".join(word.capitalize() for word in ascii_words(text))[:_LONGEST_NAME]
    return name if name[:1].isalpha() else f"Field{name}"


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
    return textwrap.wrap(line, columns, subsequent_indent=margin, break_on_hyphens=False) or [""]


def _escape_line(line: str) -> str:
    visible = "".join(c if c.isprintable() and c != "\\" else ascii(c)[1:-1] for c in line)
    return re.sub(r'^"|"(?=")|"$', r'\\"', visible)
