"""The part of the Define tab that makes a tool an MCP App."""

from toolstudio.design import app_edits, apps
from toolstudio.design.apps import Audience
from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.tool import Tool, document_pointer
from toolstudio.i18n.message import Message
from toolstudio.schema import pointers
from toolstudio.schema.json_values import ABSENT, inline

_CHOICES = {
    inline([Audience.MODEL, Audience.APP]): Message("The model and the app"),
    inline([Audience.MODEL]): Message("Only the model"),
    inline([Audience.APP]): Message("Only the app"),
}


class AppView:
    visibility_pointer, choices = app_edits.VISIBILITY, _CHOICES

    def __init__(self, tool: Tool, settings: ToolsetSettings) -> None:
        definition, audiences = tool.definition, apps.audiences(tool.definition)
        self.address_pointer = document_pointer(apps.ui_pointer(definition))
        self.chosen = inline([each for each in Audience if each in audiences])
        self.is_used = any(pointers.find(definition, at) is not ABSENT for at in apps.PLACES)
        addresses = (each.identity for each in settings.resources)
        self.listed_addresses = [each for each in addresses if each.startswith(apps.SCHEME)]
