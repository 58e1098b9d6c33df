"""A design as a file to save, for pages and the API alike."""

from urllib.parse import quote

from fastapi import Response

from app.formats.exports import format_named
from app.formats.python import zipped
from app.spec.design import Design
from app.stubs.source import slug


def attachment(design: Design, format_name: str, update: bool = False) -> Response:
    """With `update`, none of the user's files, so that unpacking it over a project is safe."""
    format_ = format_named(format_name)
    files = [file for file in format_.files(design) if not (update and file.is_yours)]
    name = slug(design.header.server_name or design.header.name, "toolset")
    if format_.is_folder:
        return _file(zipped(files, name), f"{name}{'-update' * update}.zip", "application/zip")
    return _file(files[0].text.encode(), f"{name}.{files[0].path}", "application/json")


def _file(content: bytes, name: str, media_type: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{quote(name)}"'}
    return Response(content, media_type=media_type, headers=headers)
