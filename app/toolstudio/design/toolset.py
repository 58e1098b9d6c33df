"""A toolset's design, held as plain JSON so that no keyword or vendor field is ever lost."""

from collections.abc import Collection, Container
from dataclasses import dataclass

from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.tool import Tool
from toolstudio.errors import NotFound
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import as_list, as_object, as_text


@dataclass(frozen=True)
class Design:
    settings: ToolsetSettings
    tools: list[Tool]


def select_tools(design: Design, tools: list[Tool]) -> Design:
    """Some of its tools, with the golden prompts that still apply."""
    gone = {tool.name for tool in design.tools} - {tool.name for tool in tools}
    fields = design.settings.fields
    if gone and "goldenPrompts" in fields:
        prompts = as_list(fields["goldenPrompts"])
        kept = [each for each in prompts if as_text(as_object(each).get("expect")) not in gone]
        fields = fields | {"goldenPrompts": kept}
    return Design(ToolsetSettings(fields), tools)


def select_by_name(design: Design, names: Collection[str]) -> Design:
    """With no names, all of it."""
    for name in {*names} - {tool.name for tool in design.tools}:
        raise NotFound(Message("No tool is named `{name}`.", name=name))
    return select_tools(design, [tool for tool in design.tools if tool.name in names or not names])


def select_by_position(design: Design, positions: Container[int]) -> Design:
    return select_tools(design, [tool for at, tool in enumerate(design.tools) if at in positions])
