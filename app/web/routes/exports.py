"""Previewing and downloading a toolset, or some of its tools, in another format."""

from fastapi import APIRouter, Response

from app.formats.exports import FORMATS, format_named
from app.services import toolsets
from app.spec.errors import BadInput
from app.web import downloads
from app.web.fields import Ids
from app.web.page import ThisPage
from app.web.permissions import Reads

router = APIRouter(prefix="/toolsets/{toolset_id}/export/{format_name}")


@router.get("")
def preview(
    access: Reads, page: ThisPage, format_name: str, tool: Ids = (), file: str = ""
) -> Response:
    format_, design = format_named(format_name), toolsets.load(access, tool)
    try:
        files, refusal = format_.files(design), None
    except BadInput as error:
        files, refusal = [], error
    return page.render(
        "export.html",
        formats=FORMATS,
        format_name=format_name.lower(),
        selected=tool,
        files=files,
        shown=next((f for f in files if f.path == file), files[0] if files else None),
        refusal=refusal,
    )


@router.get("/download")
def download(access: Reads, format_name: str, tool: Ids = (), update: bool = False) -> Response:
    return downloads.attachment(toolsets.load(access, tool), format_name, update)
