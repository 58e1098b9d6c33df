"""Golden prompts, and what the wording check makes of them."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response, UploadFile

from toolstudio.design.prompts import Prompt
from toolstudio.formats.documents import prompt_table
from toolstudio.http import downloads
from toolstudio.http.fields import Text
from toolstudio.http.permissions import CanEdit, CanRead
from toolstudio.i18n.message import Message
from toolstudio.schema.json_parser import parse
from toolstudio.services.toolsets import prompts
from toolstudio.services.toolsets.scoring import open_toolset
from toolstudio.web.page import ThisPage
from toolstudio.web.prompts.views import HeatMap, PromptTable, PromptWarnings

router = APIRouter(prefix="/toolsets/{toolset_id}")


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


Typed = Annotated[Prompt, Depends(_from_form)]


@router.get("/prompts")
def table(
    access: CanRead, page: ThisPage, failing: bool = False, skip: Annotated[int, Query(ge=0)] = 0
) -> Response:
    return page.render("prompts/page.html", it=PromptTable(open_toolset(access), failing, skip))


@router.post("/prompts")
def add(access: CanEdit, page: ThisPage, prompt: Typed) -> Response:
    prompts.add(access, [prompt])
    return page.reload()


@router.post("/prompts/change")
def change(access: CanEdit, page: ThisPage, prompt: Typed, seen: Text = "") -> Response:
    prompts.replace(access, parse(seen), prompt)
    return page.reload()


@router.post("/prompts/remove")
def remove(access: CanEdit, page: ThisPage, seen: Text = "") -> Response:
    prompts.replace(access, parse(seen), None)
    return page.reload()


@router.post("/prompts/import")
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
    prompts.add(access, found)
    return page.reload([Message("Prompts added or updated: {count:,}", count=len(found))])


@router.get("/prompts.csv")
def download(access: CanRead) -> Response:
    return downloads.as_file(prompt_table.write(access.settings.prompts), "prompts.csv")


@router.post("/prompts/watch/{tool_id}")
def watch(access: CanRead, page: ThisPage, tool_id: str, passed: Text = "") -> Response:
    """It follows each save in a request of its own, so the score need not wait for it."""
    return page.part("prompts/watch.html", it=PromptWarnings(open_toolset(access), tool_id, passed))


@router.get("/overlap")
def overlap(access: CanRead, page: ThisPage) -> Response:
    return page.render("prompts/overlap.html", it=HeatMap(open_toolset(access)))
