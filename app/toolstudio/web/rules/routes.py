"""The rule reference, straight from the rules."""

from fastapi import APIRouter, Response

from toolstudio.analysis.rubric import rule_docs
from toolstudio.web.page import ThisPage

router = APIRouter()


@router.get("/rules")
def rules(page: ThisPage) -> Response:
    return page.render("rules.html", reference=rule_docs)
