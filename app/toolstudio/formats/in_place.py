"""Writes a changed design back into the file that it was read from."""

import re
from json import JSONEncoder

from toolstudio.design.toolset import Design
from toolstudio.errors import BadInput
from toolstudio.formats import design_file
from toolstudio.formats.conversion import Family, Imported
from toolstudio.formats.tool_lists import find_tool_list
from toolstudio.i18n.message import Message
from toolstudio.schema.json_parser import parse
from toolstudio.schema.json_values import Json

_INDENT = re.compile(r"\s*[\[{][ \t]*\r?\n([ \t]*)")
_CANNOT = Message(
    "Only a design file or a list of MCP tools in plain JSON can be changed in place. "
    "Convert it with `toolstudio export --to design`."
)


def rewritten(text: str, imported: Imported, new: Design) -> str:
    """`new` has the file's own tools in their order. What it did not change stays as it was."""
    document, old = _plain_json(text, imported), imported.design
    if new == old:
        return text
    entries = find_tool_list(document)[1]
    if [document] == entries:
        return _in_the_style_of(text, new.tools[0].definition)
    for position, (before, after) in enumerate(zip(old.tools, new.tools, strict=True)):
        if before.definition != after.definition:
            entries[position] = after.definition
    if isinstance(document, dict):
        _update_the_rest(document, old, new)
    return _in_the_style_of(text, document)


def _plain_json(text: str, imported: Imported) -> Json:
    """Comments, YAML and other vendors' forms would be lost on the way back."""
    if not (
        imported.keeps_positions and {*imported.source.families} <= {Family.DESIGN, Family.MCP}
    ):
        raise BadInput(_CANNOT)
    try:
        return parse(text)
    except BadInput:
        raise BadInput(_CANNOT) from None


def _update_the_rest(document: Json, old: Design, new: Design) -> None:
    """A bare list of tools stays one, and so does not gain notes."""
    before, after = design_file.to_document(old), design_file.to_document(new)
    for key in after.keys() - {"tools"}:
        if after[key] != before.get(key) and (key in document or design_file.detect(document)):
            document[key] = after[key]


def _in_the_style_of(text: str, document: Json) -> str:
    indent = _INDENT.match(text)
    encoder = JSONEncoder(
        ensure_ascii=text.isascii() and "\\u" in text,
        indent=indent[1] if indent else None,
        separators=(",", ": ") if indent else (", ", ": ") if '": ' in text[:200] else (",", ":"),
    )
    written = encoder.encode(document).replace("\n", "\r\n" if "\r\n" in text else "\n")
    return written + text[len(text.rstrip()) :]
