"""Text from the JSON view that does not parse yet.

It is kept beside the last good definition, and is no part of the design. While a tool is being
edited it is a member of the tool's document, so that it has conflicts and undo like any other.
"""

from toolstudio.db.draft import Draft
from toolstudio.db.tools import StoredTool
from toolstudio.design.edits import NOT_AN_EDIT
from toolstudio.errors import BadInput
from toolstudio.schema.json_values import JsonObject

KEY = "unparsed"
POINTER = f"/{KEY}"


def unparsed_member(text: str, started_from: str) -> list[str]:
    """`started_from` is the text of the definition as it last parsed."""
    return [text, started_from]


def read(row: StoredTool) -> JsonObject:
    return (
        {}
        if row.unparsed is None
        else {KEY: unparsed_member(row.unparsed, row.unparsed_base or "")}
    )


def write(draft: Draft, tool_id: str, document: JsonObject) -> None:
    match document.get(KEY):
        case [str(text), str(started_from)]:
            draft.keep_unparsed(tool_id, text, started_from)
        case None:
            draft.keep_unparsed(tool_id, None, None)
        case _:
            raise BadInput(NOT_AN_EDIT)
