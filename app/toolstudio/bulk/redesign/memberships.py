"""Keeps profiles true when tools are replaced. No profile gains a job that it did not have."""

from collections.abc import Callable, Sequence

from toolstudio.design.bindings.pinning import own_arguments
from toolstudio.design.profiles import Profile
from toolstudio.design.tool import Tool
from toolstudio.design.toolset import Design
from toolstudio.i18n.message import Message
from toolstudio.i18n.notices import Notices

# Returns the new tools that a profile gets, given that it had at least one of the old.
Heirs = Callable[[Profile], Sequence[Tool]]
_LEFT_OUT = Message("These profiles do not get `{tool}`, which could do more than they allowed.")


def with_members_replaced(
    design: Design, old: Sequence[Tool], new: Sequence[Tool], heirs: Heirs, notices: Notices
) -> Design:
    """`design` has the new tools already."""
    old_names, by_name = {tool.name for tool in old}, {tool.name: tool for tool in design.tools}

    def followed(profile: Profile) -> Profile:
        # A profile keeps a deleted tool's name, under which a new tool must not slip in.
        rest = profile.without_tools(old_names | {tool.name for tool in new})
        if not (had := [name for name in profile.tools if name in old_names]):
            return rest
        names = [tool.name for tool in heirs(profile)]
        for tool in (tool for tool in new if tool.name not in names):
            notices.add(_LEFT_OUT.with_values({"tool": tool.name}), profile.name)
        rest, pins = rest.replace(tools=rest.tools + names), {}
        for argument, pin in profile.pinned.items():
            renamed = {name: each for name, each in pin.renamed.items() if name not in had}
            for own in (pin.renamed[name] for name in had if name in pin.renamed):
                renamed |= dict.fromkeys(names, own)
            members = (by_name[name] for name in rest.tools if name in by_name)
            # A pin that no tool takes any more would stop the profile from being served.
            if any(renamed.get(it.name, argument) in own_arguments(it) for it in members):
                pins[argument] = pin.with_renamed(renamed)
        return rest.with_pins(pins) if profile.pinned else rest

    profiles = list(map(followed, design.settings.profiles))
    return Design(design.settings.with_profiles(profiles), design.tools)


def with_tool_added(design: Design, users: Sequence[Tool], new: Tool, notices: Notices) -> Design:
    """A profile gets the tool that its members now name, unless that would get past a pin."""

    def followed(profile: Profile) -> Profile:
        rest = profile.without_tools({new.name})
        if all(tool.name not in profile.tools for tool in users):
            return rest
        if profile.pinned.keys() <= own_arguments(new).keys():
            return rest.replace(tools=[*rest.tools, new.name])
        notices.add(_LEFT_OUT.with_values({"tool": new.name}), profile.name)
        return rest

    profiles = list(map(followed, design.settings.profiles))
    return Design(design.settings.with_profiles(profiles), design.tools)
