"""Takes out of a design what a format cannot hold, and says what was taken."""

from toolstudio.design.primitives import PRIMITIVES
from toolstudio.design.toolset import Design, for_model
from toolstudio.formats.conversion import NO_PLACE
from toolstudio.i18n.message import Message
from toolstudio.i18n.notices import Notices


def tools_only(design: Design, notices: Notices) -> Design:
    for key, kind in PRIMITIVES.items():
        for each in design.settings.primitives(kind):
            notices.add(NO_PLACE.with_values({"key": key}), each.identity)
    return Design(design.settings.without_primitives(), design.tools)


def model_tools_only(design: Design, notices: Notices) -> Design:
    """For a target that puts every tool that it is given in front of the model."""
    for tool in (tool for tool in design.tools if not tool.is_for_model):
        notices.add(Message("A tool that only an app may call was left out."), tool.name)
    return for_model(tools_only(design, notices))
