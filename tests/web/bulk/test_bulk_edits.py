"""Every bulk edit has one preview and one undo."""

import json

import pytest

from tests.designs import TEXT, bulk_result, design, fields, tool
from tests.teamwork import comment, threads
from toolstudio.analysis.rubric.report import report_on
from toolstudio.bulk.savings.ranking import SavingsRanking
from toolstudio.services.toolsets.bulk_edits import BulkPreview

MESSY = [tool(name, "a\u200bb") for name in "xy"]


def descriptions(studio, toolset):
    return [each.get("description") for each in studio.tools(toolset)]


@pytest.fixture
def messy(studio):
    return studio.create(*MESSY, tool("z"))


def test_nothing_is_stored_until_the_preview_is_applied_and_a_double_click_does_it_once(
    studio, messy
):
    form = studio.preview_bulk_edit(messy, action="fix")
    assert studio.tools(messy)[:2] == MESSY
    for _ in range(2):
        studio.send(f"{messy}/bulk", command_id="same", **form)
    assert descriptions(studio, messy) == ["ab", "ab", None]
    assert "Saved as revision 2." in studio.read(messy)
    assert "Saved as revision" not in studio.read(messy)


@pytest.mark.parametrize(("position", "status"), [(0, 409), (2, 204)])
def test_a_preview_is_spoilt_only_by_a_change_to_what_it_changes(studio, messy, position, status):
    form = studio.preview_bulk_edit(messy, action="fix")
    studio.describe(messy, "c\u200bd" if position == 0 else "Other.", position)
    assert studio.post(f"{messy}/bulk", **form).status_code == status


def test_an_undo_keeps_later_edits_and_refuses_to_overwrite_one(studio, messy):
    studio.bulk_edit(messy, action="fix")
    studio.describe(messy, "Later.", 2)
    studio.describe(messy, "Mine.", 0)
    assert studio.post(f"{messy}/history/2/undo").status_code == 409
    studio.describe(messy, "ab", 0)
    studio.send(f"{messy}/history/2/undo")
    assert descriptions(studio, messy) == ["a\u200bb", "a\u200bb", "Later."]


def test_undoing_a_deletion_brings_the_tool_back_in_its_place(studio, messy):
    before = studio.design(messy)
    studio.send(f"{messy}/tools/delete", tool=studio.ids(messy)[0])
    studio.send(f"{messy}/history/2/undo")
    assert studio.design(messy) == before


def test_a_comment_follows_a_renamed_field_there_and_back(studio):
    toolset = studio.create(tool(inputSchema=fields(**{"a b": TEXT, "c d": TEXT})))
    comment(studio, toolset, "/definition/inputSchema/properties/a b", "Here.")
    studio.bulk_edit(toolset, action="fix", rules="field-name-characters")
    assert threads(studio, toolset)[0].target.pointer.endswith("/a_b")
    studio.send(f"{toolset}/history/2/undo")
    assert threads(studio, toolset)[0].target.pointer.endswith("/a b")


def test_the_api_previews_and_applies_the_same_edits(studio, messy):
    def send(**query):
        return studio.client.post(f"/api{messy}/edits", json={"action": "fix"}, params=query).json()

    tried = send(dryRun=True)
    assert (tried["revision"], tried["tools"], tried["breaking"]) == (0, ["x", "y"], False)
    assert tried["score"]["new"] > tried["score"]["old"]
    assert send() == tried | {"revision": 2}


def shown(studio, toolset, **members):
    return studio.post(f"{toolset}/bulk/preview", edit=json.dumps(members)).text


def test_a_renamed_argument_is_not_called_removed(studio):
    toolset = studio.create(tool(inputSchema=fields(["a b"], **{"a b": TEXT})))
    page = shown(studio, toolset, action="fix", rules=["field-name-characters"])
    assert "became <code>a_b</code>" in page
    assert "was removed" not in page and "was added" not in page


def test_text_that_moves_to_the_instructions_is_not_counted_as_saved():
    shop = TEXT | {"description": "The branch that took the order, by its four-letter code."}
    old = design(*(tool(name, inputSchema=fields(shop=shop)) for name in "abcdef"))
    result = bulk_result(old, "save-tokens", savings=["repeated-arguments"])
    ranking = SavingsRanking(old, report_on(old), "openai")
    assert result.design.settings.instructions
    counted = [report_on(it).tokens_with_instructions["openai"] for it in (old, result.design)]
    assert counted == [ranking.total, ranking.tokens_of(result.design)]


def test_a_question_that_only_moved_to_the_covering_tool_is_not_won():
    wide = tool("update_order", "Changes an order.", inputSchema=fields(title=TEXT, note=TEXT))
    narrow = tool("update_order_title", "Retitles an order.", inputSchema=fields(title=TEXT))
    asked = [{"text": "Retitle the order title", "expect": "update_order_title"}]
    old = design(wide, narrow, goldenPrompts=asked)
    result = bulk_result(old, "remove-covered", tools=["update_order_title"])
    comparison = BulkPreview("", old, result).comparison
    assert comparison.old.wording_check.right == comparison.new.wording_check.right == 1
    assert comparison.prompts_won_and_lost == ([], [])


def test_a_row_that_mixes_arguments_links_to_each_that_recurs(studio):
    schemas = [fields(query=TEXT), fields(query=TEXT), fields(keyword=TEXT)]
    schemas = [each | {"required": [*each["properties"]]} for each in schemas]
    tools = [tool(f"search_{n}", inputSchema=each) for n, each in enumerate(schemas)]
    page = studio.read(f"{studio.create(*tools)}/work")
    row = page.partition('id="query-may-be-blank"')[2].partition("</li>")[0]
    assert ("Edit <code>query</code> once" in row, "Edit <code>keyword" in row) == (True, False)
