"""The dialog that turns a real response into a small output. It stores nothing itself."""

from typing import Annotated

from fastapi import APIRouter, Form, Response
from fastapi.responses import HTMLResponse

from toolstudio.design import limits
from toolstudio.design.notes import ToolNotes
from toolstudio.design.responses import shaping
from toolstudio.errors import BadInput
from toolstudio.http.fields import AllTextFields, Text
from toolstudio.http.permissions import CanEdit
from toolstudio.runtime.replies import format_json, format_text
from toolstudio.schema.json_parser import parse
from toolstudio.schema.json_values import compact
from toolstudio.services.toolsets import responses
from toolstudio.services.toolsets.commands.base import encode_changes
from toolstudio.web import urls
from toolstudio.web.editor.response_view import rendering
from toolstudio.web.page import ThisPage

router = APIRouter()


@router.get(urls.shaping.path)
def dialog(access: CanEdit, page: ThisPage, tool_id: str) -> Response:
    questions = ToolNotes(responses.contract(access, tool_id).notes).questions
    return page.fragment("shaping/dialog.html", tool_id=tool_id, questions=questions)


@router.post(urls.shaping_fields.path)
def upstream_fields(
    access: CanEdit,
    page: ThisPage,
    tool_id: str,
    typed: AllTextFields,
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
        return HTMLResponse(page.html("shaping/syntax_error.html", fault=fault), headers=elsewhere)
    lists = dict(shaping.lists_in(value))
    return page.fragment(
        "shaping/fields.html",
        tool_id=tool_id,
        upstream=upstream,
        lists=lists,
        typed=typed,
        replaced=next((each for each in examples if each.outcome == "accepted"), None),
    )


@router.post(urls.shaping_preview.path)
def preview(
    access: CanEdit,
    page: ThisPage,
    tool_id: str,
    typed: AllTextFields,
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
    options = shaping.ShapeOptions(names, cap, questions, "keeps_example" in typed, total)
    edit, result = shaping.shape_output(tool, upstream, options, page.translator.translate)
    return page.fragment(
        "shaping/preview.html",
        upstream=upstream,
        options=options,
        before=rendering(compact(value)),
        as_json=rendering(format_json(result)),
        as_table=rendering(format_text(result)),
        steps=encode_changes([(tool_id, edit)]),
    )


def _pasted(response: str) -> object:
    value = parse(response)
    limits.check_json(value)
    return value


def _upstream(value: object, rows: str) -> shaping.UpstreamResponse:
    """`rows` is `rows:` and a pointer, `whole` or `guess`."""
    if rows.startswith("rows:"):
        return shaping.UpstreamResponse(value, rows.removeprefix("rows:"))
    return shaping.UpstreamResponse(
        value, None if rows == "whole" else shaping.likeliest_list(value)
    )
