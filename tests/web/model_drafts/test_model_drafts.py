import html
import json
import re
from threading import Event

import pytest

from tests.designs import TEXT, fields, tool
from tests.endpoint import KEY, asked_draft, finished_draft, wait_for_runs, wait_until
from tests.studio import HIDDEN_FIELD

LEAVE = {
    "name": "get_leave",
    "title": "연차 조회",
    "description": "직원의 남은 연차를 돌려줍니다.",
    "effect": "reads",
    "arguments": [{"name": "day", "type": "date", "description": "기준일"}],
    "result": [{"name": "days", "type": "number", "description": "남은 일수"}],
    "rows": "직원별 연차",
    "questions": [1, 2, 99],
}
GONE = {"code": "gone", "kind": "not_found", "wrong": "No.", "right": "An id.", "next": "Ask."}


@pytest.fixture
def toolset(studio, endpoint):
    endpoint.serve(studio)
    schemas = {"inputSchema": fields(id=TEXT | {"description": "A colour."})}
    schemas |= {"outputSchema": fields(total={"type": "integer"}), "_meta": {"host": "private"}}
    questions = [{"text": text, "kind": "unassigned"} for text in ("내 연차?", "휴가는?", "안녕")]
    return studio.create(tool("get_order", "Gets it.", **schemas), goldenPrompts=questions)


@pytest.fixture
def draft(studio, endpoint, toolset):
    return lambda task, answer: finished_draft(studio, endpoint, toolset, task, answer)


def usable(studio, address):
    return re.findall(r'name="pick"\s+value="(\d+)"\s+checked', studio.read(address))


def apply(studio, address):
    preview = studio.send(f"{address}/preview", pick=usable(studio, address)).text
    assert ("Score" in preview, "Tokens with instructions" in preview) == (True, True)
    form = {name: html.unescape(value) for name, value in re.findall(HIDDEN_FIELD, preview)}
    studio.send(address.partition("/drafts")[0] + "/bulk", **form)
    assert usable(studio, address) == []


@pytest.mark.parametrize("api", ["chat", "responses", "messages"])
def test_a_description_changes_only_once_it_is_applied(studio, endpoint, toolset, draft, api):
    endpoint.serve(studio, model_api=api)
    before = studio.design(toolset)
    shown = studio.read(f"{toolset}/new-draft?task=description&tool={studio.ids(toolset)[0]}")
    assert (endpoint.url in shown, endpoint.requests) == (True, [])
    item = {"description": "<b>Better.</b>", "name": "renamed"}
    answer = {"suggestions": [item], "action": "delete-tools"}
    address = draft("description", f"Here:\n```json\n{json.dumps(answer)}\n```")
    [(_, request)] = endpoint.requests
    sent = json.loads(request.get("messages", request.get("input"))[-1]["content"])
    assert sent == json.loads(html.unescape(re.search("<pre.*?>(.*?)</pre>", shown, re.S)[1]))
    assert (bool(sent["findings"]), "private" in str(request), "tools" in request) == (1, 0, 0)
    assert "&lt;b&gt;Better." in studio.read(address)
    assert studio.design(toolset) == before
    apply(studio, address)
    assert studio.tools(toolset) == [before["tools"][0] | {"description": "<b>Better.</b>"}]


def test_a_draft_never_overwrites_what_was_written_since(studio, toolset, draft):
    address = draft("description", [{"description": "The model's."}])
    studio.describe(toolset, "A colleague's.")
    assert "has been changed since" in studio.post(f"{address}/preview", pick=0).text
    studio.send(f"{toolset}/tools/delete", tool=studio.ids(toolset))
    assert "moved or deleted" in studio.read(address)


def test_drafted_tools_take_their_questions(studio, toolset, draft):
    address = draft("tools", [LEAVE, LEAVE | {"name": "get_order", "questions": [3]}])
    assert re.search("0 / 0 → <strong>. / 2", studio.send(f"{address}/preview", pick=0).text)
    apply(studio, address)
    design = studio.design(toolset)
    assert [(it["expect"], it["kind"]) for it in design["goldenPrompts"][:2]] == [
        ("get_leave", "indirect")
    ] * 2
    assert design["goldenPrompts"][2]["kind"] == "unassigned"
    _, made = design["tools"]
    assert made["inputSchema"]["properties"]["day"]["format"] == "date"
    assert made["outputSchema"]["properties"]["results"]["items"]["required"] == ["days"]


def test_errors_examples_and_questions_are_checked_against_the_tool(studio, toolset, draft):
    apply(studio, draft("errors", [GONE | {"retryable": False}]))
    examples = {
        "fits": {"outcome": "accepted", "result": {"total": 1}},
        "fails": {"outcome": "failing", "error": "gone"},
        "is refused": {"outcome": "refused", "arguments": {"id": 1}},
        "bad result": {"outcome": "accepted", "result": {"total": "one"}},
        "bad call": {"outcome": "empty", "arguments": {"id": 2}},
        "no such error": {"outcome": "failing", "error": "other"},
        "is not refused": {"outcome": "refused"},
    }
    items = [{"name": name, "arguments": {"id": name}} | it for name, it in examples.items()]
    apply(studio, draft("examples", items))
    questions = [
        {"text": "Order a?", "kind": "indirect", "arguments": {"id": "a"}},
        {"text": "Order 1?", "kind": "direct", "arguments": {"id": 1}},
        {"text": "Tidy up.", "kind": "negative", "expect": "get_order"},
    ]
    apply(studio, draft("questions", questions))
    design = studio.design(toolset)
    [notes] = design["toolNotes"]
    assert (notes["errors"]["gone"]["next"], [*notes["examples"]]) == ("Ask.", [*examples][:3])
    added = [(it["text"], it["expect"]) for it in design["goldenPrompts"][3:]]
    assert added == [("Order a?", "get_order"), ("Tidy up.", None)]


def test_a_second_opinion_can_rewrite_only_the_texts_that_it_was_shown(studio, toolset, draft):
    places = [
        "/definition/inputSchema/properties/id/description",
        "/definition/name",
        "/notes/a",
        "?",
    ]
    items = [{"place": place, "problem": "False.", "rewrite": "An id."} for place in places]
    address = draft("opinion", [*items, {"place": "/definition/description", "problem": "Vague."}])
    assert (usable(studio, address), "Vague." in studio.read(address)) == (["0"], True)
    assert studio.post(f"{address}/preview", pick=[0, 1]).status_code == 409
    apply(studio, address)
    assert studio.tools(toolset)[0]["inputSchema"]["properties"]["id"]["description"] == "An id."


def test_an_answer_that_does_not_fit_is_a_failure(studio, draft):
    for answer in (
        "Sorry.",
        '{"a":' * 500 + "1" + "}" * 500,
        [{"description": 1}],
        [{"description": "\ud800"}],
    ):
        assert "did not have the form" in studio.read(draft("description", answer))
    assert KEY not in studio.read(draft("description", [{"description": f"It is {KEY}"}]))


def test_a_tool_that_is_not_valid_yet_can_be_drafted_for(studio, endpoint):
    endpoint.serve(studio)
    item = GONE | {"retryable": False, "description": "A.", "name": "a", "arguments": {"a": 1}}
    item |= {
        "outcome": "accepted",
        "result": 1,
        "place": "/definition/description",
        "problem": "P.",
    }
    toolset = studio.create(
        tool(description=3, inputSchema={"type": "no"}, outputSchema={"$ref": 1})
    )
    for task in ("description", "errors", "examples", "opinion"):
        address = finished_draft(studio, endpoint, toolset, task, [item])
        assert 'name="pick"' in studio.read(address)
        assert studio.post(f"{address}/preview", pick=0).status_code in (200, 409)


def test_a_slow_model_holds_up_no_save_and_is_asked_once(studio, endpoint, toolset):
    go_on, [tool_id] = Event(), studio.ids(toolset)
    endpoint.otherwise = lambda: go_on.wait(30) and (500, "Down.")
    shown = studio.hidden_fields(f"{toolset}/new-draft?task=errors&tool={tool_id}")
    [address] = {asked_draft(studio, toolset, "errors", tool_id, command_id=c) for c in "aab"}
    wait_until(lambda: endpoint.requests)
    studio.describe(toolset, "Saved meanwhile.")
    assert "Waiting for the model" in studio.read(address)
    assert "What would be sent has changed" in studio.post(f"{toolset}/drafts", **shown).text
    go_on.set()
    wait_until(lambda: "Down." in studio.read(address))
    assert asked_draft(studio, toolset, "errors", tool_id, command_id="a") == address
    wait_for_runs(studio.database)
    assert len(endpoint.requests) == 1


def test_the_answer_to_a_cancelled_draft_is_not_kept(studio, endpoint, toolset):
    go_on, [tool_id] = Event(), studio.ids(toolset)
    endpoint.otherwise = lambda: go_on.wait(30) and (500, "Down.")
    address = asked_draft(studio, toolset, "errors", tool_id)
    wait_until(lambda: endpoint.requests)
    studio.send(f"{address}/cancel")
    again = asked_draft(studio, toolset, "errors", tool_id)
    go_on.set()
    wait_for_runs(studio.database)
    assert "Down." in studio.read(again)
    assert "Cancelled." in studio.read(address)


def test_without_a_model_only_an_admin_sees_a_line(studio, endpoint):
    toolset = studio.create(tool(), goldenPrompts=[{"text": "Hi", "kind": "unassigned"}])
    editor = studio.colleague("eve", toolset, "editor")
    pages = [studio.editor(toolset), f"{toolset}/work", f"{toolset}/prompts/board"]
    assert not re.search('/drafts|new-draft|"/model"', "".join(map(editor.read, pages)))
    assert "Set up a model" in studio.read(f"{toolset}/prompts/board")
    endpoint.serve(studio)
    assert all(re.search("/drafts|new-draft", editor.read(page)) for page in pages)
