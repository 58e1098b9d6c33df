"""Compares what two versions of a tool say of MCP Apps: its page, and who may call it."""

from collections.abc import Iterator

from toolstudio.analysis.diff.change import Change, Impact
from toolstudio.design import apps
from toolstudio.design.apps import Audience
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import JsonObject

# By the audience, and whether it may call the tool now.
_VISIBILITY = {
    (Audience.MODEL, False): (Impact.BREAKING, Message("The model no longer sees the tool.")),
    (Audience.MODEL, True): (Impact.ROUTING, Message("The model now sees the tool.")),
    (Audience.APP, False): (Impact.POSSIBLY_BREAKING, Message("An app may no longer call it.")),
    (Audience.APP, True): (Impact.HARMLESS, Message("An app may now call it.")),
}


def app_changes(old: JsonObject, new: JsonObject) -> Iterator[Change]:
    before, after = apps.audiences(old), apps.audiences(new)
    for audience in sorted(before ^ after):
        impact, message = _VISIBILITY[audience, audience in after]
        yield Change("visibility-changed", impact, apps.VISIBILITY, message)
    addresses = apps.ui_address(old), apps.ui_address(new)
    if addresses[0] != addresses[1]:
        # Clients read the address from the listing, so only taking the page away is felt.
        impact = Impact.HARMLESS if addresses[1] else Impact.POSSIBLY_BREAKING
        kind = "ui-changed" if addresses[0] else "ui-added"
        message = Message("Its UI resource changed.")
        yield Change(kind, impact, apps.RESOURCE_URI, message, addresses)
