"""A file that was exported from a design and comes back has lost what its format could not hold.

So the design is exported again, and whatever the file says the same way counts as unchanged.
"""

from collections import defaultdict
from dataclasses import replace

from toolstudio.design import edits
from toolstudio.design.tool import Tool
from toolstudio.design.toolset import Design
from toolstudio.errors import BadInput
from toolstudio.formats.conversion import Family, Imported
from toolstudio.formats.detect import read_text
from toolstudio.formats.registry import FORMATS
from toolstudio.schema.json_values import ABSENT, Json, as_list, as_text, same
from toolstudio.schema.walk import required_names


def restore_lost_details(existing: Design, imported: Imported) -> Imported:
    """The same tools with the same ids, as the design has them where the file changes nothing."""
    if imported.source.is_whole or not imported.source.has_schemas:
        return imported
    echoes = _round_trips(existing, imported.source.families)

    def restore(tool: Tool) -> Tool:
        if tool.name not in echoes:
            return tool
        new = tool.definition
        echo, original = min(
            echoes[tool.name], key=lambda it: len(edits.edit_between(it[0], new, ""))
        )
        return replace(tool, definition=_three_way(original, echo, new))

    tools = list(map(restore, imported.design.tools))
    return replace(imported, design=Design(imported.design.settings, tools))


def _round_trips(
    design: Design, families: tuple[Family, ...]
) -> dict[str, list[tuple[Json, Json]]]:
    """By a tool's exported name: how each of the family's formats gives it back, and the tool."""
    echoes = defaultdict(list)
    for format_ in (each for each in FORMATS.values() if (each.family,) == families):
        try:
            back = read_text(format_.write(design, str).files[0].text).design.tools
        except BadInput:
            # A design that does not export has no file that came from it.
            continue
        for echo, original in zip(back, design.tools, strict=False):
            echoes[echo.name].append((echo.definition, original.definition))
    return echoes


def _three_way(original: Json, echo: Json, new: Json) -> Json:
    if same(new, echo):
        return original
    if not all(isinstance(each, dict) for each in (original, echo, new)):
        return new
    members = {
        key: _three_way(*(each.get(key, ABSENT) for each in (original, echo, new)))
        for key in original | new
    }
    if isinstance(members.get("required"), list) and members["required"] is new.get("required"):
        members["required"] = _required(original, echo, new)
    return {key: value for key, value in members.items() if value is not ABSENT}


def _required(original: Json, echo: Json, new: Json) -> list[Json]:
    """Strict modes require every field, which says nothing about the design."""
    forced = required_names(echo) - required_names(original)
    return [name for name in as_list(new["required"]) if as_text(name) not in forced]
