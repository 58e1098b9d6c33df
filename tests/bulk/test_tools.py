"""Edits that carry their own content, and never overwrite what their author did not see."""

import json

import pytest

from tests.designs import TEXT, after, design, fields, tool
from toolstudio.bulk.tools import DeleteTools, EditTools
from toolstudio.errors import BadInput, Conflict
from toolstudio.schema.json_values import ABSENT

QUERY = "/definition/inputSchema/properties/query"


@pytest.fixture
def shop():
    search = tool("search", "Finds.", inputSchema=fields(["query"], query=TEXT))
    prompts = [{"text": "Where?", "expect": "search"}]
    return design(search, tool("pay", "Call `search` first."), goldenPrompts=prompts)


def applied(original, edit):
    """The edit goes through JSON, as it does between its preview and its use."""
    return after(original, **json.loads(edit.model_dump_json()))


def changed(original, values):
    return applied(original, EditTools.of(original.tools[0], values))


def test_values_are_set_appended_and_removed_and_missing_objects_are_made(shop):
    values = {
        "/definition/description": ABSENT,
        "/definition/annotations/readOnlyHint": True,
        "/definition/inputSchema/required/-": "page",
        f"{QUERY}/default": None,
        "/notes/effect": "reads",
    }
    made = changed(shop, values).tools[0]
    schema = fields(["query", "page"], query=TEXT | {"default": None})
    assert made.definition == tool("search", inputSchema=schema, annotations={"readOnlyHint": True})
    assert made.notes.effect == "reads"


def test_a_new_name_reaches_prose_and_questions(shop):
    made = changed(shop, {"/definition/name": "find"})
    assert made.tools[1].description == "Call `find` first."
    assert made.settings.prompts[0].expect == "find"


def test_a_change_elsewhere_in_the_tool_is_kept(shop):
    edit = EditTools.of(shop.tools[0], {"/definition/description": "Mine."})
    made = applied(changed(shop, {"/definition/title": "Theirs"}), edit).tools[0]
    assert (made.description, made.definition["title"]) == ("Mine.", "Theirs")


@pytest.mark.parametrize("theirs", [{f"{QUERY}/description": "Theirs."}, {QUERY: ABSENT}])
def test_what_changed_since_its_author_looked_is_neither_overwritten_nor_deleted(shop, theirs):
    edit = EditTools.of(shop.tools[0], {f"{QUERY}/description": "Mine."})
    for stale in (edit, DeleteTools.of(shop.tools[:1])):
        with pytest.raises(Conflict):
            applied(changed(shop, theirs), stale)


@pytest.mark.parametrize(
    "values",
    [{"name": "x"}, {"/name": "x"}, {"/notes": 1}, {"/definition/name/x": 1}, {"/notes/x": ABSENT}],
)
def test_a_place_that_a_tool_cannot_have_is_refused(shop, values):
    with pytest.raises(BadInput):
        changed(shop, values)


def test_no_two_tools_get_one_name(shop):
    with pytest.raises(Conflict, match="already in use"):
        changed(shop, {"/definition/name": "pay"})
    with pytest.raises(Conflict, match="already in use"):
        after(shop, "add-tools", tools=[{"definition": tool("pay")}])


def test_prose_that_names_a_deleted_tool_stays_known(shop):
    made = applied(shop, DeleteTools.of(shop.tools[:1]))
    assert ([it.name for it in made.tools], made.settings.removed_tools) == (["pay"], ["search"])


def test_a_sequence_adds_a_tool_with_its_questions_and_changes_no_question_that_is_there(shop):
    questions = [{"text": text, "expect": "refund"} for text in ("Where?", "Money back")]
    steps = [
        {"action": "add-tools", "tools": [{"definition": tool("refund")}]},
        {"action": "add-questions", "questions": questions},
    ]
    made = after(shop, "sequence", steps=steps)
    assert [it.expect for it in made.settings.prompts] == ["search", "refund"]
    with pytest.raises(Conflict, match="No tool is named"):
        after(shop, **steps[1])


def test_text_that_cannot_be_stored_is_refused(shop):
    with pytest.raises(BadInput):
        after(shop, "add-tools", tools=[{"definition": tool("a", "\ud800")}])
