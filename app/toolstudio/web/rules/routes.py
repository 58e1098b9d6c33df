"""The rule reference, straight from the rules."""

from fastapi import APIRouter, Response

from toolstudio.web import urls
from toolstudio.web.page import ThisPage
from toolstudio.web.rules import views

router = APIRouter()


@router.get(urls.rules.path)
def rules(page: ThisPage) -> Response:
    return page.render("rules/page.html", sections=views.sections())
