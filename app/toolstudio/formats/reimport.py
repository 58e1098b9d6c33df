"""Restores the details that a design lost when it was exported and then imported again.

The design is exported and read back once more. Wherever the imported file agrees with that round
trip, the design's own version is kept.
"""

from collections import defaultdict
from dataclasses import replace

from toolstudio.design import edits
from toolstudio.design.tool import Tool
from toolstudio.design.toolset import Design, for_model
from toolstudio.errors import BadInput
from toolstudio.formats.conversion import Family, Imported
from toolstudio.formats.detect import read_text
from toolstudio.formats.registry import FORMATS
from toolstudio.schema.json_values import ABSENT, Json, as_list, as_text, same
from toolstudio.schema.walk import required_names


def restore_lost_details(existing: Design, imported: Imported) -> Imported:
    """Returns the imported tools, with the existing design's version of every unchanged part."""
    if imported.source.is_whole or not imported.source.has_schemas:
        return imported
    round_trips = _round_trips(existing, imported.source.families)

    def restore(tool: Tool) -> Tool:
        if tool.name not in round_trips:
            return tool
        new = tool.definition
        exported, original = min(
            round_trips[tool.name], key=lambda it: len(edits.edit_between(it[0], new, ""))
        )
        return replace(tool, definition=_merge_three_way(original, exported, new))

    tools = list(map(restore, imported.design.tools))
    return replace(imported, design=Design(imported.design.settings, tools))


def _round_trips(
    design: Design, families: tuple[Family, ...]
) -> dict[str, list[tuple[Json, Json]]]:
    """Maps each exported name to pairs of a definition after a round trip and before it."""
    round_trips = defaultdict(list)
    for format_ in (each for each in FORMATS.values() if (each.family,) == families):
        try:
            back = read_text(format_.write(design, str).files[0].text).design.tools
        except BadInput:
            # A design that does not export has no file that came from it.
            continue
        sent = design.tools if len(back) == len(design.tools) else for_model(design).tools
        for exported, original in zip(back, sent, strict=False):
            round_trips[exported.name].append((exported.definition, original.definition))
    return round_trips


def _merge_three_way(original: Json, exported: Json, new: Json) -> Json:
    if same(new, exported):
        return original
    if not all(isinstance(each, dict) for each in (original, exported, new)):
        return new
    members = {
        key: _merge_three_way(*(each.get(key, ABSENT) for each in (original, exported, new)))
        for key in original | new
    }
    if isinstance(members.get("required"), list) and members["required"] is new.get("required"):
        members["required"] = _required_by_design(original, exported, new)
    return {key: value for key, value in members.items() if value is not ABSENT}


def _required_by_design(original: Json, exported: Json, new: Json) -> list[Json]:
    """Leaves out the fields that are required only because a strict mode requires them all."""
    forced = required_names(exported) - required_names(original)
    return [name for name in as_list(new["required"]) if as_text(name) not in forced]
