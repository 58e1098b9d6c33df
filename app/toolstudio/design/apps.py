"""MCP Apps: the page that a client shows for a tool, and who may call the tool.

The keys are those of the extension's specification of 2026-01-26, under a tool's `_meta`. Older
spellings are still read, because servers in use have them.
"""

from enum import StrEnum

from toolstudio.schema import pointers
from toolstudio.schema.json_values import ABSENT, Json, as_object, as_text

SCHEME, MIME_TYPE = "ui://", "text/html;profile=mcp-app"
# These point into a tool's definition.
RESOURCE_URI, VISIBILITY = "/_meta/ui/resourceUri", "/_meta/ui/visibility"
OPENAI_TEMPLATE = "/_meta/openai~1outputTemplate"
RESOURCE_URIS = (RESOURCE_URI, "/_meta/ui~1resourceUri", OPENAI_TEMPLATE)
OPENAI_VISIBILITY = "/_meta/openai~1visibility"
PLACES = (*RESOURCE_URIS, VISIBILITY, OPENAI_VISIBILITY)


class Audience(StrEnum):
    MODEL = "model"
    APP = "app"


def has_meta(definition: Json) -> bool:
    """Most tools have none, and so nothing to do with apps."""
    return "_meta" in as_object(definition)


def ui_pointer(definition: Json) -> str:
    """Returns where the tool names its page, or else where it should."""
    places = RESOURCE_URIS if has_meta(definition) else ()
    return next((at for at in places if pointers.find(definition, at) is not ABSENT), RESOURCE_URI)


def ui_address(definition: Json) -> str:
    return (
        as_text(pointers.find(definition, ui_pointer(definition))) if has_meta(definition) else ""
    )


def audiences(definition: Json) -> frozenset[Audience]:
    """Returns who may call the tool. Unless it says otherwise, both may."""
    if isinstance(listed := pointers.find(definition, VISIBILITY), list):
        return frozenset(each for each in Audience if each in listed)
    is_private = pointers.find(definition, OPENAI_VISIBILITY) == "private"
    return frozenset([Audience.APP] if is_private else Audience)


def is_for_model(definition: Json) -> bool:
    return not has_meta(definition) or Audience.MODEL in audiences(definition)
