"""Previewing and downloading a toolset, or some of its tools, in another format."""

from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Query, Response

from app.formats.exports import FORMATS, Format
from app.formats.python import zipped
from app.services import toolsets
from app.spec.errors import BadInput, NotFound
from app.spec.message import Message
from app.stubs.source import slug
from app.web.page import Db, ThisPage

router = APIRouter(prefix="/toolsets/{toolset_id}/export/{format_name}")
Ids = Annotated[tuple[str, ...], Query()]


def _format(name: str) -> Format:
    if name not in FORMATS:
        raise NotFound(Message("There is no page at this address."))
    return FORMATS[name]


@router.get("")
def preview(
    db: Db, page: ThisPage, toolset_id: str, format_name: str, tool: Ids = (), file: str = ""
) -> Response:
    format_, design = _format(format_name), toolsets.load(db, toolset_id, tool)
    try:
        files, refusal = format_.files(design), None
    except BadInput as error:
        files, refusal = [], error
    return page.render(
        "export.html",
        toolset={"id": toolset_id, "header": design.header},
        formats=FORMATS,
        format_name=format_name,
        selected=tool,
        files=files,
        shown=next((f for f in files if f.path == file), files[0] if files else None),
        refusal=refusal,
    )


@router.get("/download")
def download(
    db: Db, toolset_id: str, format_name: str, tool: Ids = (), update: bool = False
) -> Response:
    """With `update`, none of the user's files, so that unpacking it over a project is safe."""
    format_, design = _format(format_name), toolsets.load(db, toolset_id, tool)
    files = [file for file in format_.files(design) if not (update and file.is_yours)]
    name = slug(design.header.server_name or design.header.name, "toolset")
    if format_.is_folder:
        return _attachment(
            zipped(files, name), f"{name}{'-update' * update}.zip", "application/zip"
        )
    return _attachment(files[0].text.encode(), f"{name}.{files[0].path}", "application/json")


def _attachment(content: bytes, name: str, media_type: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{quote(name)}"'}
    return Response(content, media_type=media_type, headers=headers)
