"""JSON values: writing them, comparing them, and reading one that may have the wrong type."""

import json
from enum import Enum
from typing import Any, Final

# A draft may hold anything anywhere, so readers check types as they go.
Json = Any
JsonObject = dict[str, Any]


class Absent(Enum):
    ABSENT = "absent"


# No value at all, which is not the same as null.
ABSENT: Final = Absent.ABSENT


compact = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode
inline = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode
pretty = json.JSONEncoder(ensure_ascii=False, indent=2).encode


def unquoted(value: Json) -> str:
    """Returns text as it is, and any other value as JSON."""
    return value if isinstance(value, str) else inline(value)


def same(first: Json, second: Json) -> bool:
    """Equal values must also be written alike, since to Python `True`, `1` and `1.0` are equal."""
    if first != second:
        return False
    return first is second or isinstance(first, str) or compact(first) == compact(second)


def canonical(value: Json) -> str:
    """Returns a text that two values share exactly if JSON Schema takes them for equal."""
    if isinstance(value, dict):
        members = (f"{compact(key)}:{canonical(value[key])}" for key in sorted(value))
        return "{" + ",".join(members) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(canonical, value)) + "]"
    return compact(int(value) if isinstance(value, float) and value.is_integer() else value)


def as_object(value: Json) -> JsonObject:
    return value if isinstance(value, dict) else {}


def as_list(value: Json) -> list[Json]:
    return value if isinstance(value, list) else []


def as_text(value: Json) -> str:
    return value if isinstance(value, str) else ""
