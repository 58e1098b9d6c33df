"""Turns a design's text into parts of TypeScript source. Nothing else may put that text there."""

import json
import re
import textwrap

_IDENTIFIER = re.compile(r"[A-Za-z_$][A-Za-z0-9_$]*")
_WIDTH = 100


def literal(value: str | int | bool | None) -> str:
    return json.dumps(value, ensure_ascii=isinstance(value, str) and not value.isprintable())


def property_name(key: str) -> str:
    return key if _IDENTIFIER.fullmatch(key) else literal(key)


def comment(paragraphs: list[str], indent: int = 0) -> str:
    """Returns a documentation comment. Line breaks are kept, and long lines are wrapped."""
    margin = " " * indent
    text = "\n\n".join(paragraph.strip() for paragraph in paragraphs if paragraph.strip())
    lines = [
        _escape_line(part)
        for line in text.split("\n")
        for part in textwrap.wrap(line, _WIDTH - indent - 7, break_on_hyphens=False) or [""]
    ]
    if len(lines) == 1:
        return f"{margin}/** {lines[0]} */"
    return textwrap.indent("\n".join(["/**", *(f" * {x}".rstrip() for x in lines), " */"]), margin)


def _escape_line(line: str) -> str:
    """`*/` would end the comment, and `@` could start a directive such as `@ts-ignore`."""
    visible = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in line)
    return re.sub(r"(?<=\*)/|(?<!\w)@", r"\\\g<0>", visible)
