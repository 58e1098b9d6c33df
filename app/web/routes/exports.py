"""Previewing and downloading a toolset, or some of its tools, in another format."""

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse

from app.formats import sheet
from app.formats.conversion import Exported
from app.formats.exports import GROUPS, format_named
from app.services import converting, toolsets
from app.spec.errors import BadInput
from app.spec.listing import Unlisted
from app.web import downloads
from app.web.fields import Ids
from app.web.page import ThisPage
from app.web.permissions import Reads

router = APIRouter(prefix="/toolsets/{toolset_id}")


@router.get("/export/{format_name}")
def preview(
    access: Reads, page: ThisPage, format_name: str, tool: Ids = (), file: str = ""
) -> Response:
    format_, design = format_named(format_name), toolsets.load(access, tool)
    try:
        exported, refusal = converting.exported(design, format_name, page.speaker.language), None
    except BadInput as error:
        exported, refusal = Exported([]), error
    files = exported.files
    return page.render(
        "export.html",
        groups=GROUPS,
        format=format_,
        format_name=format_name,
        selected=tool,
        exported=exported,
        shown=next((f for f in files if f.path == file), files[0] if files else None),
        refusal=refusal,
        needs_listing=isinstance(refusal, Unlisted),
    )


@router.get("/export/{format_name}/download")
def download(
    access: Reads, page: ThisPage, format_name: str, tool: Ids = (), update: bool = False
) -> Response:
    return downloads.attachment(page, toolsets.load(access, tool), format_name, update)


@router.get("/sheet")
def printable_sheet(access: Reads, page: ThisPage, tool: Ids = ()) -> Response:
    [file] = converting.exported(toolsets.load(access, tool), "html", page.speaker.language).files
    return HTMLResponse(file.text, headers={"Content-Security-Policy": sheet.POLICY})
