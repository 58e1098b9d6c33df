"""JSON Pointers (RFC 6901), which name every place that an edit or a finding is about."""

from collections.abc import Iterable, Sequence

from toolstudio.schema.json_values import ABSENT, Json


def child(pointer: str, key: str | int) -> str:
    return f"{pointer}/{str(key).replace('~', '~0').replace('/', '~1')}"


def keys(pointer: str) -> list[str]:
    found = pointer.split("/")[1:]
    return [key.replace("~1", "/").replace("~0", "~") for key in found] if "~" in pointer else found


def parent(pointer: str) -> str:
    return pointer.rpartition("/")[0]


def last_key(pointer: str) -> str:
    return keys(pointer)[-1] if "/" in pointer else ""


def is_within(pointer: str, ancestor: str) -> bool:
    return pointer == ancestor or pointer.startswith(ancestor + "/")


def as_index(key: str) -> int | None:
    return int(key) if key.isascii() and key.isdigit() and len(key) < 10 else None


def member(container: Json, key: str) -> Json:
    if isinstance(container, dict):
        return container.get(key, ABSENT)
    index = as_index(key)
    if isinstance(container, list) and index is not None and index < len(container):
        return container[index]
    return ABSENT


def find(document: Json, pointer: str) -> Json:
    """Returns the value at `pointer`, or `ABSENT`."""
    for key in keys(pointer):
        document = document.get(key, ABSENT) if type(document) is dict else member(document, key)
        if document is ABSENT:
            break
    return document


def without(document: Json, places: Iterable[str]) -> Json:
    """Returns a copy that lacks these members of objects, and any object that they leave empty."""
    for place in places:
        document = _without(document, keys(place))
    return document


def _without(value: Json, path: Sequence[str]) -> Json:
    if not isinstance(value, dict) or path[0] not in value:
        return value
    key, *below = path
    inner = _without(value[key], below) if below else {}
    return value | {key: inner} if inner != {} else {k: v for k, v in value.items() if k != key}
