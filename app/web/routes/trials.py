"""Trying a call, and shaping a result from a real response. Neither stores anything."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Form, Request, Response
from fastapi.responses import HTMLResponse

from app.contract.replies import as_json, as_text
from app.responses import shaping
from app.services import responses
from app.spec import edits, limits
from app.spec.anchors import as_typed
from app.spec.errors import BadInput
from app.spec.jsontext import compact, parse
from app.web.fields import Text
from app.web.page import ThisPage
from app.web.permissions import Edits, Reads
from app.web.views.answers import rendering
from app.web.views.trial import Trial

router = APIRouter(prefix="/toolsets/{toolset_id}")


async def _typed(request: Request) -> dict[str, str]:
    """All the fields of a form whose names come from the design, or from pasted data."""
    form = await request.form()
    return {name: as_typed(text) for name, text in form.items() if isinstance(text, str)}


Typed = Annotated[dict[str, str], Depends(_typed)]


@router.post("/trials/{tool_id}")
def try_call(
    access: Reads,
    page: ThisPage,
    tool_id: str,
    typed: Typed,
    edited: Literal["form", "raw", "both", "design"] = "raw",
    raw: Text = "",
) -> Response:
    trial = Trial(responses.contract(access, tool_id), raw)
    trial = trial.with_form(typed) if edited == "form" else trial
    return page.part("editor/tried.html", trial=trial, edited=edited, tool_id=tool_id)


@router.get("/shapes/{tool_id}")
def shaper(access: Edits, page: ThisPage, tool_id: str) -> Response:
    questions = responses.contract(access, tool_id).notes.get("questions")
    return page.part("shape/dialog.html", tool_id=tool_id, questions=questions)


@router.post("/shapes/{tool_id}/fields")
def upstream_fields(
    access: Edits,
    page: ThisPage,
    tool_id: str,
    typed: Typed,
    response: Text = "",
    rows: Text = "guess",
) -> Response:
    examples = responses.contract(access, tool_id).examples
    try:
        value = _pasted(response)
        upstream = _upstream(value, rows)
    except BadInput as fault:
        # The list of fields stays, with its ticks, until the text parses again.
        elsewhere = {"HX-Retarget": "#shape-preview"}
        return HTMLResponse(page.html("shape/fault.html", fault=fault), headers=elsewhere)
    lists = dict(shaping.lists_in(value))
    return page.part(
        "shape/fields.html",
        tool_id=tool_id,
        upstream=upstream,
        lists=lists,
        typed=typed,
        examples=examples,
    )


@router.post("/shapes/{tool_id}/preview")
def shaped(
    access: Edits,
    page: ThisPage,
    tool_id: str,
    typed: Typed,
    response: Text = "",
    rows: Text = "guess",
    questions: Text = "",
    cap: Annotated[int, Form()] = 5,
    total: Text = "",
) -> Response:
    value, tool = _pasted(response), responses.contract(access, tool_id)
    upstream = _upstream(value, rows)
    ticked = (column.key for column in upstream.columns if f"keep{column.key}" in typed)
    names = {key: typed.get(f"name{key}", "").strip() for key in ticked}
    wish = shaping.Wish(names, cap, questions, "keeps_example" in typed, total)
    edit, result = shaping.shaped(tool, upstream, wish, page.speaker.say)
    return page.part(
        "shape/preview.html",
        upstream=upstream,
        wish=wish,
        before=rendering(compact(value)),
        as_json=rendering(as_json(result)),
        as_table=rendering(as_text(result)),
        steps=edits.to_text([(tool_id, edit)]),
    )


def _pasted(response: str) -> object:
    value = parse(response)
    limits.check_json(value)
    return value


def _upstream(value: object, rows: str) -> shaping.Upstream:
    """`rows` is `rows:` and a pointer, `whole` or `guess`."""
    if rows.startswith("rows:"):
        return shaping.Upstream(value, rows.removeprefix("rows:"))
    return shaping.Upstream(value, None if rows == "whole" else shaping.likeliest_list(value))
