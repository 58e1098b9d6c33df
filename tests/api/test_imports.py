"""Importing again brings the file's changes and keeps the studio's."""

import pytest

from tests.designs import DATA, PRIMITIVE_LISTS, TEXT, fields, tool
from tests.importing import CANCEL, FIND, NUMBER, Toolset
from tests.teamwork import comment, threads


@pytest.fixture
def served(studio):
    return Toolset(studio, {"tools": [FIND, CANCEL]})


def test_changes_and_removals_arrive_beside_the_studios_edits(studio, served):
    studio.describe(served.url, "Finds orders by their words.")
    find, cancel = served.file["tools"]
    find["inputSchema"]["properties"]["since"] = TEXT
    del cancel["description"]
    served.file["tools"].append(tool("fresh"))
    reply = served.push()
    assert (reply["added"], reply["changed"]) == (["fresh"], ["find", "cancel"])
    assert served.tools == [
        find | {"description": "Finds orders by their words."},
        cancel,
        tool("fresh"),
    ]
    version = studio.draft_version(served.url)
    assert (served.push()["changed"], studio.draft_version(served.url)) == ([], version)


def test_a_conflict_stores_nothing_until_each_field_is_settled(studio, served):
    for position in (0, 1):
        studio.describe(served.url, "Ours.", position)
        served.file["tools"][position]["description"] = "Theirs."
    served.file["tools"][0]["title"] = "Find"
    before = served.design
    first, second = served.push(409)["conflicts"]
    assert first == {
        "id": "find/definition/description",
        "tool": "find",
        "pointer": "/definition/description",
        "base": "Finds orders.",
        "studio": "Ours.",
        "file": "Theirs.",
    }
    assert served.push(409, take=first["id"])["conflicts"] == [second]
    served.push(take=first["id"], prefer="studio", dryRun=True)
    assert served.design == before
    served.push(take=first["id"], prefer="studio")
    assert [each["description"] for each in served.tools] == ["Theirs.", "Ours."]
    assert served.push()["changed"] == []


def test_a_tool_renamed_in_the_file_keeps_its_notes_comments_and_questions(studio):
    questions = [{"text": "Where is it?", "expect": "find", "arguments": {"q": "it"}}]
    made = Toolset(studio, {"tools": [FIND, CANCEL], "goldenPrompts": questions})
    del made.file["goldenPrompts"]
    made.edit(lambda it: it["notes"].update(callers="Staff"))
    studio.describe(made.url, "Call `find` first.", 1)
    comment(studio, made.url, "", "Keep me.")
    renamed = fields(["words"], words=TEXT | {"description": "Words."}, limit=NUMBER)
    made.file["tools"][0] |= {"name": "search", "inputSchema": renamed}
    assert made.push()["notices"] == [
        "`find` was taken to be `search` now.",
        "`find.q` was taken to be `words` now.",
    ]
    assert made.document()["notes"] == {
        "binding": {"tool": "search"},
        "callers": "Staff",
        "formerNames": [{"name": "find"}],
    }
    assert [thread.target.tool_name for thread in threads(studio, made.url)] == ["search"]
    [question] = made.design["goldenPrompts"]
    assert (question["expect"], question["arguments"]) == ("search", {"words": "it"})


def test_two_tools_with_the_same_arguments_are_not_taken_for_a_rename(served):
    served.file["tools"][1] |= {"name": "refund", "description": "Refunds an order."}
    reply = served.push()
    assert (reply["added"], reply["missing"]) == (["refund"], ["cancel"])


def test_the_studios_renames_and_pins_stay_while_the_file_changes_those_fields(served):
    served.rename("search_orders")
    served.rename("query", "inputSchema/properties/q")
    served.rename("count", "outputSchema/properties/total")
    served.edit(
        lambda it: it["definition"]["inputSchema"]["properties"]["query"].update(
            description="Other text."
        )
    )
    served.act("pin", "/definition/inputSchema/properties/limit")
    theirs = served.file["tools"][0]
    theirs["inputSchema"]["properties"]["q"]["maxLength"] = 9
    theirs["inputSchema"]["properties"]["limit"] = NUMBER | {"maximum": 5}
    theirs["outputSchema"]["properties"]["total"] = NUMBER | {"minimum": 0}
    assert served.push()["changed"] == ["search_orders"]
    assert served.tools[0]["inputSchema"] == fields(
        ["query"], query=TEXT | {"description": "Other text.", "maxLength": 9}
    )
    assert served.tools[0]["outputSchema"] == fields(count=NUMBER | {"minimum": 0}, note=TEXT)
    assert served.document()["notes"]["binding"] == {
        "tool": "find",
        "names": {"/properties/query": "q"},
        "sources": {"/properties/count": "/total"},
        "pinned": [{"name": "limit"}],
    }


@pytest.mark.parametrize(
    ("in_code", "names"), [("query", None), ("words", {"/properties/query": "words"})]
)
def test_an_argument_renamed_on_both_sides_is_bound_to_the_files_name(served, in_code, names):
    served.rename("query", "inputSchema/properties/q")
    renamed = {in_code: TEXT | {"description": "Words."}, "limit": NUMBER}
    served.file["tools"][0]["inputSchema"] = fields([in_code], **renamed)
    served.push()
    assert list(served.arguments) == ["query", "limit"]
    assert served.document()["notes"]["binding"].get("names") == names


def test_a_shaped_result_conflicts_only_when_it_loses_a_source(served):
    shaped = fields(count=NUMBER)

    def shape(document):
        document["definition"]["outputSchema"] = shaped
        document["notes"]["binding"] |= {"sources": {"/properties/count": "/total"}, "sample": {}}

    served.edit(shape)
    served.file["tools"][0]["outputSchema"] = fields(total=NUMBER, other=TEXT)
    assert served.push()["changed"] == []
    served.file["tools"][0]["outputSchema"] = fields(other=TEXT)
    [conflict] = served.push(409)["conflicts"]
    served.push(take=conflict["id"])
    assert served.tools[0]["outputSchema"] == fields(other=TEXT)
    assert served.document()["notes"]["binding"] == {"tool": "find"}


def test_a_newer_api_document_moves_paths_changes_methods_and_swaps_errors(studio):
    old, new = ((DATA / "reimport" / f"shop-v{n}.yaml").read_text("utf-8") for n in (1, 2))
    made, fresh = Toolset(studio, old), Toolset(studio, new)
    made.edit(lambda it: it["notes"]["binding"].update(server="https://shop.example"))
    made.file = new
    assert len(made.push()["changed"]) == 2
    expected = [fresh.document(n) for n in range(len(fresh.tools))]
    expected[0]["notes"]["binding"]["server"] = "https://shop.example"
    assert [made.document(n) for n in range(len(made.tools))] == expected


def test_what_was_left_out_or_deleted_stays_out_until_it_is_asked_for(studio):
    made = Toolset(studio, {"tools": [FIND, CANCEL, tool("ping")]}, only=["find", "cancel"])
    studio.send(f"{made.url}/tools/delete", tool=studio.ids(made.url)[1])
    made.file["tools"][1]["description"] = "Changed."
    for _ in range(2):
        assert made.push()["leftOut"] == ["cancel", "ping"]
    assert made.push(add="ping")["added"] == ["ping"]
    made.push(404, add="pong")


def test_only_the_tools_of_the_files_own_source_are_missing_and_deleted_on_request(studio, served):
    studio.send(f"{served.url}/tools")
    first, served.file = (
        served.file,
        {"tools": [tool("weather", "Forecasts.")], "instructions": "Hi."},
    )
    assert served.push()["missing"] == []
    served.file = {"tools": first["tools"][:1]}
    assert served.push()["missing"] == ["cancel"]
    assert served.push(delete=True)["deleted"] == ["cancel"]
    assert [each["name"] for each in served.tools] == ["find", "new_tool", "weather"]


def test_a_new_tool_does_not_take_a_name_that_the_studio_gave(served):
    served.rename("search")
    served.file["tools"].append(tool("search"))
    assert served.push()["added"] == ["search_2"]
    assert served.document(2)["notes"]["binding"] == {"tool": "search"}
    assert served.push()["added"] == []


def test_a_newer_design_file_keeps_the_errors_and_questions_made_in_the_studio(studio):
    error = {"wrong": "Gone."}
    file = {"toolStudio": 1, "tools": [FIND], "goldenPrompts": [{"text": "Old?", "expect": "find"}]}
    made = Toolset(studio, file)
    made.edit(lambda it: it["notes"].update(errors={"ours": error}))
    studio.send(f"{made.url}/prompts/import", lines="Ours? -> find")
    made.file["toolNotes"] = [{"tool": "find", "errors": {"theirs": error}}]
    made.file["goldenPrompts"] = [{"text": "Theirs?", "expect": "find"}]
    made.push()
    assert list(made.document()["notes"]["errors"]) == ["ours", "theirs"]
    assert [each["text"] for each in made.design["goldenPrompts"]] == ["Ours?", "Theirs?"]


def test_a_pull_can_remove_a_resource_but_a_bare_list_of_tools_cannot(studio):
    pulled = {"toolStudio": 1, "toolStudioPulled": True, "tools": [FIND], "instructions": "Hi."}
    made = Toolset(studio, pulled | PRIMITIVE_LISTS)
    before, made.file = made.design, {"tools": [FIND]}
    made.push()
    assert made.design == before
    made.file = pulled | PRIMITIVE_LISTS | {"resources": []}
    assert made.push()["changedSettings"]
    assert made.design == before | {"resources": []}


def test_without_a_stored_base_the_first_revision_is_one(studio):
    made = Toolset(studio, {"toolStudio": 1, "tools": [FIND, CANCEL]})
    studio.describe(made.url, "Ours.")
    made.file = {"tools": [FIND | {"title": "Find"}, tool("cancel", inputSchema=fields(id=TEXT))]}
    made.push()
    assert made.tools == [FIND | {"title": "Find", "description": "Ours."}, made.file["tools"][1]]


def test_a_server_cannot_undo_the_edits_that_a_copy_came_with(studio, served):
    studio.describe(served.url, "Ours.")
    copy = Toolset(studio, served.design)
    copy.file = served.file
    assert [each["id"] for each in copy.push(409)["conflicts"]] == ["find/definition/description"]


def test_an_import_that_was_undone_in_the_history_can_be_made_again(studio, served):
    served.file["tools"][0]["description"] = "Theirs."
    served.push()
    studio.send(f"{served.url}/history/1/restore")
    assert served.tools[0] == FIND
    assert served.push()["changed"] == ["find"]


@pytest.mark.parametrize(
    "file",
    [
        [{"name": "find", "description": "New.", "parameters": FIND["inputSchema"]}],
        {"manifest_version": "0.3", "tools": [{"name": "find", "description": "New."}]},
    ],
)
def test_a_format_cannot_remove_what_it_has_no_place_for(studio, file):
    made = Toolset(studio, {"toolStudio": 1, "tools": [FIND]})
    made.file = file
    for _ in range(2):
        made.push()
        assert made.tools == [FIND | {"description": "New."}]
