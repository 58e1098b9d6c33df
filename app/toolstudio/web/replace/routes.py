"""Shows the form, whose preview is that of any bulk edit."""

from fastapi import APIRouter, Response

from toolstudio.http.permissions import CanRead
from toolstudio.web import urls
from toolstudio.web.page import ThisPage

router = APIRouter()


@router.get(urls.replace.path)
def form(access: CanRead, page: ThisPage) -> Response:
    return page.render("replace/page.html")
