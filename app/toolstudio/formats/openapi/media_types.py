"""Chooses, among the media types of a body or a response, the one that holds plain JSON."""

import re

from toolstudio.schema.json_values import JsonObject, as_object

# The best comes first. A JSON Patch is JSON too, but a list of operations is harder to fill in
# than the plain object. Streams such as `application/x-ndjson` hold more than one JSON value.
_JSON_TYPES = [
    re.compile(pattern)
    for pattern in (
        r"(application|text)/json",
        r"application/(?!json-patch\+).+\+json",
        r"application/json-patch\+json",
        r"(application|\*)/\*",
    )
]


def json_media_type(content: JsonObject) -> str | None:
    candidates = [media for media in content if not _is_binary(as_object(content[media]))]
    matches = (
        media
        for pattern in _JSON_TYPES
        for media in candidates
        if pattern.fullmatch(media.partition(";")[0].strip().lower())
    )
    return next(matches, None)


def body_media_type(content: JsonObject) -> str:
    """A form keeps its fields apart, as JSON does, so it is the next best."""
    forms = (media for media in content if "form" in media)
    return json_media_type(content) or next(forms, None) or next(iter(content), "")


def _is_binary(described: JsonObject) -> bool:
    return as_object(described.get("schema")).get("format") == "binary"
