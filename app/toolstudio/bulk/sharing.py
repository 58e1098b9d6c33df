"""Writes an argument or an error once for many tools, and links its uses."""

from collections import Counter, defaultdict
from hashlib import blake2b
from typing import Literal

from pydantic import Field

from toolstudio.analysis.text.words import nfc
from toolstudio.bulk.edit import BulkContext, BulkEdit, BulkResult
from toolstudio.bulk.following import applied, edited
from toolstudio.design import text_codecs
from toolstudio.design.edits import Edit, TargetRemoved
from toolstudio.design.links.edits import reword, set_links, with_renames
from toolstudio.design.links.uses import (
    APART,
    ERROR,
    Use,
    UseGroup,
    by_wording,
    folded,
    linked_uses,
    shared_keys,
    use_groups,
    uses_in,
)
from toolstudio.design.naming import slug, unused_name
from toolstudio.design.responses import cases
from toolstudio.design.tool import INPUT_SCHEMA, Tool
from toolstudio.design.toolset import Design
from toolstudio.errors import BadInput, NotFound
from toolstudio.i18n.message import Message
from toolstudio.i18n.notices import Notices
from toolstudio.runtime.replies import PLACEHOLDER
from toolstudio.schema import pointers
from toolstudio.schema.json_values import ABSENT, Json, JsonObject, as_object, as_text

ALL = "*"
NAME_IN_USE = Message("`{name}` is already in use, so the old name stays.")
_TEXTS = ("description", "pattern", "format", "wrong", "right", "next", "kind")


def codec_of(key: str, kind: str) -> str:
    """Says how a key is typed, which is as in the editor."""
    if key in ("examples", "enum"):
        return "literal-lines" if kind == "string" else "json-lines"
    return "text" if key in _TEXTS else "json"


def address(use: Use) -> str:
    return use.tool.id + use.pointer


def groups_named(design: Design, name: str) -> list[UseGroup]:
    """One for each kind of thing that has this name, in any spelling."""
    wanted = folded(name)
    return use_groups(u for tool in design.tools for u in uses_in(tool) if u.identity[0] == wanted)


class SharingEdit(BulkEdit):
    name: str
    # Each is a tool's id, or an id and a pointer to choose one of several uses in that tool.
    uses: tuple[str, ...] = (ALL,)
    # By key, as typed. An empty text removes the key, and one that is left out is as in the
    # commonest wording.
    texts: dict[str, str] = Field(default_factory=dict)
    # Without one, each use keeps its spelling.
    rename: str = ""
    linked: bool = True

    @property
    def new_name(self) -> str:
        return nfc(self.rename.strip())

    def chosen(self, uses: list[Use]) -> list[Use]:
        wanted = {*self.uses}
        if not {each for each in wanted if "/" in each} <= {*map(address, uses)}:
            raise TargetRemoved
        return [use for use in uses if not wanted.isdisjoint((ALL, use.tool.id, address(use)))]

    def wording(self, kind: str, chosen: list[Use]) -> JsonObject:
        usual = by_wording(chosen)[0][0].wording if chosen else {}
        typed = {key: _read(key, kind, text) for key, text in self.texts.items()}
        return {key: value for key, value in (usual | typed).items() if value is not ABSENT}

    def share(
        self, design: Design, uses: list[Use], chosen: list[Use], wording: JsonObject
    ) -> BulkResult:
        """`uses` are all that have the name, whether or not they are chosen."""
        if not chosen:
            raise BadInput(Message("Select at least one tool first."))
        links, notices = self._links(design, uses, chosen), Notices()
        by_tool: dict[str, list[Use]] = defaultdict(list)
        for use in uses:
            by_tool[use.tool.id].append(use)
        changes, is_chosen = {}, {*chosen}.__contains__
        for tool_id, own in by_tool.items():
            tool, taking_part = own[0].tool, list(filter(is_chosen, own))
            edit: Edit = set_links(tool, {use.pointer: links[use] for use in own})
            for use in taking_part:
                edit += reword(use, wording)
                _note_losses(use, wording, notices)
            names = {
                u.pointer: self.new_name for u in taking_part if self.new_name not in ("", u.name)
            }
            changes[tool_id], taken = with_renames(tool, edit, names)
            for name in taken:
                notices.add(NAME_IN_USE.with_values({"name": name}), tool.name)
        title = Message("Write `{name}` once for all", name=self.name)
        return edited(title, design, changes, notices.messages())

    def _links(self, design: Design, uses: list[Use], chosen: list[Use]) -> dict[Use, str | None]:
        """The chosen get one link. The others stay in theirs, or are kept apart."""
        left = Counter(use.link for tool in design.tools for use in linked_uses(tool))
        left.subtract(use.link for use in chosen)
        links = {use: use.link if left[use.link] > 1 else None for use in uses}
        link = _link_id(chosen, left) if self.linked and len(chosen) > 1 else None
        links |= dict.fromkeys(chosen, link)
        unlinked = APART if any(links.values()) else None
        return {use: link or unlinked for use, link in links.items()}


class ShareArgument(SharingEdit):
    action: Literal["argument"] = "argument"
    # Where arguments of several types have the name. By default, the commonest.
    kind: str = ""

    def run(self, context: BulkContext) -> BulkResult:
        for group in groups_named(context.design, self.name):
            if group.kind != ERROR and self.kind in ("", group.kind):
                chosen = self.chosen(group.uses)
                wording = self.wording(group.kind, chosen)
                return self.share(context.design, group.uses, chosen, wording)
        raise NotFound(Message("No tool has an argument named `{name}`.", name=self.name))


class ShareError(SharingEdit):
    """A chosen tool that lacks the error gets it."""

    action: Literal["error"] = "error"

    def run(self, context: BulkContext) -> BulkResult:
        if not (code := nfc(self.name.strip())):
            raise BadInput(Message("A name cannot be empty."))
        known = _errors_named(context.design, code)
        wording = self.wording(ERROR, self.chosen(known))
        ids = {each for each in self.uses if each != ALL and "/" not in each}
        lacking = map(context.tool, ids - {use.tool.id for use in known})
        added = {tool.id: cases.add_named_error(tool, code, wording) for tool in lacking}
        design = applied(context.design, added)
        uses = _errors_named(design, code)
        return self.share(design, uses, self.chosen(uses), wording)


def _errors_named(design: Design, code: str) -> list[Use]:
    return next((group.uses for group in groups_named(design, code) if group.kind == ERROR), [])


def _read(key: str, kind: str, text: str) -> Json:
    codec = codec_of(key, kind)
    value = text_codecs.read(codec, text.strip())
    if key == "kind":
        fits = value in cases.KINDS
    else:
        fits = codec != "json" or type(value) in ((bool,) if key == "retryable" else (int, float))
    if key not in shared_keys(kind) or not (fits or value is ABSENT):
        raise BadInput(Message("`{field}` cannot have that value.", field=key))
    return value


def _link_id(chosen: list[Use], left: Counter[str | None]) -> str:
    """A link that is chosen whole keeps its id.

    A new id depends on the tools, so that a tool from another toolset is not linked by chance.
    """
    if whole := next((use.link for use in chosen if use.link and not left[use.link]), None):
        return whole
    digest = blake2b(" ".join(map(address, chosen)).encode(), digest_size=3).hexdigest()
    return unused_name(f"{slug(chosen[0].name, 'link')}-{digest}", {*filter(None, left)})


def _note_losses(use: Use, wording: JsonObject, notices: Notices) -> None:
    for key in (key for key in use.wording if key not in wording and use.wording[key] is not False):
        notices.add(Message("`{name}` is removed.", name=key), use.tool.name)
    if use.kind == ERROR:
        quoted = PLACEHOLDER.findall(" ".join(map(as_text, wording.values())))
        for name in (name for name in quoted if name not in _arguments(use.tool)):
            message = Message("The error quotes `{name}`, which is no argument here.", name=name)
            notices.add(message, use.tool.name)


def _arguments(tool: Tool) -> JsonObject:
    return as_object(pointers.find(tool.document, f"{INPUT_SCHEMA}/properties"))
