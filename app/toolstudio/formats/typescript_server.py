"""Exports a TypeScript server, and names what JavaScript cannot do as it was designed."""

import re
from contextlib import suppress

import regress

from toolstudio.codegen.typescript.project import project_files
from toolstudio.design.bindings.gaps import export_notices
from toolstudio.design.tool import SCHEMA_KEYS
from toolstudio.design.toolset import Design
from toolstudio.formats.conversion import Exported
from toolstudio.i18n.message import Message
from toolstudio.i18n.notices import Notices
from toolstudio.schema.json_values import Json, as_object
from toolstudio.schema.walk import walk

_UNREADABLE_PATTERN = Message(
    "JavaScript cannot read a pattern, so every call to its tool fails until you rewrite it."
)
_ROUNDED_NUMBER = Message("JavaScript cannot hold an integer this large, so it is listed rounded.")
_NEEDS_UNICODE_FLAG = re.compile(r"\\[pPAzZ]")


def write(design: Design) -> Exported:
    files, notices = project_files(design), Notices()
    for tool in design.tools:
        for schema in (*map(tool.definition.get, SCHEMA_KEYS), tool.notes.text_schema):
            if not all(map(_is_readable, _patterns(schema))):
                notices.add(_UNREADABLE_PATTERN, tool.name)
        if _has_rounded_number(tool.definition):
            notices.add(_ROUNDED_NUMBER, tool.name)
    return Exported(files, notices.messages() + export_notices(design.tools))


def _patterns(root: Json) -> set[str]:
    schemas = [node.schema for node in walk(root)]
    for_keys = {key for schema in schemas for key in as_object(schema.get("patternProperties"))}
    return for_keys | {schema["pattern"] for schema in schemas if "pattern" in schema}


def _is_readable(pattern: str) -> bool:
    """Tries what `compilePattern` in the server's `keywords.ts` will try."""
    for flags in ["u"] if _NEEDS_UNICODE_FLAG.search(pattern) else ["u", ""]:
        with suppress(regress.RegressError):
            regress.Regex(pattern, flags)
            return True
    return False


def _has_rounded_number(value: Json) -> bool:
    if isinstance(value, dict | list):
        return any(map(_has_rounded_number, value.values() if isinstance(value, dict) else value))
    return isinstance(value, int) and abs(value) > 2**53
