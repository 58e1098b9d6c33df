"""Short hashes by which a page shows which version of a field it would destroy."""

from hashlib import blake2b

from toolstudio.schema import pointers
from toolstudio.schema.json_values import ABSENT, JsonObject, compact


def fingerprint(document: JsonObject, pointer: str) -> str:
    value = pointers.find(document, pointer)
    content = compact([pointer] if value is ABSENT else [pointer, value])
    return blake2b(content.encode(), digest_size=8).hexdigest()


def changed_fingerprints(old: JsonObject, new: JsonObject, pointer: str) -> dict[str, str]:
    """Maps old fingerprints to new ones, for the place that was edited and all that hold it."""
    changed = {}
    while pointer:
        changed[fingerprint(old, pointer)] = fingerprint(new, pointer)
        pointer = pointers.parent(pointer)
    return changed
