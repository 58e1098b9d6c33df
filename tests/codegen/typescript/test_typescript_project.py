"""Generated TypeScript projects, compiled, run for real and called with the official client."""

import json
import os
import re
import subprocess

import httpx2
import mcp
import pytest

from tests.codegen.projects import COMMANDS, built, compile_typescript, export, node
from tests.codegen.test_project import NAMES, ODD, ODD_FIELDS, SUM, session
from tests.designs import TEXT, design, fields, tool
from tests.studio import free_port, wait_for
from toolstudio.codegen.names import module_name
from toolstudio.design.toolset import Design
from toolstudio.formats import typescript_server
from toolstudio.paths import ROOT
from toolstudio.services.toolsets.examples import example

SERVER = COMMANDS["typescript"]
CODE = 'import("node:fs").then((fs) => fs.mkdirSync("hacked"));'
HOSTILE = f'*/ {CODE} /* \u2028{CODE} "; {CODE} `${{1}}` {{0}} \\\n@ts-expect-error *\\/ *'
ODD_KEYS = {key: TEXT | {"description": HOSTILE} for key in (HOSTILE, "__proto__", "new", "a-b")}
ODD_TYPES = fields(
    **ODD_KEYS,
    choice={"enum": [HOSTILE, -1, True]},
    array=fields(items={"type": "array", "items": {"type": ["string", "null"]}}),
    record={"$ref": "#/$defs/json"},
) | {
    "$defs": {
        "json": {"type": ["object", "string"], "additionalProperties": {"$ref": "#/$defs/json"}}
    }
}
ODD_NOTES = {
    "tool": "odd",
    "textSchema": fields(**{HOSTILE: {"type": "array"}}),
    "errors": {code: {"wrong": HOSTILE} for code in (HOSTILE, "designed", "오류", "Designed", "")},
    "guards": {"log": HOSTILE},
}
# Each level doubles the work of checking the one below it.
DOUBLING = {f"d{n}": {"allOf": [{"$ref": f"#/$defs/d{n + 1}"}] * 2} for n in range(40)}
OTHERS = [
    tool("odd", HOSTILE, inputSchema=ODD_TYPES),
    tool("matched", inputSchema=fields(text=TEXT | {"pattern": "^(a+)+$"})),
    tool(
        "doubled",
        inputSchema=fields(n={"$ref": "#/$defs/d0"}) | {"$defs": DOUBLING | {"d40": TEXT}},
    ),
    tool("guarded", inputSchema=fields(id={"type": "integer"})),
    SUM,
]
AUTHORISATION = """
import type { Call } from "./generated/calls.js";
export const isAllowed = (call: Call) => !call.tool.isRestricted || call.arguments.id === 5;
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    notes = [
        ODD_NOTES,
        {"tool": "from", "textSchema": ODD_FIELDS},
        {"tool": "guarded", "callers": "Us"},
    ]
    odd = design(*ODD, *OTHERS, name=HOSTILE, instructions=HOSTILE, toolNotes=notes)
    handlers = {
        f"handlers/{module_name(name)}.ts": f"export const handle = () => {json.dumps(name)};"
        for name in (*NAMES, "guarded")
        if name != "from"
    }
    folder = tmp_path_factory.mktemp("typescript")
    return built(odd, "typescript", folder, handlers | {"authorisation.ts": AUTHORISATION})


def texts(server, *calls, mode="auto"):
    return [result.content[0].text for result in session(server, calls, mode)[1]]


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_any_legal_name_is_served_by_its_own_handler(server, mode):
    names = [name for name in NAMES if name != "from"]
    assert texts(server, *((name, {"from": "x"}) for name in names), mode=mode) == names


def test_a_designs_text_never_becomes_code(server):
    modules = [path.as_uri() for path in (server.cwd / "dist").glob("generated/*/*.js")]
    loaded = node(server.cwd, "-e", f"for (const m of {json.dumps(modules)}) import(m)")
    assert (loaded.returncode, len(modules) > len(ODD)) == (0, True)
    assert "not implemented" in texts(server, ("odd", {HOSTILE: "x", "choice": HOSTILE}))[0]
    assert not list(server.cwd.glob("hacked"))


def test_the_definitions_are_listed_exactly_as_designed(server):
    meta = {"protocolVersion": "2026-07-28", "clientCapabilities": {}}
    params = {"_meta": {f"io.modelcontextprotocol/{key}": value for key, value in meta.items()}}
    request = {"jsonrpc": "2.0", "id": 1, "method": "tools/list", "params": params}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "cwd": server.cwd}
    with subprocess.Popen(SERVER, **pipes) as process:
        process.stdin.write(json.dumps(request).encode() + b"\n")
        process.stdin.flush()
        assert json.loads(process.stdout.readline())["result"]["tools"] == [*ODD, *OTHERS]


def test_an_unknown_tool_is_a_protocol_error(server):
    with pytest.RaisesGroup(
        pytest.RaisesExc(mcp.MCPError, match="no tool named toString"), flatten_subgroups=True
    ):
        texts(server, ("toString", {}))


@pytest.mark.usefixtures("hang_guard")
def test_a_call_that_is_too_hard_to_check_is_refused_and_costs_the_next_nothing(server):
    hard = [("matched", {"text": "a" * 60 + "!"}), ("doubled", {"n": "x"})]
    *refused, easy = texts(server, *hard, ("matched", {"text": "aaa"}))
    assert all("too complex to check" in text for text in refused)
    assert "The arguments were valid" in easy


def test_the_owner_decides_who_may_call_and_a_rounded_id_reaches_nobody(server):
    allowed, denied, rounded = texts(server, *(("guarded", {"id": n}) for n in (5, 6, 2**53 + 1)))
    assert allowed == "guarded"
    assert "may not use" in denied
    assert "/id is too large" in rounded


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "127.example.com"])
def test_http_does_not_start_beyond_loopback_without_a_token(server, host):
    command, blank = [*SERVER, "--http", f"--host={host}"], os.environ | {"MCP_TOKEN": " "}
    done = subprocess.run(command, cwd=server.cwd, env=blank, capture_output=True, timeout=60)
    assert (done.returncode, b"MCP_TOKEN" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("token", "statuses"),
    [
        ("", {"": 200, "Origin: https://example.com": 403, "Host: example.com": 403}),
        (
            "s3cret",
            {"": 401, "Authorization: Bearer s3cre": 401, "Authorization: Bearer s3cret": 200},
        ),
    ],
)
def test_http_serves_this_machine_or_whoever_has_the_token(server, token, statuses):
    port = free_port()
    url, command = f"http://127.0.0.1:{port}/mcp", [*SERVER, "--http", f"--port={port}"]

    def status(header):
        headers = dict([header.split(": ")] if header else [])
        headers["Accept"] = "application/json, text/event-stream"
        ping = {"jsonrpc": "2.0", "id": 1, "method": "ping"}
        return httpx2.post(url, json=ping, headers=headers).status_code

    with subprocess.Popen(
        command, cwd=server.cwd, env=os.environ | {"MCP_TOKEN": token}
    ) as process:
        try:
            wait_for(port, process)
            assert {header: status(header) for header in statuses} == statuses
            if not token:
                assert texts(url, ("guarded", {"id": 5})) == ["guarded"]
        finally:
            process.kill()


def test_the_examples_pass_as_tests_and_catch_a_handler_that_is_wrong(tmp_path):
    parts, gifts = example("parts", "en"), example("gifts", "ko")
    always_unknown = """
    import { PartUnknownError } from "../generated/errors/get_part_details.js";
    export function handle(): never { throw new PartUnknownError(); }
    """
    both = Design(parts.settings, parts.tools + gifts.tools)
    built(both, "typescript", tmp_path, {"handlers/get_part_details.ts": always_unknown})
    report = node(tmp_path, "--test-reporter=tap", "dist/tests/design.test.js").stdout
    assert re.findall(r"(?m)^not ok \d+ - (.*)", report) == [
        "get_part_details: A bearing: is what the tool answers"
    ]
    assert re.search(r"(?m)^ok \d+ - .*An invented number: is what the tool answers$", report)


def test_exporting_again_keeps_a_handler_and_the_compiler_shows_what_no_longer_fits(tmp_path):
    export(design(SUM, tool("old_name")), "typescript", tmp_path)
    handler = tmp_path / "handlers" / "add_numbers.ts"
    mine = handler.read_text().replace(
        "throw new NotImplemented()", "return { sum: args.a + args.b }"
    )
    handler.write_text(mine)
    assert compile_typescript(tmp_path).returncode == 0
    without_default = SUM | {
        "inputSchema": fields(["a"], a={"type": "integer"}, b={"type": "integer"})
    }
    [notice] = export(design(without_default), "typescript", tmp_path)
    assert "old_name.ts` was kept" in str(notice)
    (tmp_path / "handlers" / "old_name.ts").unlink()
    assert handler.read_text() == mine
    assert not (tmp_path / "generated" / "types" / "old_name.ts").exists()
    assert "'args.b' is possibly 'undefined'" in compile_typescript(tmp_path).stdout


def test_the_export_names_what_javascript_cannot_do_as_designed():
    made = typescript_server.write(
        design(
            tool("fine", inputSchema=fields(a=TEXT | {"pattern": r"^[\w-.]+$"})),
            tool("anchored", inputSchema=fields(a=TEXT | {"pattern": r"\Aab\z"})),
            tool("huge", inputSchema=fields(a={"type": "integer", "maximum": 2**63 - 1})),
        )
    )
    assert [str(notice).rpartition(" ")[2] for notice in made.notices] == ["(anchored)", "(huge)"]


def test_a_project_asks_for_the_versions_that_these_tests_use(server):
    asked = json.loads((server.cwd / "package.json").read_text())
    pinned = json.loads((ROOT / "package.json").read_text())["devDependencies"]
    ranges = asked["dependencies"] | asked["devDependencies"]
    assert ranges == {name: f"^{pinned[name]}" for name in ranges}
