"""A generated server calls its API as each binding says. The cases are in one table."""

import asyncio
import json
import re

import mcp
import pytest

from tests.codegen.projects import LANGUAGES, built, run_check
from tests.designs import design, tool
from tests.recording_api import recording_api
from toolstudio.paths import ROOT

TABLE = json.loads((ROOT / "tests/data/upstream-calls.json").read_bytes())
CASES = {f"case_{number}": case for number, case in enumerate(TABLE["cases"])}


def picked(case, *keys):
    return {key: case[key] for key in keys if key in case}


DESIGN = design(
    *(tool(name, **picked(case, "inputSchema", "outputSchema")) for name, case in CASES.items()),
    toolNotes=[{"tool": name} | picked(case, "binding", "errors") for name, case in CASES.items()],
)


async def call_all(server, api, cases):
    """Returns the result of each call and the requests that it made, and the server's log."""
    server.env = TABLE["env"] | {"UPSTREAM_URL": api.url}
    outcomes = {}
    with (server.cwd / "log").open("w+") as log:
        async with mcp.Client(mcp.stdio_client(server, log)) as client:
            for name, case in cases.items():
                api.requests, api.answers = [], list(case["answers"])
                outcomes[name] = await client.call_tool(name, case["arguments"]), api.requests
        log.seek(0)
        return outcomes, log.read()


@pytest.fixture(scope="module", params=LANGUAGES)
def run(request, tmp_path_factory):
    server = built(DESIGN, request.param, tmp_path_factory.mktemp("bound"))
    with recording_api() as api:
        return asyncio.run(call_all(server, api, CASES))


@pytest.mark.parametrize("name", CASES, ids=[case["label"] for case in CASES.values()])
def test_a_call(run, name):
    case, (result, requests) = CASES[name], run[0][name]
    text = result.content[0].text
    assert result.is_error == case.get("isError", False), text
    assert case.get("says", "") in text
    assert case.get("neverSays", "token-for-tests") not in text
    assert result.structured_content == case.get("result")
    for expected, request in zip(case["sent"], requests, strict=True):
        request["headers"] = picked(request["headers"], *expected.get("headers", {}))
        assert picked(request, *expected) == expected


def test_no_secret_reaches_the_log(run):
    _, log = run
    assert "does not fit" in log
    assert not re.search("for.{1,3}tests|sesame|granted-token", log)


TAKEOVER = """
from generated.api import case_0
from generated.types.case_0 import Arguments, Result


async def handle(arguments: Arguments) -> Result:
    return f"Before {await case_0.handle({'v': 'ours'})} after"
"""


def test_a_handler_takes_over_and_reuses_the_call_and_the_project_passes_its_checks(tmp_path):
    server = built(DESIGN, "python", tmp_path, {"handlers/case_0.py": TAKEOVER.lstrip()})
    with recording_api() as api:
        outcomes, _ = asyncio.run(call_all(server, api, picked(CASES, "case_0")))
    result, [request] = outcomes["case_0"]
    assert (result.content[0].text, request["target"]) == ("Before {} after", "/v1/a?c=ours")
    for check in (["mypy"], ["ruff", "check"], ["ruff", "format", "--check"], ["pytest"]):
        run_check(tmp_path, *check)
