"""Writes the JSON files that exports produce."""

from itertools import islice
from json import JSONEncoder

from toolstudio.design.limits import MAX_BYTES
from toolstudio.schema.json_values import Json, compact


def write_json(document: Json) -> str:
    """Returns the text of a JSON file, indented unless that makes it too large to import again."""
    pieces = JSONEncoder(ensure_ascii=False, indent=2).iterencode(document)
    chunks, size = [], 0
    while chunk := "".join(islice(pieces, 1_000)):
        chunks.append(chunk)
        size += len(chunk.encode())
        # Half is left free, because a form that uploads the file adds to its size.
        if size > MAX_BYTES // 2:
            return compact(document) + "\n"
    return "".join(chunks) + "\n"
