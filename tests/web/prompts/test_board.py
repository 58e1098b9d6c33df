import html
import re

import pytest

from tests.designs import tool
from tests.studio import HIDDEN_FIELD


def waiting(*texts):
    return [{"text": text, "expect": None, "kind": "unassigned"} for text in texts]


def hidden(reply):
    return {name: html.unescape(value) for name, value in re.findall(HIDDEN_FIELD, reply.text)}


def key_of_first(studio, toolset):
    return re.search(r'name="place\.(\w+)"', studio.read(f"{toolset}/prompts/board"))[1]


def apply_board(studio, toolset, form):
    studio.send(
        f"{toolset}/bulk", **hidden(studio.send(f"{toolset}/prompts/board/preview", **form))
    )


def test_pasted_lines_start_a_toolset_in_which_each_question_waits_once(studio):
    board = studio.send("/new/questions", lines="1. A, b?\n\n- c\nc\n3.5 kg?").headers["location"]
    design = studio.design(board.removesuffix("/prompts/board"))
    assert design["goldenPrompts"] == waiting("A, b?", "c", "3.5 kg?")
    assert studio.post("/new/questions", lines=" \n").status_code == 422
    assert "2,000" in studio.post("/new/questions", lines="\n".join(map(str, range(2_001)))).text


def test_the_suggestions_use_tools_that_exist_and_one_undo_takes_them_back(studio):
    questions = waiting("Where is my parcel?", "Cancel order A-1042", "Hi")
    toolset = studio.create(tool("track", "Shows where a parcel is."), goldenPrompts=questions)
    before = studio.design(toolset)
    assert "Descriptions quote" in studio.send(f"{toolset}/prompts/board/preview").text
    apply_board(studio, toolset, {})
    after = studio.design(toolset)["goldenPrompts"]
    assert [each["expect"] for each in after[:2]] == ["track", "cancel_order"]
    assert (after[1]["arguments"], after[2]) == ({"order_id": "A-1042"}, questions[2])
    assert studio.tools(toolset)[1]["annotations"]["destructiveHint"] is True
    studio.send(f"{toolset}/history/2/undo")
    assert studio.design(toolset) == before


def test_a_question_that_a_colleague_assigned_meanwhile_is_not_overwritten(studio):
    toolset = studio.create(tool("a"), goldenPrompts=waiting("Cancel my order"))
    stale = hidden(studio.send(f"{toolset}/prompts/board/preview"))
    studio.send(f"{toolset}/prompts/import", lines="Cancel my order -> a")
    assert studio.post(f"{toolset}/bulk", **stale).status_code == 409
    assert "nothing to change" in studio.send(f"{toolset}/prompts/board/preview").text


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ({"title.g1": ""}, "needs a title"),
        ({"name.g1": "taken"}, "already in use"),
        ({"mark.Q.1": "on"}, "Say what “Seoul” is"),
        (
            {"mark.Q.1": "on", "mark.Q.3": "on", "label.Q.1": "City", "label.Q.3": "City"},
            "two values",
        ),
    ],
)
def test_a_board_that_cannot_be_applied_says_why(studio, form, cause):
    toolset = studio.create(tool("taken"), goldenPrompts=waiting("From Seoul to Busan"))
    key = key_of_first(studio, toolset)
    form = {"place.Q": "g1", "marks.Q": "", "title.g1": "Find trains"} | form
    sent = {name.replace("Q", key): value for name, value in form.items()}
    studio.send(f"{toolset}/prompts/board", **sent)
    reply = studio.post(f"{toolset}/prompts/board/preview", **sent)
    assert (reply.is_client_error, cause in reply.text) == (True, True)


def test_pasted_lines_offer_the_tools_that_they_name_and_then_know_them_by_title(studio):
    kept = {"text": "kept", "expect": "a", "kind": "direct"}
    toolset = studio.create(tool("a"), goldenPrompts=[kept])
    offer = studio.post(f"{toolset}/prompts/import", lines="x -> 연차 조회\ny -> get_pay\nkept\nz")
    assert (offer.status_code, studio.design(toolset)["goldenPrompts"]) == (422, [kept])
    studio.bulk_edit(toolset, **hidden(offer))
    studio.send(f"{toolset}/prompts", text="w", expect="연차 조회")
    prompts = studio.design(toolset)["goldenPrompts"]
    assert [each["expect"] for each in prompts] == ["a", "get_leave", "get_pay", None, "get_leave"]
    assert [prompts[0], prompts[3]] == [kept, *waiting("z")]


def test_a_changed_question_keeps_its_place_when_its_tool_is_made(studio):
    toolset = studio.create(tool("a"), goldenPrompts=["x", "y"])
    offer = studio.post(f"{toolset}/prompts/change", seen='"x"', text="z", expect="get_pay")
    studio.bulk_edit(toolset, **hidden(offer))
    changed = {"text": "z", "expect": "get_pay", "kind": "indirect"}
    assert studio.design(toolset)["goldenPrompts"] == [changed, "y"]


def test_a_tool_that_exists_is_offered_by_its_title(studio):
    toolset = studio.create(tool("get_leave", title="연차 조회"), goldenPrompts=waiting("Hi"))
    assert "연차 조회 (get_leave)" in studio.read(f"{toolset}/prompts/board")
