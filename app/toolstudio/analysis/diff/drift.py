"""Compares a design with what a running server lists."""

from dataclasses import replace

from toolstudio.analysis.diff.change import Change
from toolstudio.analysis.diff.designs import changes_between
from toolstudio.design.notes import ToolNotes
from toolstudio.design.primitives import PRIMITIVES
from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.toolset import Design
from toolstudio.i18n.message import Message
from toolstudio.schema import pointers
from toolstudio.schema.json_values import Json, as_list

# A resource's size and date follow its content. FastMCP notes its own tags on all that it lists.
_NOT_DESIGNED = ("/size", "/annotations/lastModified", "/_meta/fastmcp")


def drift_between(designed: Design, live: Design, *, is_whole_server: bool = True) -> list[Change]:
    """Leaves out notes, most settings, and what only shows which framework wrote a schema.

    Unless `live` is the whole server, a list that it lacks may only not have been asked for.
    """
    keys = [
        key
        for key in PRIMITIVES
        if key in designed.settings.stored and (is_whole_server or key in live.settings.stored)
    ]
    changes = changes_between(_as_listed(designed, keys), _as_listed(live, keys))
    return [change for change in changes if not change.is_framework_habit]


def uncompared_lists(designed: Design, live: Design) -> list[Message]:
    """Names what the server lists and the design says nothing of, not even that there is none."""
    return [
        Message(
            "The server's `{key}` were not compared, because the design has no such list. "
            "Import the server again to add them.",
            key=key,
        )
        for key, kind in PRIMITIVES.items()
        if key not in designed.settings.stored and live.settings.primitives(kind)
    ]


def _as_listed(design: Design, keys: list[str]) -> Design:
    stored = design.settings.stored
    lists = {key: list(map(_designed_part, as_list(stored.get(key)))) for key in keys}
    return Design(
        ToolsetSettings(lists).replace(instructions=design.settings.instructions),
        [
            replace(t, definition=_designed_part(t.definition), notes=ToolNotes())
            for t in design.tools
        ],
    )


def _designed_part(definition: Json) -> Json:
    return pointers.without(definition, _NOT_DESIGNED)
