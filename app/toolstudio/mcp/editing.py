"""The tools that change a toolset. Unless the token may edit directly, they only suggest."""

from collections.abc import Sequence

from toolstudio.bulk.changes import PointerChange, edit_for
from toolstudio.bulk.tools import (
    NEEDS_A_NAME,
    AddPrompts,
    AddTools,
    ContentEdit,
    DeleteTools,
    EditSequence,
    EditTools,
    NewTool,
    require_tool_document,
)
from toolstudio.design import edits, limits
from toolstudio.design.tool import Tool, blank_definition
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message
from toolstudio.mcp.bounds import finding_row, one_result
from toolstudio.mcp.caller import Caller
from toolstudio.schema.json_parser import parse
from toolstudio.schema.json_values import JsonObject
from toolstudio.services.auth.access import Access
from toolstudio.services.review import submissions
from toolstudio.services.review.submissions import EditOutcome
from toolstudio.services.toolsets import definitions
from toolstudio.services.toolsets.definitions import TaggedDocument

_NOT_YET = "The draft is unchanged until a person accepts this. Give the user the url."


def score_changes(
    caller: Caller, toolset_id: str, changes: Sequence[JsonObject], tool: str | None = None
) -> JsonObject:
    access = caller.open(toolset_id)
    seen = definitions.read_document(access, tool)
    edit = _edit(seen, changes)
    outcome = submissions.try_out(access, lambda: edit, caller.translate)
    name = _name_after(seen, edit) if tool else None
    own = [finding_row(each) for each in outcome.findings if each["tool"] == name]
    tool_score = outcome.tool_scores.get(name or "", 0)
    return one_result(_effect(outcome) | {"tool_score": tool_score, "findings": own})


def _name_after(seen: TaggedDocument, edit: EditTools) -> str:
    """A new name changes the tools that mention it too, so the outcome may hold several."""
    return Tool.from_document(edits.apply(seen.document, edit.changes[seen.owner])[0]).name


def edit_tool(
    caller: Caller,
    toolset_id: str,
    version: str,
    reason: str,
    tool: str | None = None,
    changes: Sequence[JsonObject] = (),
    questions: Sequence[str] = (),
) -> JsonObject:
    access = caller.open(toolset_id)
    seen = definitions.read_document(access, tool).if_tagged([version])
    # The questions go first, so that they follow a new name.
    steps = [*_asking(tool, questions, seen.owner), _edit(seen, changes)]
    return _submit(caller, access, EditSequence.of(steps), reason)


def add_tool(
    caller: Caller,
    toolset_id: str,
    name: str,
    description: str,
    reason: str,
    changes: Sequence[JsonObject] = (),
    questions: Sequence[str] = (),
) -> JsonObject:
    access = caller.open(toolset_id)
    blank = Tool({"name": name, "description": description} | blank_definition(name)).document
    document, _ = edits.apply(blank, edit_for(blank, map(_change, changes)))
    require_tool_document(document)
    if not (name := Tool.from_document(document).name).strip():
        raise BadInput(NEEDS_A_NAME)
    steps = [AddTools(tools=(NewTool(**document),)), *_asking(name, questions)]
    return _submit(caller, access, EditSequence.of(steps), reason)


def delete_tool(
    caller: Caller, toolset_id: str, tool: str, version: str, reason: str
) -> JsonObject:
    access = caller.open(toolset_id)
    seen = definitions.read_document(access, tool).if_tagged([version])
    return _submit(caller, access, DeleteTools.of([seen.tool]), reason)


def _change(given: JsonObject) -> PointerChange:
    """A value comes as `text` or as `json`, since several clients refuse a field with no type."""
    members = {key: value for key, value in given.items() if key not in ("text", "json")}
    if "text" in given and "json" in given:
        raise BadInput(Message("Give `text` or `json`, and not both."))
    if "text" in given or "json" in given:
        members["value"] = given["text"] if "text" in given else parse(given["json"])
    limits.check_json(members)
    return PointerChange(**members)


def _edit(seen: TaggedDocument, changes: Sequence[JsonObject]) -> EditTools:
    return EditTools(changes={seen.owner: edit_for(seen.document, map(_change, changes))})


def _asking(tool: str | None, texts: Sequence[str], tool_id: str = "") -> list[ContentEdit]:
    questions = tuple({"text": text, "expect": tool} for text in texts)
    return [AddPrompts(questions=questions, tool_id=tool_id)] if questions else []


def _submit(caller: Caller, access: Access, edit: ContentEdit, reason: str) -> JsonObject:
    if caller.edits_directly(access.role):
        outcome = submissions.apply(access, lambda: edit, caller.translate)
        status, page, guidance = "applied", "history", ""
    else:
        outcome = submissions.suggest(access, lambda: edit, caller.translate, reason)
        status, page, guidance = "suggested", "suggestions", _NOT_YET
    url = f"{caller.origin}/toolsets/{access.id}/{page}"
    return one_result({"status": status, "url": url, **_effect(outcome)}, guidance)


def _effect(outcome: EditOutcome) -> JsonObject:
    return {
        "score": outcome.score["new"],
        "score_change": outcome.score["new"] - outcome.score["old"],
        "token_change": outcome.tokens["new"]["openai"] - outcome.tokens["old"]["openai"],
        "questions_won": len(outcome.questions_won),
        "questions_lost": len(outcome.questions_lost),
        "warnings": outcome.breaks + outcome.cautions,
    }
