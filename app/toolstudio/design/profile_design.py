"""Gives the design that a profile stands for. Whatever takes a profile gets it from here."""

from toolstudio.design.bindings.pinning import own_arguments, with_pin
from toolstudio.design.profiles import Profile
from toolstudio.design.prompts import Prompt
from toolstudio.design.references.mentions import mentioned_tools
from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.toolset import Design, select_tools
from toolstudio.errors import BadInput, NotFound
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import JsonObject


def profile_named(settings: ToolsetSettings, name: str) -> Profile:
    """`name` may also be written as it is in the profile's address."""
    profiles = settings.profiles
    found = [it for it in profiles if it.name == name] or [it for it in profiles if it.slug == name]
    if len(found) == 1:
        return found[0]
    if not profiles:
        raise NotFound(Message("This design has no profiles."))
    known = ", ".join(f"“{profile.name}”" for profile in profiles)
    raise NotFound(Message("`{name}` is not a profile. Use {known}.", name=name, known=known))


def for_profile(design: Design, name: str | None) -> Design:
    """Without a name, all of it. Raises `BadInput` if one of the pins could not be sent."""
    if name is None:
        return design
    profile = profile_named(design.settings, name)
    members = {*profile.tools}
    if not (tools := [tool for tool in design.tools if tool.name in members]):
        raise BadInput(Message("The profile `{name}` has no tools.", name=profile.name))
    narrowed = _without_traces(
        select_tools(design, tools), {it.name for it in design.tools} - members
    )
    for argument, pin in profile.pinned.items():
        narrowed = with_pin(narrowed, argument, pin)
    return narrowed


def pinned_constants(design: Design, profile: Profile) -> dict[str, JsonObject]:
    """Returns the arguments that the profile fills in for each tool, by the tool's name."""
    constants: dict[str, JsonObject] = {}
    for argument, pin in profile.pinned.items():
        renamed = pin.renamed
        for tool in design.tools if not pin.variable else ():
            if (name := renamed.get(tool.name, argument)) in own_arguments(tool):
                constants.setdefault(tool.name, {})[name] = pin.value
    return constants


def _without_traces(design: Design, left_out: set[str]) -> Design:
    """Prose that sends the model to a tool which is left out stays, and gets a finding."""

    def without_look_ups(prompt: Prompt) -> Prompt:
        first = [name for name in prompt.first if name not in left_out]
        return (
            prompt if (*first,) == prompt.first else Prompt.read(prompt.stored | {"first": first})
        )

    settings = design.settings.with_prompts(list(map(without_look_ups, design.settings.prompts)))
    if mentioned := mentioned_tools(design, sorted(left_out)):
        settings = settings.replace(removed_tools=settings.removed_tools + mentioned)
    kept = {key: it for key, it in settings.stored.items() if key != ToolsetSettings.profiles.key}
    return Design(ToolsetSettings(kept), design.tools)
