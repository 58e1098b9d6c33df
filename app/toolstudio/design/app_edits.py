"""Sets a tool's UI resource or visibility, and keeps the older spellings that it has in step."""

from toolstudio.design import apps
from toolstudio.design.edits import Edit, Put, put
from toolstudio.schema import pointers
from toolstudio.schema.json_values import ABSENT, Json, JsonObject, as_list

# These point into a tool's document.
ADDRESSES = [f"/definition{place}" for place in apps.RESOURCE_URIS]
VISIBILITY = f"/definition{apps.VISIBILITY}"
POINTERS = (*ADDRESSES, VISIBILITY)
_OPENAI_VISIBILITY = f"/definition{apps.OPENAI_VISIBILITY}"


def set_value(document: JsonObject, pointer: str, value: Json, seen: Json) -> Edit:
    value = (value.strip() or ABSENT) if isinstance(value, str) else value
    missing = [
        place
        for place in ("/definition/_meta", "/definition/_meta/ui")
        if pointers.is_within(pointer, place) and pointers.find(document, place) in (ABSENT, None)
    ]
    if missing and value is ABSENT:
        return []
    copies = dict.fromkeys(ADDRESSES, value)
    if pointer == VISIBILITY:
        is_public = value is ABSENT or apps.Audience.MODEL in as_list(value)
        copies = {_OPENAI_VISIBILITY: "public" if is_public else "private"}
    return [
        *(put(document, place, {}) for place in missing),
        Put(pointer, value, seen),
        *(
            put(document, place, copy)
            for place, copy in copies.items()
            if place != pointer and pointers.find(document, place) is not ABSENT
        ),
    ]


def follow_address(document: JsonObject, old: str, new: str) -> Edit:
    return [put(document, at, new) for at in ADDRESSES if pointers.find(document, at) == old]
