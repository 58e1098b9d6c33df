"""The Savings page. Its parts take a while to count in a large toolset, so each comes by itself."""

from fastapi import APIRouter, Response

from toolstudio.http.permissions import CanRead
from toolstudio.services.toolsets.savings import open_savings
from toolstudio.services.toolsets.scoring import open_toolset
from toolstudio.web import urls
from toolstudio.web.page import ThisPage
from toolstudio.web.savings.views import token_picture

router = APIRouter()


@router.get(urls.savings.path)
def savings(access: CanRead, page: ThisPage) -> Response:
    return page.render("savings/page.html", toolset=open_toolset(access))


@router.get(urls.token_picture.path)
def picture(access: CanRead, page: ThisPage) -> Response:
    made = token_picture(open_toolset(access), page.vendor)
    return page.fragment("savings/picture.html", picture=made)


@router.get(urls.ranked_savings.path)
def ranked(access: CanRead, page: ThisPage) -> Response:
    ranking = open_savings(access, page.vendor)
    return page.fragment("savings/ranked.html", ranking=ranking)


@router.get(urls.saving_questions.path)
def questions(access: CanRead, page: ThisPage, saving: str) -> Response:
    ranking = open_savings(access, page.vendor)
    found = next((each for each in ranking.savings if each.key == saving), None)
    effect = ranking.effect_on_questions(found) if found else None
    return page.fragment("savings/questions.html", effect=effect)
