"""Golden prompts, and what the wording check makes of them."""

from typing import Annotated

from fastapi import APIRouter, Depends, Response, UploadFile

from toolstudio.analysis.selection.wording_check import WordingCheck
from toolstudio.bulk.questions import MakeTools
from toolstudio.design.prompts import Prompt
from toolstudio.formats.documents import prompt_table
from toolstudio.http import downloads
from toolstudio.http.fields import AllTextFields, Text
from toolstudio.http.permissions import CanEdit, CanRead
from toolstudio.i18n.message import Message
from toolstudio.schema.json_parser import parse
from toolstudio.services.auth.access import Access
from toolstudio.services.embeddings import local_model
from toolstudio.services.toolsets import prompts
from toolstudio.services.toolsets.scoring import open_toolset
from toolstudio.web import urls
from toolstudio.web.bulk.routes import show_preview
from toolstudio.web.components.pagination import Skip
from toolstudio.web.page import Page, ThisPage
from toolstudio.web.prompts.board import Board
from toolstudio.web.prompts.views import HeatMap, PromptTable, PromptWarnings

router = APIRouter()


def _from_form(
    access: CanEdit,
    text: Text = "",
    expect: Text = "",
    kind: Text = "",
    arguments: Text = "",
    first: Text = "",
) -> Prompt:
    cells = {"text": text, "expect": expect, "kind": kind, "arguments": arguments, "first": first}
    return prompts.reader(access).prompt(cells)


PromptForm = Annotated[Prompt, Depends(_from_form)]


def _offering(page: Page, edit: MakeTools) -> Response:
    """Nothing is stored yet, since the name may as well be a slip."""
    return page.fragment("prompts/missing_tools.html", 422, edit=edit)


@router.get(urls.prompts.path)
def table(
    access: CanRead, page: ThisPage, failing: bool = False, meaning: bool = False, skip: Skip = 0
) -> Response:
    toolset = open_toolset(access)
    if meaning:
        check = WordingCheck(toolset.search_index, toolset.settings.prompts, local_model.load())
    else:
        check = toolset.wording_check
    view = PromptTable(toolset, check, failing, skip)
    return page.render("prompts/page.html", table=view, offers_meaning=local_model.is_installed())


@router.post(urls.prompts.path)
def add(access: CanEdit, page: ThisPage, prompt: PromptForm) -> Response:
    if offer := prompts.offer_tools(access, [prompt]):
        return _offering(page, offer)
    prompts.add(access, [prompt])
    return page.reload()


@router.post(urls.change_prompt.path)
def change(access: CanEdit, page: ThisPage, prompt: PromptForm, seen: Text = "") -> Response:
    if offer := prompts.offer_tools(access, [prompt], parse(seen)):
        return _offering(page, offer)
    prompts.replace(access, parse(seen), prompt)
    return page.reload()


@router.post(urls.import_prompts.path)
def add_many(
    access: CanEdit,
    page: ThisPage,
    lines: Text = "",
    expect: Text = "",
    file: UploadFile | None = None,
) -> Response:
    reader = prompts.reader(access)
    found = reader.file(file.file.read()) if file and file.filename else []
    found += reader.pasted(lines, expect) if lines.strip() or not found else []
    if offer := prompts.offer_tools(access, found):
        return _offering(page, offer)
    prompts.add(access, found)
    return page.reload([Message("Questions added or updated: {count:,}", count=len(found))])


@router.get(urls.board.path)
def board(access: CanRead, page: ThisPage, skip: Skip = 0) -> Response:
    return page.render("prompts/board.html", board=_board(access, page, {}, skip))


@router.post(urls.board.path)
def redraw_board(access: CanEdit, page: ThisPage, form: AllTextFields, skip: Skip = 0) -> Response:
    return page.fragment("prompts/board_form.html", board=_board(access, page, form, skip))


@router.post(urls.preview_board.path)
def preview_board(access: CanEdit, page: ThisPage, form: AllTextFields, skip: Skip = 0) -> Response:
    return show_preview(access, page, _board(access, page, form, skip).edit)


def _board(access: Access, page: Page, form: dict[str, str], skip: int) -> Board:
    return Board(open_toolset(access), form, skip, page.translator.translate)


@router.get(urls.prompts_csv.path)
def download(access: CanRead) -> Response:
    return downloads.as_file(prompt_table.write(access.settings.prompts), "prompts.csv")


@router.post(urls.prompt_warnings.path)
def editor_warnings(access: CanRead, page: ThisPage, tool_id: str, passed: Text = "") -> Response:
    """The editor asks for this after each save, so that the score need not wait for it."""
    return page.fragment(
        "prompts/warnings.html", warnings=PromptWarnings(open_toolset(access), tool_id, passed)
    )


@router.get(urls.overlap.path)
def overlap(access: CanRead, page: ThisPage) -> Response:
    return page.render("prompts/overlap.html", heat_map=HeatMap(open_toolset(access)))
