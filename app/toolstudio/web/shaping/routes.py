"""The dialog that turns a real response into a small output. It stores nothing itself."""

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse

from toolstudio.bulk.language import in_language_of
from toolstudio.design import limits
from toolstudio.design.notes import ToolNotes
from toolstudio.design.responses import shaping
from toolstudio.design.tool import Tool
from toolstudio.errors import BadInput
from toolstudio.http.fields import AllTextFields, Text
from toolstudio.http.permissions import CanEdit
from toolstudio.runtime.notes import Convention
from toolstudio.runtime.replies import format_json
from toolstudio.runtime.tables import format_text
from toolstudio.schema.json_parser import parse
from toolstudio.schema.json_values import as_list, compact
from toolstudio.services.toolsets import responses
from toolstudio.services.toolsets.commands.base import encode_changes
from toolstudio.web import urls
from toolstudio.web.editor.response_view import rendering
from toolstudio.web.page import ThisPage
from toolstudio.web.shaping.views import ShapingForm, stored_cap, stored_choices

router = APIRouter()


@router.get(urls.shaping.path)
def dialog(access: CanEdit, page: ThisPage, tool_id: str) -> Response:
    tool = responses.contract(access, tool_id)
    return page.fragment(
        "shaping/dialog.html",
        tool_id=tool_id,
        questions=ToolNotes(tool.notes).questions,
        replaced=shaping.example_to_replace(tool),
        sample=ToolNotes(tool.notes).draft_binding.sample,
        cap=stored_cap(tool),
    )


@router.post(urls.shaping_fields.path)
def upstream_fields(
    access: CanEdit, page: ThisPage, tool_id: str, typed: AllTextFields, response: Text = ""
) -> Response:
    tool = responses.contract(access, tool_id)
    try:
        value = _pasted(response)
        # Until the list of fields has been drawn once, the browser has no choices to send.
        is_first = "guessed_rows" not in typed
        stored = stored_choices(tool, value) if is_first else {}
        form = ShapingForm(value, stored | dict(typed))
    except BadInput as fault:
        # The list of fields stays, with its ticks, until the text parses again.
        elsewhere = {"HX-Retarget": "#shape-preview"}
        return HTMLResponse(page.html("shaping/syntax_error.html", fault=fault), headers=elsewhere)
    return page.fragment("shaping/fields.html", tool_id=tool_id, form=form)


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
    form = ShapingForm(value, typed)
    upstream = form.upstream
    most_rows = shaping.read_cap(cap) if upstream.is_list else 1
    options = shaping.ShapeOptions(
        form.names, most_rows, questions, "keeps_example" in typed, form.total, form.cursor
    )
    translate = in_language_of([Tool(tool.definition)]) or page.translator.translate
    edit, result = shaping.shape_output(tool, upstream, options, translate)
    return page.fragment(
        "shaping/preview.html",
        upstream=upstream,
        options=options,
        shown_rows=len(as_list(result.get((tool.convention or Convention()).results))),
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
