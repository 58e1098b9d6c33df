"""The dialog that turns a real response into a small output. It stores nothing itself."""

from collections.abc import Container, Mapping

from fastapi import APIRouter, Response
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
# The values of the list of rows: a prefix for each list's pointer, and the choice of none.
_ROWS_AT, _ONE_RECORD = "rows:", "whole"


@router.get(urls.shaping.path)
def dialog(access: CanEdit, page: ThisPage, tool_id: str) -> Response:
    tool = responses.contract(access, tool_id)
    return page.fragment(
        "shaping/dialog.html",
        tool_id=tool_id,
        questions=ToolNotes(tool.notes).questions,
        replaced=shaping.example_to_replace(tool),
    )


@router.post(urls.shaping_fields.path)
def upstream_fields(
    access: CanEdit, page: ThisPage, tool_id: str, typed: AllTextFields, response: Text = ""
) -> Response:
    # This refuses a tool that is gone, or that belongs to another toolset.
    responses.contract(access, tool_id)
    try:
        value = _pasted(response)
        upstream = _upstream(value, typed)
    except BadInput as fault:
        # The list of fields stays, with its ticks, until the text parses again.
        elsewhere = {"HX-Retarget": "#shape-preview"}
        return HTMLResponse(page.html("shaping/syntax_error.html", fault=fault), headers=elsewhere)
    return page.fragment(
        "shaping/fields.html",
        tool_id=tool_id,
        upstream=upstream,
        lists=dict(shaping.lists_in(value)),
        typed=typed,
        guessed_rows=_guess_rows(value),
        total=_total(upstream, typed),
    )


@router.post(urls.shaping_preview.path)
def preview(
    access: CanEdit,
    page: ThisPage,
    tool_id: str,
    typed: AllTextFields,
    response: Text = "",
    questions: Text = "",
    cap: Text = "5",
    applies: bool = False,
) -> Response:
    value, tool = _pasted(response), responses.contract(access, tool_id)
    upstream = _upstream(value, typed)
    ticked = (column.key for column in upstream.columns if f"keep{column.key}" in typed)
    names = {key: typed.get(f"name{key}", "").strip() for key in ticked}
    most_rows = shaping.read_cap(cap) if upstream.is_list else 1
    options = shaping.ShapeOptions(
        names, most_rows, questions, "keeps_example" in typed, _total(upstream, typed)
    )
    edit, result = shaping.shape_output(tool, upstream, options, page.translator.translate)
    return page.fragment(
        "shaping/preview.html",
        upstream=upstream,
        options=options,
        applies=applies,
        before=rendering(compact(value)),
        as_json=rendering(format_json(result)),
        as_table=rendering(format_text(result)),
        steps=encode_changes([(tool_id, edit)]),
    )


def _pasted(response: str) -> object:
    value = parse(response)
    limits.check_json(value)
    return value


def _choice(typed: Mapping[str, str], name: str, options: Container[str], guess: str) -> str:
    """A person's choice lasts while it is possible. A guess is made again for each new text."""
    sent = typed.get(name, guess)
    return sent if sent != typed.get(f"guessed_{name}") and sent in options else guess


def _guess_rows(value: object) -> str:
    pointer = shaping.likeliest_list(value)
    return _ONE_RECORD if pointer is None else _ROWS_AT + pointer


def _upstream(value: object, typed: Mapping[str, str]) -> shaping.UpstreamResponse:
    pointers: dict[str, str | None] = {_ROWS_AT + at: at for at, _ in shaping.lists_in(value)}
    if isinstance(value, dict):
        pointers[_ONE_RECORD] = None
    chosen = _choice(typed, "rows", pointers, _guess_rows(value))
    return shaping.UpstreamResponse(value, pointers.get(chosen))


def _total(upstream: shaping.UpstreamResponse, typed: Mapping[str, str]) -> str:
    return _choice(typed, "total", {"", *upstream.counts}, upstream.likeliest_total)
