"""Measures the share of a design's edits that `apply` places in a server's source.

Usage: python -m benchmarks.apply_share PATH[:PATH…] COMMAND…
It pulls the server, edits every tool, applies the design to PATH and pulls again. An edit is
placed if the server then lists it. The files are put back afterwards.
"""

import copy
import os
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from toolstudio.connection import StdioCommand
from toolstudio.design.toolset import Design
from toolstudio.schema.json_values import ABSENT, Json, JsonObject
from toolstudio.services.toolsets.pull import from_server
from toolstudio.source.apply import changes_for
from toolstudio.whole_files import write_files


def edited(definition: JsonObject) -> JsonObject:
    tool = copy.deepcopy(definition)
    tool["title"] = f"The tool {tool['name']}"
    tool["description"] = f'Does what "{tool["name"]}" says.\n\n도구를 설명합니다.'
    hints = tool.setdefault("annotations", {})
    hints["openWorldHint"] = not hints.get("openWorldHint", True)
    for name, field in tool["inputSchema"].get("properties", {}).items():
        field["description"] = f"The {name} for {tool['name']}."
        if field.get("type") == "string" and "enum" not in field:
            field["examples"] = ["sample"]
        for each in [field, *field.get("anyOf", [])]:
            if each.get("type") == "integer":
                each["maximum"] = 987_654
    return tool


def leaves(value: Json, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Json]]:
    if not isinstance(value, dict | list):
        yield path, value
        return
    for key, each in value.items() if isinstance(value, dict) else enumerate(value):
        yield from leaves(each, (*path, str(key)))


def differences(first: Design, second: Design) -> set[tuple[str, ...]]:
    one, other = (dict(leaves({t.name: t.definition for t in d.tools})) for d in (first, second))
    return {path for path in one | other if one.get(path, ABSENT) != other.get(path, ABSENT)}


def main(path: str, *command: str) -> None:
    server, paths = StdioCommand(command), list(map(Path, path.split(os.pathsep)))
    pulled = from_server(server, 120).design
    tools = [replace(tool, definition=edited(tool.definition)) for tool in pulled.tools]
    design = Design(pulled.settings, tools)
    needless = changes_for(pulled, paths).files
    changes = changes_for(design, paths)
    try:
        write_files({change.path: change.after for change in changes.files})
        served = from_server(server, 120).design
        again = changes_for(design, paths).files
    finally:
        write_files({change.path: change.before for change in changes.files})
    edits, left = differences(pulled, design), differences(served, design)
    listed = {each.subject.partition(".")[0] for each in changes.leftovers if each.is_difference}
    print(f"{len(tools)} tools; {len(edits - left)} of {len(edits)} edits placed")
    print(
        f"  not placed, with the tool not listed: {sum(at[0] not in listed for at in edits & left)}"
    )
    print(f"  changed, though not edited: {len(left - edits)}")
    print(f"  files changed by the unedited design: {len(needless)}, by a second run: {len(again)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
