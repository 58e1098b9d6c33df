"""Trying a call against the design. Nothing is stored."""

from typing import Literal

from fastapi import APIRouter, Response

from toolstudio.http.fields import AllTextFields, Text
from toolstudio.http.permissions import CanRead
from toolstudio.services.toolsets import responses
from toolstudio.web.page import ThisPage
from toolstudio.web.try_call.views import TryForm

router = APIRouter(prefix="/toolsets/{toolset_id}")


@router.post("/trials/{tool_id}")
def try_call(
    access: CanRead,
    page: ThisPage,
    tool_id: str,
    typed: AllTextFields,
    edited: Literal["form", "raw", "both", "design"] = "raw",
    raw: Text = "",
) -> Response:
    trial = TryForm(responses.contract(access, tool_id), raw)
    trial = trial.with_form(typed) if edited == "form" else trial
    return page.part("editor/tried.html", trial=trial, edited=edited, tool_id=tool_id)
