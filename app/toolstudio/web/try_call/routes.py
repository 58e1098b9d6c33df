"""Trying a call against the design. Nothing is stored."""

from typing import Literal

from fastapi import APIRouter, Response

from toolstudio.http.fields import AllTextFields, Text
from toolstudio.http.permissions import CanRead
from toolstudio.services.toolsets import responses
from toolstudio.web import urls
from toolstudio.web.page import ThisPage
from toolstudio.web.try_call.views import TryForm

router = APIRouter()


@router.post(urls.try_call.path)
def try_call(
    access: CanRead,
    page: ThisPage,
    tool_id: str,
    typed: AllTextFields,
    edited: Literal["form", "raw", "both", "design"] = "raw",
    raw: Text = "",
) -> Response:
    try_form = TryForm(responses.contract(access, tool_id), raw)
    try_form = try_form.with_form(typed) if edited == "form" else try_form
    return page.fragment("try_call/result.html", try_form=try_form, edited=edited, tool_id=tool_id)
