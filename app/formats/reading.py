"""The one way in for pasted text and files."""

from dataclasses import dataclass

from app.formats import design_file, mcp
from app.spec import limits
from app.spec.design import Design
from app.spec.errors import BadInput
from app.spec.jsontext import Json, JsonObject, decode, parse
from app.spec.message import Message


@dataclass(frozen=True)
class Imported:
    design: Design
    # What was changed or left out on the way in.
    notices: list[Message]


def read_bytes(data: bytes) -> Imported:
    limits.check_bytes(len(data))
    return read_text(decode(data))


def read_text(text: str) -> Imported:
    text = text.removeprefix("\ufeff")
    if not text.strip():
        raise BadInput(Message("There is nothing to read: the text is empty."))
    document = _listing(parse(text))
    notices: list[Message] = []
    limits.check_tool_count(len(document["tools"]))
    limits.check_json({key: value for key, value in document.items() if key != "tools"})
    for definition in document["tools"]:
        limits.check_definition(definition)
    # The studio's own files are read as they are, so that even a wrong draft comes back whole.
    if design_file.VERSION_KEY not in document:
        document, notices = _from_dump(document)
    return Imported(design_file.read(document), notices)


def _listing(document: Json) -> JsonObject:
    match document:
        case {"tools": list()}:
            return dict(document)
        case {"result": {"tools": list()} as result}:
            return dict(result)
        case list():
            return {"tools": document}
        case {"name": str(), "inputSchema": _} | {"name": str(), "input_schema": _}:
            return {"tools": [document]}
    raise BadInput(
        Message("No tools were found. Expected a design file or an object with a `tools` list.")
    )


def _from_dump(document: JsonObject) -> tuple[JsonObject, list[Message]]:
    tools = [mcp.mended(tool) for tool in document["tools"]]
    notices = []
    if count := sum(new != old for new, old in zip(tools, document["tools"], strict=True)):
        notices.append(
            Message(
                "Null members were dropped, or `input_schema` renamed, in {count} of the tools.",
                count=count,
            )
        )
    if document.get("nextCursor") is not None:
        notices.append(
            Message("This is only one page of the server's tools: it has a `nextCursor`.")
        )
    kept = {k: v for k, v in document.items() if k not in mcp.REPLY_KEYS and v is not None}
    return kept | {"tools": tools}, notices
