"""A generated server calls its API as each binding says. The cases are in one table."""

import asyncio
import json
import re
import subprocess
import sys

import mcp
import pytest

from tests.designs import design, tool
from tests.recording_api import recording_api
from toolstudio.formats.registry import FORMATS
from toolstudio.paths import ROOT
from toolstudio.services.files import write_project

TABLE = json.loads((ROOT / "tests/data/upstream-calls.json").read_bytes())
CASES = {f"case_{number}": case for number, case in enumerate(TABLE["cases"])}
STARTS = {"python": [sys.executable, "server.py"]}


def picked(case, *keys):
    return {key: case[key] for key in keys if key in case}


DESIGN = design(
    *(tool(name, **picked(case, "inputSchema", "outputSchema")) for name, case in CASES.items()),
    toolNotes=[{"tool": name} | picked(case, "binding", "errors") for name, case in CASES.items()],
)


def exported(language, folder):
    write_project(FORMATS[language].write(DESIGN, str).files, folder)
    return folder


async def call_all(language, folder, api, cases):
    """Returns the result of each call and the requests that it made, and the server's log."""
    command, *arguments = STARTS[language]
    env = TABLE["env"] | {"UPSTREAM_URL": api.url}
    server = mcp.StdioServerParameters(command=command, args=arguments, cwd=folder, env=env)
    outcomes = {}
    with (folder / "log").open("w+") as log:
        async with mcp.Client(mcp.stdio_client(server, log)) as client:
            for name, case in cases.items():
                api.requests, api.answers = [], list(case["answers"])
                outcomes[name] = await client.call_tool(name, case["arguments"]), api.requests
        log.seek(0)
        return outcomes, log.read()


@pytest.fixture(scope="module", params=STARTS)
def run(request, tmp_path_factory):
    folder = exported(request.param, tmp_path_factory.mktemp("bound"))
    with recording_api() as api:
        return asyncio.run(call_all(request.param, folder, api, CASES))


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
    (exported("python", tmp_path) / "handlers/case_0.py").write_text(TAKEOVER.lstrip())
    with recording_api() as api:
        outcomes, _ = asyncio.run(call_all("python", tmp_path, api, picked(CASES, "case_0")))
    result, [request] = outcomes["case_0"]
    assert (result.content[0].text, request["target"]) == ("Before {} after", "/v1/a?c=ours")
    for check in (["mypy"], ["ruff", "check"], ["ruff", "format", "--check"], ["pytest"]):
        done = subprocess.run([sys.executable, "-m", *check], cwd=tmp_path, capture_output=True)
        assert done.returncode == 0, done.stdout.decode()
