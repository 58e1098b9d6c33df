"""A toolset's design, held as plain JSON so that no keyword or vendor field is ever lost."""

from collections.abc import Collection, Container
from dataclasses import dataclass

from toolstudio.clients.registry import CLIENTS
from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.tool import Tool
from toolstudio.errors import NotFound
from toolstudio.i18n.message import Message


@dataclass(frozen=True)
class Design:
    settings: ToolsetSettings
    tools: list[Tool]


def select_tools(design: Design, tools: list[Tool]) -> Design:
    """Some of its tools, with the golden prompts that still apply and what is left of profiles."""
    gone = {tool.name for tool in design.tools} - {tool.name for tool in tools}
    kept = [prompt for prompt in design.settings.prompts if prompt.expect not in gone]
    profiles = [profile.without_tools(gone) for profile in design.settings.profiles]
    return Design(design.settings.with_prompts(kept).with_profiles(profiles), tools)


def for_model(design: Design) -> Design:
    """Returns it without the tools that only an app may call."""
    return Design(design.settings, [tool for tool in design.tools if tool.is_for_model])


def select_by_name(design: Design, names: Collection[str]) -> Design:
    """With no names, all of it."""
    for name in {*names} - {tool.name for tool in design.tools}:
        raise NotFound(Message("No tool is named `{name}`.", name=name))
    return select_tools(design, [tool for tool in design.tools if tool.name in names or not names])


def select_by_position(design: Design, positions: Container[int]) -> Design:
    return select_tools(design, [tool for at, tool in enumerate(design.tools) if at in positions])


def for_clients(design: Design, client_ids: list[str]) -> Design:
    """Returns the design with these target clients. With none, it keeps its own."""
    for client_id in (each for each in client_ids if each not in CLIENTS):
        known = ", ".join(CLIENTS)
        raise NotFound(
            Message("`{name}` is not a client. Use {known}.", name=client_id, known=known)
        )
    return (
        Design(design.settings.replace(clients=client_ids), design.tools) if client_ids else design
    )
