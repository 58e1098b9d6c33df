from urllib.parse import quote, unquote

from toolstudio.schema import pointers
from toolstudio.schema.json_values import ABSENT, Json, JsonObject


def ref_pointer(schema: JsonObject) -> str | None:
    """Where a local `$ref` points, relative to its root schema."""
    ref = schema.get("$ref")
    is_local = isinstance(ref, str) and (ref == "#" or ref.startswith("#/"))
    return unquote(schema["$ref"][1:]) if is_local else None


def ref_to(pointer: str) -> str:
    return "#" + quote(pointer, safe="/$~")


def ref_target(root: JsonObject, schema: JsonObject) -> Json:
    pointer = ref_pointer(schema)
    return ABSENT if pointer is None else pointers.find(root, pointer)
