"""What a server printed or streamed: one JSON-RPC message a line, perhaps as an event's data."""

from toolstudio.design.primitives import PRIMITIVES
from toolstudio.schema.json_parser import parse
from toolstudio.schema.json_values import JsonObject, as_list, as_object, compact


def read_transcript(text: str) -> JsonObject | None:
    """Returns one reply with the lists of every page, or else the last message, if there is one."""
    messages = _messages(text) if '"jsonrpc"' in text else []
    results = [as_object(message.get("result")) for message in messages]
    lists: JsonObject = {}
    for key in (*PRIMITIVES, "tools"):
        if pages := [result for result in results if key in result]:
            # The list may have been asked for more than once.
            entries = {compact(entry): entry for page in pages for entry in as_list(page[key])}
            lists |= pages[-1] | {key: list(entries.values())}
    if not lists:
        return messages[-1] if messages else None
    return {"result": {"instructions": results[0].get("instructions")} | lists}


def _messages(text: str) -> list[JsonObject]:
    """A reply that stands alone is ordinary JSON, and no transcript."""
    lines = (
        line.removeprefix("data: ").removeprefix("data:").rstrip() for line in text.split("\n")
    )
    whole = [line for line in lines if line.startswith('{"') and line.endswith("}")]
    objects = [] if whole == [text.strip()] else map(parse, whole)
    return [each for each in objects if "jsonrpc" in each]
