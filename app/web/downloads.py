"""A design as a file to save, for pages and the API alike."""

from mimetypes import guess_type
from urllib.parse import quote

from fastapi import Response

from app.formats.archives import zipped
from app.formats.exports import format_named
from app.spec.design import Design
from app.stubs.source import slug
from app.web.page import Page


def attachment(page: Page, design: Design, format_name: str, update: bool = False) -> Response:
    """With `update`, none of the user's files, so that unpacking it over a project is safe."""
    format_ = format_named(format_name)
    exported = format_.write(design, page.speaker.say)
    files = [file for file in exported.files if not (update and file.is_yours)]
    name = slug(design.header.server_name or design.header.name, "toolset")
    match format_.archive:
        case "zip":
            content, name = zipped(files, f"{name}/"), f"{name}{'-update' * update}.zip"
        case "mcpb":
            content, name = zipped(files), f"{name}.mcpb"
        case None:
            content, name = files[0].text.encode(), f"{name}.{files[0].path}"
    response = as_file(content, name)
    response.headers["Toolstudio-Notices"] = str(len(exported.notices))
    return response


def as_file(content: bytes, name: str) -> Response:
    return Response(
        content,
        media_type=guess_type(name)[0] or "application/octet-stream",
        headers={"Content-Disposition": f'attachment; filename="{quote(name)}"'},
    )
