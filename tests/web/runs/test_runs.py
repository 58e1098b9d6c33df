import json
import logging
from threading import Event

import pytest
from click.testing import CliRunner
from fastapi.testclient import TestClient

from tests.designs import tool
from tests.endpoint import KEY, completion, finished_run, started_run, wait_for_runs, wait_until
from toolstudio.analysis.selection.judging import Judgement
from toolstudio.cli.main import main
from toolstudio.server.application import create_app
from toolstudio.services.evaluation import runs

FIELDS = {"id": {"type": "integer"}, "full": {"type": "boolean", "default": False}}
ORDER = tool("order.get", inputSchema={"type": "object", "properties": FIELDS, "required": ["id"]})
TOOLS = ORDER, tool("find_id"), tool("other")
WANTED = {"expect": "order.get", "arguments": {"id": 1, "full": False}, "first": ["find_id"]}


def toolset_asking(studio, *texts):
    prompts = [{"text": text} | WANTED for text in texts]
    return studio.create(*TOOLS, goldenPrompts=prompts, instructions="Be brief.")


def stored(studio, toolset):
    return runs.list_runs(studio.access(toolset))[0]


def test_the_tool_and_both_questions_on_arguments_are_judged_apart(studio, endpoint):
    cases = {
        "all right": (completion(("order_get", '{"id": 1}')), (True, True, True)),
        "as an object": (completion(("order_get", {"id": 1})), (True, True, True)),
        "another id": (completion(("order_get", '{"id": 2}')), (True, True, False)),
        "true for one": (completion(("order_get", '{"id": true}')), (True, False, False)),
        "not JSON": (completion(("order_get", "{id")), (True, False, False)),
        "a list": (completion(("find_id", [])), (True, False, None)),
        "a look-up": (completion(("find_id", "")), (True, True, None)),
        "wrong": (completion(("other", "{}")), (False, True, None)),
        "one too many": (completion(("find_id", "{}"), ("other", "{}")), (False, True, None)),
        "invented": (completion(("nothing", "{}")), (False, None, None)),
        "only talks": (completion(), (False, None, None)),
    }
    endpoint.serve(studio)
    endpoint.replies = {text: reply for text, (reply, _) in cases.items()}
    toolset = toolset_asking(studio, *cases)
    assert "11 questions" in studio.read(f"{toolset}/runs")
    assert endpoint.requests == []
    finished_run(studio, toolset)
    run = stored(studio, toolset)
    assert [it.judgement for it in run.answers] == [Judgement(*j) for _, j in cases.values()]
    assert (run.state, run.totals["right_tool"]) == ("finished", (7, 11))
    headers, request = endpoint.requests[0]
    assert headers["Authorization"] == f"Bearer {KEY}"
    assert request["messages"][0] == {"role": "system", "content": "Be brief."}


def test_failed_requests_are_not_wrong_choices_and_never_show_the_key(
    studio, endpoint, tmp_path, caplog, monkeypatch
):
    monkeypatch.setattr("toolstudio.providers.client._FIRST_WAIT", 0)
    caplog.set_level(logging.DEBUG)
    recovering, never = iter([(429, "{}"), completion(("find_id", "{}"))]), Event()
    endpoint.serve(studio, model_timeout=0.5)
    endpoint.replies = {
        "": lambda: next(recovering),
        "limited": (429, KEY.replace("-", "\\u002d")),
        "status": (500, json.dumps({"error": f"Bad day for {KEY}"})),
        "malformed": (200, "<html>"),
        "timeout": lambda: never.wait(1) or completion(),
        "malformed too": completion((None, "{}")),
        "unfinished": completion(ending="content_filter"),
        "cut": completion(("order_get", '{"id'), ending="length"),
        "refused": (401, json.dumps({"error": KEY[:9]})),
    }
    endpoint.replies = {f"{text} case": reply for text, reply in endpoint.replies.items()}
    toolset = toolset_asking(studio, *endpoint.replies, "never asked")
    page = studio.read(finished_run(studio, toolset)) + studio.read(f"{toolset}/runs")
    run = stored(studio, toolset)
    assert [it.failure for it in run.answers] == [text.split(" ")[0] for text in endpoint.replies]
    assert (run.state, run.totals["right_tool"], run.failed) == ("interrupted", (1, 1), 8)
    assert "Bad day" in page
    on_disk = b"".join(path.read_bytes() for path in tmp_path.glob("studio.db*"))
    seen = page + caplog.text + on_disk.decode("latin-1")
    assert [part for part in (KEY[:9], "dsecret") if part in seen] == []


@pytest.fixture
def run_at_its_second_question(studio, endpoint):
    go_on = Event()
    endpoint.serve(studio)
    endpoint.replies = {"b": lambda: go_on.wait(30) and completion()}
    toolset = toolset_asking(studio, "a", "b", "c")
    address = started_run(studio, toolset)
    wait_until(lambda: len(endpoint.requests) == 2)
    yield toolset, address, go_on
    go_on.set()


def test_a_run_stops_when_cancelled(studio, run_at_its_second_question):
    toolset, address, go_on = run_at_its_second_question
    assert "1 / 3" in studio.read(address)
    again = studio.post(f"{toolset}/runs", **studio.hidden_fields(f"{toolset}/runs"))
    assert "still going" in again.text
    studio.send(f"{address}/cancel")
    go_on.set()
    run = stored(studio, toolset)
    assert (run.state, len(run.answers)) == ("cancelled", 1)


def test_a_second_instance_leaves_a_run_alone(studio, endpoint, config, run_at_its_second_question):
    toolset, _, go_on = run_at_its_second_question
    with TestClient(create_app(config)):
        go_on.set()
        wait_for_runs(studio.database)
    run = stored(studio, toolset)
    assert (run.state, len(run.answers), len(endpoint.requests)) == ("finished", 3, 3)


def test_two_runs_are_compared_each_with_its_own_revision(studio, endpoint):
    endpoint.serve(studio)
    toolset = toolset_asking(studio, "a")
    first, seen = finished_run(studio, toolset), studio.hidden_fields(f"{toolset}/runs")
    assert "called no tool at all" in studio.read(first)
    studio.describe(toolset, "Better.")
    assert studio.post(f"{toolset}/runs", **seen).status_code == 409
    endpoint.replies = {"a": completion(("find_id", "{}"))}
    second = finished_run(studio, toolset)
    for opened, beside in ((second, first), (first, second)):
        page = studio.read(f"{opened}?beside={beside.split('/')[-1]}")
        table = page[page.index("<table") :]
        assert table.index("Revision 1") < table.index("Revision 2") < table.index(">Won<")


def test_a_run_goes_only_where_its_page_said_and_only_once(studio, endpoint):
    endpoint.serve(studio)
    prompts = [{"text": "Undecided", "kind": "unassigned"}, {"text": "a"} | WANTED]
    toolset = studio.create(*TOOLS, goldenPrompts=prompts)
    shown = studio.hidden_fields(f"{toolset}/runs")
    elsewhere = shown | {"destination": "stand-in http://localhost/v1"}
    assert "model has been changed" in studio.post(f"{toolset}/runs", **elsewhere).text
    endpoint.replies = {"a": [completion(("find_id", "{}")), completion(("order_get", '{"id":1}'))]}
    [address] = {finished_run(studio, toolset, command_id="c", follows_up=True) for _ in range(2)}
    assert len(endpoint.requests) == 2
    assert "✓ Reached the tool" in studio.read(address)
    assert "Undecided" not in studio.read(address)


def test_the_command_sends_nothing_until_it_is_agreed(endpoint, tmp_path):
    path = tmp_path / "design.json"
    path.write_text(json.dumps({"tools": TOOLS, "goldenPrompts": [{"text": "Hi", "expect": None}]}))
    env = {"TOOLSTUDIO_MODEL_URL": endpoint.url, "TOOLSTUDIO_MODEL": "m", "OPENAI_API_KEY": KEY}
    arguments = ["route", str(path), "--model", "--format", "json"]
    declined = CliRunner().invoke(main, arguments, env=env, input="n\n")
    assert ("tokens in" in declined.stderr, endpoint.requests) == (True, [])
    agreed = CliRunner().invoke(main, [*arguments, "--yes"], env=env)
    assert (agreed.exit_code, json.loads(agreed.stdout)["prompts"][0]["rightTool"]) == (0, True)
    assert KEY not in str(endpoint.requests[0][0])


def test_the_command_can_follow_up(endpoint, tmp_path):
    path = tmp_path / "design.json"
    path.write_text(json.dumps({"tools": TOOLS, "goldenPrompts": [{"text": "a"} | WANTED]}))
    endpoint.replies = {"a": [completion(("find_id", "{}")), completion()]}
    env = {"TOOLSTUDIO_MODEL_URL": endpoint.url, "TOOLSTUDIO_MODEL": "m"}
    arguments = ["route", str(path), "--follow-up", "--yes"]
    assert CliRunner().invoke(main, arguments, env=env).exit_code == 2
    run = CliRunner().invoke(main, [*arguments, "--model"], env=env)
    assert (run.exit_code, "Reached the tool 0/1" in run.stdout) == (1, True)
