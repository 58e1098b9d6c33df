"""Compares the members of a definition that have no comparison of their own."""

from collections.abc import Container, Iterator

from toolstudio.analysis.diff.change import Change, Impact
from toolstudio.i18n.message import Message
from toolstudio.schema import pointers
from toolstudio.schema.json_values import Json, JsonObject, canonical

DISPLAY_ONLY = ("title", "icons")
# Writing one of these says no more than leaving the member out.
_DEFAULTS: dict[str, Json] = {"_meta": {}, "icons": [], "execution": {"taskSupport": "forbidden"}}


def member_changes(
    old: JsonObject,
    new: JsonObject,
    pointer: str,
    skipped: Container[str],
    harmless: Container[str] = DISPLAY_ONLY,
) -> Iterator[Change]:
    """An unknown key may affect callers, so a change to it is possibly breaking."""
    for key in (key for key in old | new if key not in skipped):
        before, after = (side.get(key, _DEFAULTS.get(key)) for side in (old, new))
        if canonical(before) != canonical(after):
            impact = Impact.HARMLESS if key in harmless else Impact.POSSIBLY_BREAKING
            message = Message("`{key}` changed.", key=key)
            yield Change("member-changed", impact, pointers.child(pointer, key), message)
