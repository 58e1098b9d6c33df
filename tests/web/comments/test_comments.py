import json

import pytest

from tests.designs import tool
from tests.teamwork import DESCRIPTION, accept, comment, last_comment, threads, waiting
from toolstudio.schema import pointers
from toolstudio.services.review.markdown import mentioned, render

FIELDS = "/definition/inputSchema/properties"
ADDRESS, CITY = f"{FIELDS}/address", f"{FIELDS}/address/properties/city"


def suggest(person, toolset, pointer, old, new):
    comment(person, toolset, pointer, "", suggests=True, replaces=old, suggestion=new)
    return last_comment(person, toolset)


@pytest.mark.parametrize(
    ("action", "pointer", "text"),
    [
        ("rename", CITY, "town/county"),
        ("rename", ADDRESS, "place"),
        ("kind", ADDRESS, "array"),
        ("kind", ADDRESS, "union"),
        ("nullable", ADDRESS, "1"),
        ("share", ADDRESS, ""),
        ("down", CITY, ""),
    ],
)
def test_a_thread_follows_its_field_there_and_back(studio, toolset, action, pointer, text):
    comment(studio, toolset, CITY, "Which cities?")
    editor = studio.editor(toolset, "input")
    undo = studio.act(editor, action, pointer, text=text, value=text).json()["undo"]
    [thread] = threads(studio, toolset)
    assert (thread.target.text, thread.is_outdated) == ("A city.", False)
    assert "Which cities?" in studio.read(editor)
    studio.act(editor, "undo", steps=[undo])
    assert threads(studio, toolset)[0].target.pointer == CITY


def test_a_thread_follows_a_rename_made_through_the_api_or_a_restore(studio, toolset):
    comment(studio, toolset, CITY)
    renamed = json.dumps(studio.tools(toolset)[0]).replace("city", "town").replace("get_", "find_")
    studio.client.put(f"/api{toolset}/tools/get_order", content=renamed, headers={"If-Match": "*"})
    [thread] = threads(studio, toolset)
    assert (thread.target.tool_name, thread.target.label) == ("find_order", "address.town")
    studio.send(f"{toolset}/history/1/restore")
    assert threads(studio, toolset)[0].target.pointer == CITY


def test_a_thread_on_a_removed_field_is_outdated_and_does_not_jump_to_its_twin(studio, toolset):
    comment(studio, toolset, f"{FIELDS}/id", "Which id?")
    studio.act(studio.editor(toolset), "remove", f"{FIELDS}/id")
    [thread] = threads(studio, toolset)
    assert (thread.target.pointer, thread.is_outdated) == (f"{FIELDS}/id", True)
    for page in (studio.editor(toolset, "input"), f"{toolset}/review", f"{toolset}/comments"):
        assert "Which id?" in studio.read(page)
        assert "Outdated" in studio.read(page)


def test_a_thread_keeps_the_text_it_was_about_and_outlives_its_tool(studio, toolset):
    comment(studio, toolset, body="Too short.")
    studio.describe(toolset, "Something else.")
    studio.send(f"{toolset}/tools/delete", tool=studio.ids(toolset)[0])
    page = studio.read(f"{toolset}/comments")
    assert "Too short." in page
    assert "<q>Gets an order.</q>" in page


@pytest.mark.parametrize(
    ("pointer", "old", "place"),
    [
        (DESCRIPTION, "Gets an order.", "/description"),
        (CITY, "A city.", "/inputSchema/properties/address/properties/city/description"),
        (f"{FIELDS}/id", "", "/inputSchema/properties/id/description"),
    ],
)
def test_an_editor_applies_a_suggestion_with_one_request(studio, toolset, bob, pointer, old, place):
    suggestion = suggest(bob, toolset, pointer, old, "first\r\nsecond")
    assert waiting(studio) == ["bob suggests new text."]
    accept(studio, toolset, suggestion)
    assert pointers.find(studio.tools(toolset)[0], place) == "first\nsecond"
    assert threads(studio, toolset)[0].is_resolved
    assert waiting(studio) == []


def test_a_suggested_title_replaces_the_one_among_the_annotations(studio):
    toolset = studio.create(tool(annotations={"title": "Old"}))
    accept(studio, toolset, suggest(studio, toolset, "/definition/title", "Old", "New"))
    assert studio.tools(toolset) == [tool(annotations={"title": "New"})]


def test_a_suggested_name_is_held_to_the_rules_for_names(studio, toolset, bob):
    accept(studio, toolset, suggest(bob, toolset, "/definition/name", "get_order", " find_order "))
    assert studio.tools(toolset)[0]["name"] == "find_order"
    form = {"owner": bob.ids(toolset)[0], "pointer": "/definition/name", "replaces": "find_order"}
    assert bob.post(f"{toolset}/threads", **form, suggests=True).status_code == 422


def test_a_comment_on_text_that_changed_while_it_was_written_is_outdated(studio, toolset, bob):
    studio.describe(toolset, "Newer.")
    comment(bob, toolset, seen='{"definition": {"description": "Gets an order."}}')
    [thread] = threads(bob, toolset)
    assert (thread.is_outdated, thread.former_text) == (True, "Gets an order.")


def test_a_suggestion_never_overwrites_a_later_edit(studio, toolset, bob):
    suggestion = suggest(bob, toolset, DESCRIPTION, "Gets an order.", "Bob's.")
    studio.describe(toolset, "Ada's.")
    assert accept(studio, toolset, suggestion).status_code == 409
    assert studio.tools(toolset)[0]["description"] == "Ada's."


@pytest.mark.parametrize("pointer", ["", "/notes/waivers", "/definition/annotations/readOnlyHint"])
def test_only_text_can_be_suggested(studio, toolset, bob, pointer):
    form = {"owner": bob.ids(toolset)[0], "pointer": pointer, "suggests": True, "suggestion": "x"}
    assert bob.post(f"{toolset}/threads", **form).status_code == 422
    assert threads(bob, toolset) == []


def test_a_mention_waits_until_it_is_answered_and_never_reaches_an_outsider(studio, toolset, bob):
    eve = studio.colleague("eve")
    thread = comment(studio, toolset, body="@Bob, @eve: is this right?")
    assert (waiting(bob), waiting(eve), waiting(studio)) == (["ada mentioned you."], [], [])
    bob.send(thread, body="Yes.")
    assert (waiting(bob), waiting(studio)) == ([], ["bob commented."])
    studio.send(thread, body="Thanks.")
    studio.send(f"{toolset}/team/members", user_id=bob.user.id)
    assert waiting(bob) == []


def test_an_author_rewrites_and_deletes_a_comment(studio, toolset, bob):
    comment(studio, toolset, body="Frist.")
    studio.send(last_comment(studio, toolset), body="First, @bob.")
    assert "First, " in bob.read(f"{toolset}/comments")
    assert waiting(bob) == ["ada mentioned you."]
    studio.send(f"{last_comment(studio, toolset)}/delete")
    assert (threads(studio, toolset), waiting(bob)) == ([], [])


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("@민수님, 봐 주세요. @bob에게도요", {"민수", "bob"}),
        ("@bob에게 @민수가", {"bob", "민수"}),
        ("Ask @BOB.", {"bob"}),
        ("@bobby, me@bob, `@bob`, @민수진", set()),
    ],
)
def test_mentions_are_told_from_their_look_alikes(text, names):
    assert mentioned(text, frozenset({"bob", "민수"})) == names


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "[a](javascript:alert(1))",
        "![a](https://tracker.example/a.png)",
        "<img src=x>",
    ],
)
def test_markdown_runs_nothing_and_loads_nothing(text):
    html = render(f"**bold** {text}")
    assert "<strong>bold</strong>" in html
    assert not [bad for bad in ("<script", "<img", 'href="javascript') if bad in html]
