"""Merges three versions of a toolset's settings, with its questions, profiles and resources."""

from collections.abc import Callable
from functools import partial

from toolstudio.design.merge.values import Settle, ValueMerger, Versions
from toolstudio.design.primitives import PRIMITIVES
from toolstudio.design.profiles import Profile
from toolstudio.design.prompts import Prompt
from toolstudio.design.references.follow import follow_in_prompts
from toolstudio.design.references.moves import Moves
from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.tool import Tool
from toolstudio.schema import pointers
from toolstudio.schema.json_values import Json, as_object, unquoted


def _member(key: str, item: Json) -> str:
    return unquoted(as_object(item).get(key))


_IDENTITIES: dict[str, Callable[[Json], str]] = {
    ToolsetSettings.prompts.pointer: lambda item: Prompt.read(item).text,
    ToolsetSettings.waivers.pointer: partial(_member, "rule"),
    ToolsetSettings.removed_tools.pointer: unquoted,
    **{f"/{key}": partial(_member, kind.ID_KEY) for key, kind in PRIMITIVES.items()},
}


def merge_settings(versions: Versions, settle: Settle) -> ToolsetSettings:
    """A toolset keeps its own name."""
    name = ToolsetSettings.name.key
    base, theirs = (
        {key: value for key, value in each.stored.items() if key != name}
        for each in (versions.base, versions.theirs)
    )
    members = {
        pointers.child(ToolsetSettings.profiles.pointer, each.name)
        + Profile.tools.pointer: unquoted
        for each in versions.ours.profiles
    }
    merger = ValueMerger(settle, _IDENTITIES | members)
    return ToolsetSettings(merger.merge(Versions(base, versions.ours.stored, theirs)))


def following(settings: ToolsetSettings, merged: list[tuple[Tool, Tool]]) -> ToolsetSettings:
    """Updates questions and profiles, given their tools both as they know them and as merged."""
    return follow_in_prompts(settings, (Moves(old.document, new.document) for old, new in merged))
