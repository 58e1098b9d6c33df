"""Keeps profiles true when the tools and the arguments that they name are renamed."""

from collections.abc import Mapping

from toolstudio.design.profiles import Profile, ProfilePin
from toolstudio.design.references.moves import Moves
from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.tool import INPUT_SCHEMA
from toolstudio.schema import pointers


def follow_in_profiles(
    settings: ToolsetSettings, moves: Mapping[str, Moves], new_names: Mapping[str, str]
) -> ToolsetSettings:
    """Both mappings are by the name under which the profiles know each changed tool."""
    return settings.with_profiles([_followed(it, moves, new_names) for it in settings.profiles])


def _followed(
    profile: Profile, moves: Mapping[str, Moves], new_names: Mapping[str, str]
) -> Profile:
    # A tool must not slip into a profile by taking the name of one that was deleted.
    members = profile.without_tools({*new_names.values()} - new_names.keys()).tools
    tools = list(dict.fromkeys(new_names.get(name, name) for name in members))
    if tools != profile.tools:
        profile = profile.replace(tools=tools)

    def followed_pin(argument: str, pin: ProfilePin) -> ProfilePin:
        known, renamed = pin.renamed, {}
        for tool in members:
            name = known.get(tool, argument)
            if tool in moves:
                field = pointers.child(f"{INPUT_SCHEMA}/properties", name)
                name = pointers.last_key(moves[tool].renamed_fields.get(field, field))
            if name != argument:
                renamed[new_names.get(tool, tool)] = name
        return pin.with_renamed(renamed)

    pins = {argument: followed_pin(argument, pin) for argument, pin in profile.pinned.items()}
    return profile if pins == profile.pinned else profile.with_pins(pins)
