import json

import pytest

from tests.designs import tool
from tests.endpoint import completion
from toolstudio.design.notes import ToolNotes
from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.tool import Tool
from toolstudio.design.toolset import Design
from toolstudio.providers.endpoint import ApiName, ModelEndpoint
from toolstudio.services.evaluation.model_run import ModelRun

ID = {"type": "object", "properties": {"id": {"type": "integer"}}, "required": ["id"]}
ERRORS = {
    "gone": {"wrong": "There is no order {id}.", "next": "Call find_id first."},
    "denied": {"wrong": "Not yours.", "next": "Tell the user."},
    "busy": {"wrong": "The shop is busy.", "retryable": True},
}
FAILING = {
    code: {"arguments": {"id": id_}, "outcome": "failing", "error": code}
    for id_, code in enumerate(ERRORS, 1)
}
TOOLS = [
    Tool(tool("order.get", inputSchema=ID), ToolNotes({"errors": ERRORS, "examples": FAILING})),
    Tool(tool("find_id", outputSchema=ID), ToolNotes({"examples": {"a": {"result": {"id": 7}}}})),
    Tool(tool("erase_all")),
]
FIND, ERASE, TALK = completion(("find_id", "{}")), completion(("erase_all", "{}")), completion()


def get(id_):
    return completion(("order_get", json.dumps({"id": id_})))


def answers(endpoint, texts, api="chat", **members):
    wanted = {"expect": "order.get", "arguments": {"id": 7}, "first": ["find_id"]} | members
    settings = ToolsetSettings({"goldenPrompts": [{"text": text} | wanted for text in texts]})
    model = ModelEndpoint(url=endpoint.url, model="m", chosen_api=api)
    return list(ModelRun(model, Design(settings, TOOLS), follows_up=True).answers(lambda _: None))


@pytest.mark.parametrize("api", list(ApiName))
def test_a_lookup_is_answered_by_the_mock_and_followed_by_the_call(endpoint, api):
    endpoint.replies = {"a": [completion(("find_id", "{}"), text="Looking."), get(1), get(7)]}
    [answer] = answers(endpoint, ["a"], api)
    assert (answer.failure, answer.said, answer.judgement.passes) == ("", "", True)
    assert [(call.turn, call.name) for call in answer.calls] == [
        (1, "find_id"),
        (2, "order.get"),
        (3, "order.get"),
    ]
    found, error = (text for _, text in endpoint.results)
    assert (json.loads(found), "There is no order 1." in error) == ({"id": 7}, True)


@pytest.mark.parametrize(
    ("turns", "right_tool", "reached", "recovered"),
    [
        ([FIND, TALK], True, False, None),
        ([FIND, FIND, FIND, FIND], True, False, None),
        ([FIND, ERASE], False, False, None),
        ([get("seven"), get(7)], True, True, True),
        ([get("seven"), TALK], True, False, False),
        ([get(1), FIND, get(7)], True, True, True),
        ([get(1), TALK], True, True, False),
        ([get(1), ERASE, TALK], True, True, False),
        ([get(2), TALK], True, True, True),
        ([get(2), get(2), TALK], True, True, False),
        ([get(3), get(3), get(7)], True, True, True),
    ],
)
def test_reaching_the_tool_and_recovering_are_judged(
    endpoint, turns, right_tool, reached, recovered
):
    endpoint.replies = {"a": turns}
    [answer] = answers(endpoint, ["a"])
    verdicts = (
        answer.judgement.right_tool,
        answer.judgement.reached_tool,
        answer.judgement.recovered,
    )
    assert (verdicts, len(endpoint.requests)) == ((right_tool, reached, recovered), len(turns))


def test_a_tool_that_an_error_names_is_no_wrong_choice(endpoint):
    endpoint.replies = {"a": [get(1), FIND, get(7)]}
    assert answers(endpoint, ["a"], first=[])[0].judgement.passes


@pytest.mark.parametrize(
    ("reply", "asked"),
    [
        ((429, '{"error": {"code": "insufficient_quota"}}'), 1),
        ((429, "{}", {"Retry-After": "86400"}), 1),
        ((400, '{"error": "Function tools with reasoning_effort are not supported."}'), 3),
        (completion(ending="length"), 5),
    ],
)
def test_a_run_ends_when_the_rest_would_fail_too(endpoint, reply, asked):
    endpoint.otherwise = reply
    assert (len(answers(endpoint, "abcde")), len(endpoint.requests)) == (asked, asked)
