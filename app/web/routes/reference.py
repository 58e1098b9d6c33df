"""The rule reference, straight from the rules."""

from fastapi import APIRouter, Response

from app.rubric import reference
from app.web.page import ThisPage

router = APIRouter()


@router.get("/rules")
def rules(page: ThisPage) -> Response:
    return page.render("rules.html", reference=reference)
