"""Keeps what refers to a tool true, when other tools take its place."""

from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy

from toolstudio.bulk.edit import CommentPlace
from toolstudio.bulk.redesign.schemas import paired_fields
from toolstudio.design.edits import apply, put
from toolstudio.design.links.uses import APART, use_at
from toolstudio.design.notes import FormerName, ToolNotes, Waiver
from toolstudio.design.references.dangling import first_missing_name
from toolstudio.design.references.prose import NameChange, settings_texts, tool_texts
from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.tool import SCHEMA_POINTERS, Tool, document_pointer, finding_pointer
from toolstudio.design.toolset import Design
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message
from toolstudio.i18n.notices import Notices
from toolstudio.runtime.schema_parts import SchemaPart
from toolstudio.schema import pointers
from toolstudio.schema.json_values import Json, JsonObject, as_object, as_text

# Says where a place in an old tool's document is in a new one, if it is there at all.
Follow = Callable[[str], str | None]


def following(old: Tool, new: Tool, moved: Mapping[str, str] | None = None) -> Follow:
    """Fields are known by their place in a value. `moved` has the pointers that went elsewhere."""
    places = dict(moved or {})
    for root in SCHEMA_POINTERS:
        before, after = (as_object(pointers.find(it.document, root)) for it in (old, new))
        places = moved_fields(SchemaPart(before), SchemaPart(after), (root, root)) | places

    def follow(pointer: str) -> str | None:
        holder = pointer
        while holder and holder not in places:
            holder = pointers.parent(holder)
        place = places.get(holder, "") + pointer.removeprefix(holder)
        return None if first_missing_name(new.document, place) else place

    return follow


def moved_fields(old: SchemaPart, new: SchemaPart, roots: tuple[str, str]) -> dict[str, str]:
    return {
        roots[0] + at: roots[1] + (at if at in after.starts else after.starts[0])
        for before, after in paired_fields(old, new)
        for at in (before.starts if before else ())
    }


def comments_following(
    heirs: Mapping[str, Sequence[tuple[Tool, Follow]]],
) -> Callable[[CommentPlace], CommentPlace | None]:
    """A comment goes to the first heir of its tool that has its place, or else to the first."""

    def follow_comment(place: CommentPlace) -> CommentPlace | None:
        owner, pointer = place
        if owner not in heirs:
            return None
        found = ((tool.id, at) for tool, follow in heirs[owner] if (at := follow(pointer)))
        return next(found, (heirs[owner][0][0].id, ""))

    return follow_comment


def with_waivers_and_links(tool: Tool, givers: Sequence[tuple[Tool, Follow]]) -> Tool:
    """Returns the tool with those waivers and links of `givers` whose place it has."""
    kept: dict[tuple[str, str | None], Waiver] = {}
    for giver, follow in givers:
        for waiver in giver.notes.waivers:
            if not waiver.pointer:
                kept.setdefault((waiver.rule, waiver.pointer), waiver)
            elif place := follow(document_pointer(waiver.pointer)):
                followed = waiver.replace(pointer=finding_pointer(place))
                kept.setdefault((waiver.rule, followed.pointer), followed)
    waivers = [each.stored for each in kept.values()]
    notes = with_members(tool.notes, waivers=waivers, links=_links(tool, givers))
    return Tool(tool.definition, notes, tool.id)


def _links(tool: Tool, givers: Sequence[tuple[Tool, Follow]]) -> dict[str, str]:
    """A copy that had to be reworded is set apart, or the next shared edit would undo that."""
    links: dict[str, str] = {}
    for giver, follow in givers:
        for at, link in giver.notes.links.items():
            old, place = use_at(giver, document_pointer(at)), follow(document_pointer(at))
            if old and place and (new := use_at(tool, place)):
                is_alike = old.signature == new.signature
                links.setdefault(finding_pointer(place), link if is_alike else APART)
    return links


def with_members(notes: ToolNotes, **members: object) -> ToolNotes:
    """Those that are empty are left out."""
    empty = {getattr(ToolNotes, name).key for name, value in members.items() if not value}
    return ToolNotes({k: v for k, v in notes.replace(**members).stored.items() if k not in empty})


def with_mentions_replaced(
    design: Design, old: str, new_name: Callable[[str], str], notices: Notices
) -> Design:
    """`new_name` gets a text that mentions the tool `old`, and says what it should name now."""

    def updated(document: JsonObject, texts: Mapping[str, str], owner: str) -> JsonObject:
        edit = [
            put(document, at, new)
            for at, text in texts.items()
            if old in text
            for new in NameChange(Tool({"name": new_name(text)}), FormerName.of(old))
            .updates({at: text})
            .values()
            if new != text
        ]
        if edit:
            notices.add(Message("Texts that named an old tool were reworded. Read them."), owner)
        return apply(document, [*edit])[0] if edit else document

    def updated_tool(tool: Tool) -> Tool:
        document = tool.document
        new = updated(document, tool_texts(tool), tool.name)
        return tool if new is document else Tool.from_document(new, tool.id)

    settings = updated(design.settings.stored, settings_texts(design.settings), "")
    return Design(ToolsetSettings(settings), list(map(updated_tool, design.tools)))


def with_tools_replaced(design: Design, heirs: Mapping[str, Sequence[Tool]]) -> Design:
    """`heirs` has the tools that stand in each one's place, by its id."""
    tools = [heir for tool in design.tools for heir in heirs.get(tool.id, [tool])]
    return Design(design.settings, tools)


def free_name(design: Design, name: str, leaving: Sequence[Tool] = ()) -> str:
    """Returns the name without spaces around it, unless a tool that stays has it."""
    if not (name := name.strip()):
        raise BadInput(Message("Every tool needs a name."))
    gone = {tool.id for tool in leaving}
    if any(tool.name == name and tool.id not in gone for tool in design.tools):
        raise BadInput(Message("The name `{name}` is already in use here.", name=name))
    return name


def editable(tool: Tool) -> Tool:
    """Returns a copy whose JSON may be changed in place."""
    return Tool.from_document(deepcopy(tool.document), tool.id)


def with_sentences(text: Json, *added: str) -> str:
    """Many descriptions lack their full stop."""
    start = as_text(text).strip()
    return " ".join(filter(None, [start + "." * start[-1:].isalnum(), *added]))
