"""Each form stores nothing. It is drawn again when a choice that the others depend on changes."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response

from toolstudio.bulk.edit import BulkContext
from toolstudio.bulk.redesign import jobs, lookup, paging, partners
from toolstudio.bulk.redesign.detail import SplitList
from toolstudio.bulk.redesign.merge import MergeTools
from toolstudio.bulk.redesign.rows import RowList, row_lists
from toolstudio.bulk.redesign.split import SplitTool
from toolstudio.design.bindings.pinning import own_arguments
from toolstudio.design.tool import Tool
from toolstudio.errors import Conflict, NotFound
from toolstudio.http.permissions import CanEdit
from toolstudio.services.toolsets import bulk_edits
from toolstudio.web import urls
from toolstudio.web.page import ThisPage

router = APIRouter()
Ids = Annotated[list[str], Query(default_factory=list)]


def _context(access: CanEdit, page: ThisPage) -> BulkContext:
    return bulk_edits.open_context(access, page.translator.translate)


def _tool(context: BulkContext, tool_id: str) -> Tool:
    try:
        return context.tool(tool_id)
    except Conflict as gone:
        # An edit conflicts with a deletion, but a page of a deleted tool is simply not there.
        raise NotFound(gone.message) from gone


def _chosen(options: list[str], wish: str) -> str:
    """A finding names a nested field with dots."""
    wishes = (each for each in (wish, wish.rpartition(".")[2]) if each in options)
    return next(wishes, options[0] if options else "")


def _chosen_list(lists: list[RowList], label: str) -> RowList | None:
    return next((each for each in lists if each.label == label), lists[0] if lists else None)


@router.get(urls.merge_form.path)
def merge_form(access: CanEdit, page: ThisPage, tool: Ids, other: str = "") -> Response:
    context = _context(access, page)
    chosen = [_tool(context, each) for each in dict.fromkeys(tool) if each]
    if len(tool) == len(chosen) == 1:
        chosen = partners.likely_group(context, chosen[0], other)
    ids = {each.id for each in chosen}
    related = [it for it in partners.related(context, chosen[:1]) if it.id not in ids]
    return page.fragment(
        "redesign/merge.html",
        edit=MergeTools.suggested(context.design, chosen) if len(chosen) > 1 else None,
        chosen=chosen,
        related=related,
        others=[each for each in context.design.tools if each.id not in ids],
    )


@router.get(urls.split_form.path)
def split_form(
    access: CanEdit, page: ThisPage, tool: str, field: str = "", by_effect: bool = False
) -> Response:
    context = _context(access, page)
    switches = jobs.switches(old := _tool(context, tool))
    argument = _chosen(switches, field)
    return page.fragment(
        "redesign/split.html",
        edit=SplitTool.suggested(context.design, old, argument, by_effect),
        tool=old,
        switches=switches,
        by_effect=by_effect,
        arguments=[name for name in own_arguments(old) if name != argument],
    )


@router.get(urls.split_list_form.path)
def split_list_form(access: CanEdit, page: ThisPage, tool: str, field: str = "") -> Response:
    context = _context(access, page)
    old = _tool(context, tool)
    lists = [it for it in row_lists(old) if len(it.part.items.fields) > 1]
    rows = _chosen_list(lists, field)
    return page.fragment(
        "redesign/split_list.html",
        edit=SplitList.suggested(old, rows) if rows else None,
        tool=old,
        lists=lists,
        rows=rows,
        tools=context.design.tools,
    )


@router.get(urls.lookup_form.path)
def lookup_form(access: CanEdit, page: ThisPage, tool: str, field: str = "") -> Response:
    context = _context(access, page)
    arguments = lookup.code_arguments(user := _tool(context, tool))
    argument = _chosen(arguments, field)
    others = [it for it in lookup.tools_taking(context.design, argument) if it.id != user.id]
    return page.fragment(
        "redesign/lookup.html",
        edit=lookup.AddLookup.suggested(context.design, user, argument) if arguments else None,
        tool=user,
        arguments=arguments,
        users=[user, *others],
        tools=context.design.tools,
    )


@router.get(urls.bound_list_form.path)
def bound_list_form(
    access: CanEdit,
    page: ThisPage,
    tool: str,
    field: str = "",
    style: Literal["top", "pages"] = "top",
) -> Response:
    lists = row_lists(old := _tool(_context(access, page), tool))
    rows = _chosen_list(lists, field)
    return page.fragment(
        "redesign/bound_list.html",
        edit=paging.BoundList.suggested(old, rows, style),
        tool=old,
        lists=lists,
        rows=rows,
        paging=paging.paging_arguments(old),
    )
