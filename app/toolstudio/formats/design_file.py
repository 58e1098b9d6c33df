"""The design file: a `tools/list` result with the rest of the design beside its tools."""

from collections import defaultdict, deque
from collections.abc import Iterator
from hashlib import sha256

from toolstudio.design import limits
from toolstudio.design.naming import ID_PATTERN, new_id
from toolstudio.design.notes import ToolNotes
from toolstudio.design.primitives import PRIMITIVES
from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.tool import Tool
from toolstudio.design.toolset import Design
from toolstudio.errors import BadInput
from toolstudio.formats.conversion import Family, Imported, Source
from toolstudio.formats.json_file import write_json
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import Json, JsonObject, as_object, as_text, inline

VERSION_KEY, VERSION = "toolStudio", 1
_NOTES_KEY = "toolNotes"
# Marks what `pull` wrote. Such a file is a server's own word, which says nothing of any notes.
PULLED_KEY = "toolStudioPulled"
# These keys give the file its structure, so settings and notes cannot use them.
RESERVED_SETTINGS_KEYS = frozenset({VERSION_KEY, PULLED_KEY, "tools", _NOTES_KEY})
RESERVED_NOTES_KEYS = frozenset({"tool", "id"})


def write(design: Design, is_pulled: bool = False) -> str:
    return write_json(to_document(design, is_pulled))


def to_document(design: Design, is_pulled: bool = False) -> JsonObject:
    return {
        VERSION_KEY: VERSION,
        **({PULLED_KEY: True} if is_pulled else {}),
        **design.settings.stored,
        "tools": [tool.definition for tool in design.tools],
        _NOTES_KEY: [
            {"tool": tool.name, "id": tool.id, **tool.notes.stored} for tool in design.tools
        ],
    }


def detect(document: JsonObject) -> bool:
    return VERSION_KEY in document and isinstance(document.get("tools"), list)


def read(document: JsonObject) -> Imported:
    """Reads the design exactly as written, so that even an invalid draft comes back whole."""
    limits.check_tool_count(len(document["tools"]))
    family = Family.MCP if document.get(PULLED_KEY) is True else Family.DESIGN
    # `pull` leaves out a list that it could not read, which is no reason to delete what is stored.
    has_settings = family is Family.DESIGN or PRIMITIVES.keys() <= document.keys()
    source = Source((family,), is_whole=True, has_settings=has_settings, is_whole_server=True)
    return Imported(to_design(document), source, keeps_positions=True)


def to_design(document: JsonObject) -> Design:
    version = document.get(VERSION_KEY, VERSION)
    if not isinstance(version, int | float):
        raise BadInput(Message("`toolStudio` must be the number of the file's format, such as 1."))
    if version != VERSION:
        raise BadInput(
            Message(
                "This design file has format `{version}`. Upgrade Tool Studio to open it.",
                version=inline(version)[:20],
            )
        )
    fields = {k: v for k, v in document.items() if k not in RESERVED_SETTINGS_KEYS}
    settings = ToolsetSettings(fields)
    limits.check_prompt_count(len(settings.prompts))
    return Design(settings, _attach_notes(document["tools"], document.get(_NOTES_KEY, [])))


def _attach_notes(definitions: list[Json], entries: Json) -> list[Tool]:
    """Matches notes to tools by name, so that tools can be reordered by hand."""
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise BadInput(Message("`toolNotes` must be a list of objects."))
    waiting: dict[str, deque[JsonObject]] = defaultdict(deque)
    for entry in entries:
        waiting[as_text(entry.get("tool"))].append(entry)
    tools: dict[str, Tool] = {}
    for position, definition in enumerate(definitions):
        name = as_text(as_object(definition).get("name"))
        entry = waiting[name].popleft() if waiting.get(name) else {}
        ids = _possible_ids(as_text(entry.get("id")), name, position)
        id_ = next(each for each in ids if ID_PATTERN.fullmatch(each) and each not in tools)
        tools[id_] = Tool(definition, ToolNotes(_without_reserved_keys(entry)), id_)
    for name, left in waiting.items():
        if any(map(_without_reserved_keys, left)):
            raise BadInput(
                Message(
                    "`toolNotes` has notes for `{name}`, but there is no such tool. "
                    "If it was renamed, rename it there too.",
                    name=name,
                )
            )
    return list(tools.values())


def _possible_ids(written: str, name: str, position: int) -> Iterator[str]:
    yield written
    # An id made from the name keeps the output the same each time a bare file is converted.
    yield _id_from(name)
    yield _id_from(f"{position} {name}")
    yield new_id()


def _without_reserved_keys(entry: JsonObject) -> JsonObject:
    return {key: value for key, value in entry.items() if key not in RESERVED_NOTES_KEYS}


def _id_from(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:12]
