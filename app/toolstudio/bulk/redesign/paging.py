"""Bounds a list: to its top rows with a summary of the rest, or to one page at a time."""

import re
from typing import Literal, Self

from pydantic import Field

from toolstudio.analysis.text.words import words
from toolstudio.bulk.edit import BulkContext, BulkEdit, BulkResult
from toolstudio.bulk.redesign import references, summary
from toolstudio.bulk.redesign.rows import RowList, row_list, row_lists
from toolstudio.bulk.redesign.schemas import require_plain_arguments, result_of
from toolstudio.design.bindings.cases import with_each_target
from toolstudio.design.bindings.edits import WITH_BODY
from toolstudio.design.bindings.gaps import gaps
from toolstudio.design.bindings.pinning import input_schema, own_arguments
from toolstudio.design.naming import unused_name
from toolstudio.design.tool import Tool
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message
from toolstudio.i18n.notices import Notices
from toolstudio.runtime.binding import FROM_HEADER, Binding, Location, Pin, Place
from toolstudio.runtime.notes import Convention
from toolstudio.schema import pointers
from toolstudio.schema.json_values import JsonObject
from toolstudio.schema.walk import walk

_PAGING = re.compile(
    r"page(_(no|number|token))?|offset|skip|cursor|after|(next|continuation)_token"
)
_SIZE = re.compile(r"limit|(per|size)_page|page_size|max_results|num_of_rows|top")
_USUAL_CAP, _USUAL_TOP = 20, 5
_NO_PAGING = Message(
    "No paging argument of the target was named, and only the target can page. So the tool gives "
    "its top rows, and says when there are more."
)


def arguments_like(pattern: re.Pattern[str], tool: Tool) -> list[str]:
    fields = (node for node in walk(input_schema(tool)) if node.is_field)
    return [node.name for node in fields if pattern.fullmatch("_".join(words(node.name)))]


def paging_arguments(tool: Tool) -> list[str]:
    return arguments_like(_PAGING, tool)


class BoundList(BulkEdit):
    action: Literal["bound-list"] = "bound-list"
    tool: str
    # The list's pointer in a result. Without one, it is the list with the widest rows.
    rows: str | None = None
    style: Literal["top", "pages"] = "top"
    cap: int = Field(_USUAL_TOP, ge=1, le=1_000)
    # What the target calls the argument that picks a page, and the one that sets its size.
    page_parameter: str = ""
    size_parameter: str = ""
    # Where the target's answer has the next page's cursor. Without one, pages are numbered.
    cursor_source: str = ""

    @classmethod
    def suggested(cls, tool: Tool, rows: RowList | None, style: Literal["top", "pages"]) -> Self:
        cap = rows.schema.get("maxItems") if rows else None
        usual = _USUAL_TOP if style == "top" else _USUAL_CAP
        cap = cap if type(cap) is int and 1 <= cap <= 1_000 else usual
        path = rows.path if rows else None
        return cls(tool=tool.id, rows=path, style=style, cap=cap)

    def run(self, context: BulkContext) -> BulkResult:
        old, notices = context.tool(self.tool), Notices()
        require_plain_arguments(old)
        has_pages = self._can_page(old, notices)
        tool, follow = references.editable(old), references.following(old, old)
        if row_lists(old):
            # Rows that are cut from a numbered page would be on no page at all.
            is_numbered = has_pages and self._is_numbered(old)
            cuts = not (is_numbered and not self.size_parameter.strip())
            is_partial = has_pages or bool(paging_arguments(old) or arguments_like(_SIZE, old))
            tool, follow = summary.summarised(
                old, row_list(old, self.rows), self.cap if cuts else None, context
            )
            summary.drop_unknown_counts(tool, context, is_partial, is_numbered, notices)
            if not cuts:
                notices.add(Message("Without its size argument, a page stays as long as it is."))
            elif old.notes.has_target and paging_arguments(old):
                skipped = Message("Rows beyond {cap} are cut from each page. Ask for no more.")
                notices.add(skipped.with_values({"cap": self.cap}))
        elif not has_pages or (old.notes.has_target and not self._is_numbered(old)):
            message = Message("Design the result of `{tool}` first, with a list in it.")
            raise BadInput(message.with_values({"tool": old.name}))
        if has_pages:
            self._add_paging(tool, context)
        if not old.notes.has_target:
            notices.add(Message("Its handler must now return the new result."), old.name)
        for _, gap in gaps(tool):
            notices.add(gap)
        tool = references.with_waivers_and_links(tool, [(old, follow)])
        paged, top = Message("Add paging to `{name}`"), Message("Give the top rows of `{name}`")
        return BulkResult(
            (paged if has_pages else top).with_values({"name": old.name}),
            references.with_tools_replaced(context.design, {old.id: [tool]}),
            notices.messages(),
            references.comments_following({old.id: [(tool, follow)]}),
        )

    def _can_page(self, tool: Tool, notices: Notices) -> bool:
        if self.style == "top":
            return False
        for name in paging_arguments(tool):
            message = Message("`{tool}` has paging already, by `{name}`.")
            raise BadInput(message.with_values({"tool": tool.name, "name": name}))
        if not (source := self.cursor_source.strip()).startswith(("/", FROM_HEADER)) and source:
            raise BadInput(Message("The cursor's place starts with `/` or `header:`."))
        if tool.notes.has_target and not self.page_parameter.strip():
            notices.add(_NO_PAGING)
            return False
        return True

    def _is_numbered(self, tool: Tool) -> bool:
        return tool.notes.has_target and not self.cursor_source.strip()

    def _add_paging(self, tool: Tool, context: BulkContext) -> None:
        """Changes `tool`."""
        translate, sources = context.translate_for_tools, {}
        if self._is_numbered(tool):
            name, about = "page", Message("Which page to return. The first is 1.")
            field: JsonObject = {"type": "integer", "minimum": 1, "maximum": 1_000}
        else:
            cursor = self._add_cursor(tool, context)
            sources = {pointers.child("/properties", cursor): self.cursor_source.strip()}
            about = Message("The `{name}` of the previous page. Omit it at first.", name=cursor)
            name, field = "cursor", _cursor_schema(tool)
        fields = own_arguments(tool) | {name: field | {"description": translate(about)}}
        input_schema(tool)["properties"] = fields
        if tool.notes.has_target:
            binding = with_each_target(
                tool.notes.draft_binding, lambda target: self._paged(target, name, sources)
            )
            tool.notes.update(binding=binding.stored)

    def _add_cursor(self, tool: Tool, context: BulkContext) -> str:
        if not (fields := result_of(tool).get("properties")):
            message = Message("Design the result of `{tool}` first, with a list in it.")
            raise BadInput(message.with_values({"tool": tool.name}))
        names = context.design.settings.convention or Convention()
        about = Message("Pass it back as `cursor` for the next page. The last page has none.")
        described = {"description": context.translate_for_tools(about)}
        fields[name := unused_name("next_cursor", fields)] = _cursor_schema(tool) | described
        summary.add_computed(tool, "has_more", names, context)
        return name

    def _paged(self, target: Binding, argument: str, sources: dict[str, str]) -> Binding:
        place = Place()
        if target.is_http:
            usual = Location.BODY if target.method in WITH_BODY else Location.QUERY
            place.update(location=usual.value)
            own = place.replace(name=self.page_parameter.strip())
            places = {name: each.stored for name, each in target.arguments.items()}
            target = target.replace(arguments=places | {argument: own.stored})
        elif (name := self.page_parameter.strip()) != argument:
            at = pointers.child("/properties", argument)
            target = target.replace(names=target.names | {at: name})
        if size := self.size_parameter.strip():
            pin = Pin(place.stored).replace(name=size, value=self.cap)
            others = [each.stored for each in target.pinned if each.name != size]
            target = target.replace(pinned=[*others, pin.stored])
        if sources:
            target = target.replace(
                sources=target.sources | sources, cursor=self.cursor_source.strip()
            )
        return target


def _cursor_schema(tool: Tool) -> JsonObject:
    """A target's cursor may be a text or a number, and must go back as it came."""
    text = {"type": "string", "maxLength": 500}
    return {"anyOf": [text, {"type": "integer"}]} if tool.notes.has_target else text
