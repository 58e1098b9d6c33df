"""Writes the JSON files that exports produce."""

from json import JSONEncoder

from toolstudio.design.limits import MAX_BYTES
from toolstudio.schema.json_values import Json, compact


def write_json(document: Json) -> str:
    """Returns the text of a JSON file, indented unless that makes it too large to import again."""
    pieces, size = [], 0
    for piece in JSONEncoder(ensure_ascii=False, indent=2).iterencode(document):
        pieces.append(piece)
        size += len(piece.encode())
        # Half is left free, because a form that uploads the file adds to its size.
        if size > MAX_BYTES // 2:
            return compact(document) + "\n"
    return "".join(pieces) + "\n"
