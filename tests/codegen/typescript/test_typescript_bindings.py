"""What the TypeScript caller does beyond the table that it shares with Python."""

import json

import pytest

from tests.codegen.projects import built, node
from tests.codegen.test_project import session
from tests.designs import TEXT, design, fields, tool
from tests.recording_api import recording_api

BINDING = {"method": "POST", "path": "/a", "arguments": {"q": {"in": "query", "name": "q"}}}
TOOLS = [
    tool("plain"),
    tool("typed", outputSchema=fields(id={"type": "integer"})),
    tool("taken", inputSchema=fields(q=TEXT), outputSchema=fields(["id"], id=TEXT)),
]
TAKEOVER = """
import * as api from "../generated/api/taken.js";
import type { Call } from "../generated/calls.js";
import type { Arguments, Result } from "../generated/types/taken.js";

export async function handle(args: Arguments, call: Call): Promise<Result> {
  const { id } = await api.handle({ q: `${args.q} and ours` }, call);
  return { id: id.toUpperCase() };
}
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    bound = design(*TOOLS, toolNotes=[{"tool": each["name"], "binding": BINDING} for each in TOOLS])
    folder = tmp_path_factory.mktemp("bound")
    return built(bound, "typescript", folder, {"handlers/taken.ts": TAKEOVER})


def call(server, url, *calls):
    return session(server.model_copy(update={"env": {"UPSTREAM_URL": url}}), calls)[1]


def test_a_handler_takes_over_and_reuses_the_call(server):
    with recording_api() as api:
        api.answers = [{"json": {"id": "a1"}}]
        [result] = call(server, api.url, ("taken", {"q": "theirs"}))
    assert result.structured_content == {"id": "A1"}
    assert api.requests[0]["target"] == "/v1/a?q=theirs%20and%20ours"
    assert [path.name for path in (server.cwd / "handlers").iterdir()] == ["taken.ts"]
    assert node(server.cwd, "dist/tests/design.test.js").returncode == 0


def test_an_id_that_javascript_would_round_never_arrives_rounded(server):
    large = 2**53 + 1
    with recording_api() as api:
        api.answers = [{"json": {"id": large, "note": f'"{large}"', "n": 0.1234567890123456}}] * 2
        plain, typed = call(server, api.url, ("plain", {}), ("typed", {}))
    expected = {"id": str(large), "note": f'"{large}"', "n": 0.1234567890123456}
    assert json.loads(plain.content[0].text) == expected
    assert "does not fit" in typed.content[0].text


def test_a_write_to_an_api_that_is_down_is_known_not_to_have_happened(server):
    with recording_api() as stopped:
        pass
    [result] = call(server, stopped.url, ("plain", {}))
    assert "cannot be reached. Nothing was done." in result.content[0].text
