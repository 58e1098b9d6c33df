"""What a generated server gives its handlers, whom it lets in, and what it carries."""

import asyncio
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import httpx2
import mcp
import pytest
from mcp_types import Implementation

from tests.codegen.test_project import SUM, export, session, stdio
from tests.designs import TEXT, design, fields, tool
from tests.studio import free_port, wait_for
from toolstudio.codegen.python.package import SDK_REQUIREMENT, package_notices
from toolstudio.codegen.python.project import project_files
from toolstudio.codegen.served_design import tool_contracts
from toolstudio.runtime.mock_responses import mock_response

LIFESPAN = """
from contextlib import asynccontextmanager
from pathlib import Path

@asynccontextmanager
async def lifespan():
    yield ["opened"]
    Path(__file__).with_name("closed").touch()
"""
HANDLER = """
async def handle(arguments, context):
    await context.report_progress(1, total=2, message="Half")
    context.resources.append(context.client_name)
    return " ".join(context.resources)
"""


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_a_handler_gets_the_caller_progress_and_what_the_lifespan_opened(tmp_path, mode):
    export(tmp_path, tool())
    (tmp_path / "handlers/__init__.py").write_text(LIFESPAN)
    (tmp_path / "handlers/get_order.py").write_text(HANDLER)
    reports = []

    async def record(*report):
        reports.append(report)

    async def call_twice():
        caller = Implementation(name="desk", version="1")
        async with mcp.Client(stdio(tmp_path), mode=mode, client_info=caller) as client:
            await client.call_tool("get_order", {}, progress_callback=record)
            return await client.call_tool("get_order", {})

    assert asyncio.run(call_twice()).content[0].text == "opened desk desk"
    assert reports == [(1, 2, "Half")]
    assert (tmp_path / "handlers/closed").exists()


def test_http_starts_without_a_token_only_on_the_usual_loopback_addresses(tmp_path):
    export(tmp_path, SUM)
    command = [sys.executable, "server.py", "--http", "--host=127.0.0.2", f"--port={free_port()}"]
    blank = os.environ | {"MCP_TOKEN": " "}
    done = subprocess.run(command, cwd=tmp_path, env=blank, capture_output=True, timeout=60)
    assert done.returncode == 2
    assert b"Set MCP_TOKEN" in done.stderr


def test_with_a_token_only_its_bearer_is_answered(tmp_path):
    export(tmp_path, SUM)
    port, hello = free_port(), {"jsonrpc": "2.0", "id": 1, "method": "initialize"}
    client = {"name": "desk", "version": "1"}
    hello["params"] = {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": client}

    def status(authorization):
        headers = {"Authorization": authorization} if authorization else {}
        return httpx2.post(f"http://127.0.0.1:{port}/mcp", json=hello, headers=headers).status_code

    command = [sys.executable, "server.py", "--http", f"--port={port}"]
    with subprocess.Popen(
        command, cwd=tmp_path, env=os.environ | {"MCP_TOKEN": "sesame"}
    ) as server:
        try:
            wait_for(port, server)
            wrong = ["", "Bearer", "Bearer sesam", "Basic sesame", "Bearer 참깨".encode()]
            assert {status(each) for each in wrong} == {401}
            assert status("Bearer sesame") == status("bearer sesame") == 200
        finally:
            server.kill()


def test_the_pattern_matcher_comes_and_goes_with_the_designs_patterns(tmp_path):
    export(tmp_path, tool(outputSchema=fields(code=TEXT | {"pattern": "^[A-Z]+$"})))
    assert (tmp_path / "generated/regex_parser.py").exists()
    export(tmp_path, tool())
    assert not (tmp_path / "generated/regex_parser.py").exists()


def test_stored_samples_answer_as_the_mock_does(tmp_path):
    coded = tool(outputSchema=fields(["code"], code=TEXT | {"pattern": "^[A-Z]{3}-[0-9]{2}$"}))
    export(tmp_path, coded, SUM)
    calls, target = [("get_order", {}), ("add_numbers", {"a": 1})], stdio(tmp_path)
    target.args.append("--examples")
    exported = [result.structured_content for result in session(target, calls)[1]]
    tools = zip(tool_contracts(design(coded, SUM)), calls, strict=True)
    mocked = [mock_response(each, arguments).result for each, (_, arguments) in tools]
    assert exported == mocked
    assert all(exported)


def test_the_studio_and_its_projects_pin_the_same_sdk():
    studio = tomllib.loads(
        (Path(__file__).parents[2] / "pyproject.toml").read_text(encoding="utf-8")
    )
    assert SDK_REQUIREMENT in studio["project"]["dependencies"]


def test_the_package_is_the_one_that_the_listing_names(tmp_path):
    listing = {"pypiName": "shop.mcp", "registryName": "io.github.ada/shop", "version": "2.1.0"}
    assert export(tmp_path, SUM, listing=listing) == []
    project = tomllib.loads((tmp_path / "pyproject.toml").read_text())["project"]
    assert (project["name"], project["scripts"]) == ("shop.mcp", {"shop.mcp": "server:main"})
    assert "<!-- mcp-name: io.github.ada/shop -->" in (tmp_path / "README.md").read_text()
    [notice] = export(
        tmp_path, SUM, listing=listing | {"version": "2.2.0", "registryName": "a.b/cd"}
    )
    assert "Add the line `<!-- mcp-name: a.b/cd -->`" in str(notice)
    assert '__version__ = "2.2.0"' in (tmp_path / "generated/__init__.py").read_text()


def test_a_listing_that_no_package_could_have_is_named_and_not_used():
    odd = design(SUM, name="Shop", listing={"pypiName": 'a"b', "version": '1"\nimport os'})
    assert str(package_notices(odd)[-1]) == "So the package is `shop`, version `0.1.0`."
    assert not any('a"b' in file.text for file in project_files(odd))


def copied_lines(files):
    in_the_runtime = (file for file in files if re.fullmatch(r"generated/\w+\.py", file.path))
    return {Path(file.path).stem: file.text.count("\n") for file in in_the_runtime}


NUMBER = {"type": "integer", "default": 2}


@pytest.mark.parametrize(
    ("module", "schema", "settings", "arguments", "answer"),
    [
        ("coercion", fields(a=NUMBER), {"coercion": True}, {"a": "3"}, '{"a":3}'),
        ("resolver", {"type": "object", "allOf": [fields(a=NUMBER)]}, {}, {}, '{"a":2}'),
        ("unevaluated", {"type": "object", "unevaluatedProperties": False}, {}, {"a": 1}, "`a`"),
        (
            "tables",
            fields(a=NUMBER),
            {"toolNotes": [{"tool": "get_order", "textSchema": {}}]},
            {},
            "a: 2",
        ),
    ],
)
def test_code_is_copied_only_for_a_design_that_needs_it(
    tmp_path, module, schema, settings, arguments, answer
):
    plain = copied_lines(project_files(design(SUM)))
    assert module not in plain
    assert sum(plain.values()) < 1_200
    export(tmp_path, tool(inputSchema=schema), **settings)
    (tmp_path / "handlers/get_order.py").write_text("handle = lambda arguments: arguments")
    _, [result] = session(stdio(tmp_path), [("get_order", arguments)])
    assert answer in result.content[0].text
