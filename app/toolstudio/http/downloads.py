"""A design as a file to save, for pages and the API alike."""

from urllib.parse import quote

from fastapi import Response

from toolstudio.design.toolset import Design
from toolstudio.http.media_types import media_type_of
from toolstudio.i18n.translator import Translator
from toolstudio.services.jobs import conversion


def attachment(
    translator: Translator, design: Design, format_name: str, update: bool = False
) -> Response:
    made = conversion.download(design, format_name, translator.language, update)
    response = as_file(made.content, made.name)
    response.headers["Toolstudio-Notices"] = str(made.notice_count)
    return response


def as_file(content: bytes, name: str) -> Response:
    return Response(
        content,
        media_type=media_type_of(name),
        headers={"Content-Disposition": f'attachment; filename="{quote(name)}"'},
    )
