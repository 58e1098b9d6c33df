"""Serves the manual's pages and pictures. Reading them needs no sign-in."""

from fastapi import APIRouter, Response
from fastapi.responses import FileResponse

from toolstudio.http.media_types import media_type_of
from toolstudio.web import urls
from toolstudio.web.manual import views
from toolstudio.web.page import ThisPage

router = APIRouter()


@router.get(urls.manual.path)
def contents(page: ThisPage) -> Response:
    return page_or_picture(page, views.CONTENTS)


@router.get(urls.manual_page.path)
def page_or_picture(page: ThisPage, name: str, original: bool = False) -> Response:
    """`original` asks for the English page even where the reader's language has a translation."""
    if picture := views.pictures().get(name):
        return FileResponse(picture, media_type=media_type_of(name))
    language = page.translator.language
    return page.render(
        "manual/page.html",
        article=views.article(name or views.CONTENTS, "en" if original else language),
        groups=views.navigation(language),
    )
