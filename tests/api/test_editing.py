"""Edits, checks and comments through the API."""

from itertools import count

import pytest

from tests.designs import tool
from tests.teamwork import comment
from toolstudio.bulk.replace import ReplaceText
from toolstudio.services.review import submissions

ANY = {"If-Match": "*"}
CALLERS = [{"pointer": "/notes/callers", "value": "Staff."}]


def client_for(person, toolset, scope=None):
    client = person.visitor().client
    client.headers.update(person.token(scope, label="CI"))
    client.base_url = client.base_url.join(f"/api{toolset}/")
    return client


@pytest.fixture
def api(studio, toolset):
    return client_for(studio, toolset)


def test_an_edit_keeps_what_a_colleague_saved_while_it_was_worked_out(studio, toolset):
    class InterruptedEdit(ReplaceText):
        def run(self, context):
            if next(runs) == 0:
                studio.describe(toolset, "Theirs.", position=1)
            return super().run(context)

    runs, edit = count(), InterruptedEdit(find="Gets", replacement="Shows")
    submissions.apply(studio.access(toolset), lambda: edit, str)
    assert [each["description"] for each in studio.tools(toolset)] == ["Shows an order.", "Theirs."]


def test_notes_are_edited_only_by_whoever_has_seen_the_tool(api):
    seen = {"If-Match": api.get("notes/get_order").headers["etag"]}
    tried = api.patch("tools/get_order?dryRun=true", json=CALLERS, headers=seen).json()
    assert (tried["revision"], api.get("notes/get_order").json()) == (0, {})
    assert api.patch("tools/get_order", json=CALLERS).status_code == 428
    assert api.patch("tools/get_order", json=CALLERS, headers=seen).json()["revision"] == 2
    assert api.get("notes/get_order").json() == {"callers": "Staff."}
    assert api.delete("tools/get_order", headers=seen).status_code == 412


def test_adding_and_deleting_again_with_one_key_gives_the_first_answer(studio, toolset, api):
    new = {"definition": tool("pay"), "notes": {"callers": "Staff."}}
    added = [api.post("tools", json=new, headers={"Idempotency-Key": "a"}) for _ in range(2)]
    assert api.post("tools", json=new).status_code == 409
    again = ANY | {"Idempotency-Key": "b"}
    deleted = [api.delete("tools/get_order", headers=again) for _ in range(2)]
    assert (added[0].json(), deleted[0].json()) == (added[1].json(), deleted[1].json())
    assert deleted[0].json()["breaking"]
    assert [each["name"] for each in studio.tools(toolset)] == ["list_orders", "pay"]


def test_a_suggestion_is_asked_for_or_follows_from_the_token_and_can_be_withdrawn(
    studio, toolset, bob
):
    reviewer, limited = client_for(bob, toolset), client_for(studio, toolset, "suggest")
    replies = [
        reviewer.patch("tools/get_order?suggest=true&reason=Why", json=CALLERS, headers=ANY),
        limited.delete("tools/list_orders", headers=ANY),
    ]
    assert [each.status_code for each in replies] == [202, 202]
    assert limited.post("edits", json={"action": "fix"}).status_code == 422
    limited.delete(f"comments/{replies[1].json()['suggestion']}").raise_for_status()
    [left] = limited.get("suggestions").json()
    assert (left["author"], left["agent"], left["body"]) == ("bob", "CI", "Why")
    assert len(studio.tools(toolset)) == 2


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("tools", {"name": "pay"}),
        ("tools", {"definition": tool("pay"), "notes": {"id": "1"}}),
        ("threads", {"body": " "}),
        ("edits", {"action": "edit-tools", "changes": {"": [{"pointer": "/tools", "value": 1}]}}),
    ],
)
def test_an_unusable_body_is_refused(api, path, body):
    assert api.post(path, json=body).status_code == 422


def test_the_work_list_and_the_questions_are_read(api):
    work = {each["cause"]: each["tools"] for each in api.get("work").json()}
    assert work["unknown-fields-accepted"] == ["get_order", "list_orders"]
    questions = [{"text": "List orders", "expect": "get_order"}]
    api.post("edits", json={"action": "add-questions", "questions": questions})
    [result] = api.get("questions").json()
    assert (result["picked"], result["verdict"]) == ("list_orders", "wrong")


def test_comments_are_read_and_answered(toolset, bob, api):
    comment(bob, toolset, body="Which?")
    [thread] = api.get("threads").json()
    answered = api.post(f"threads/{thread['id']}/comments", json={"body": "All."}).json()
    assert [(it["body"], it["agent"]) for it in answered["comments"]] == [
        ("Which?", None),
        ("All.", "CI"),
    ]
    assert api.post("threads", json={"body": "Hm.", "tool": "get_order"}).json()["tool"]
