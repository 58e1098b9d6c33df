import json
import re
import subprocess
import sys

import pytest
from click.testing import CliRunner

import toolstudio
from tests.designs import TEXT, fields, tool
from toolstudio.cli.main import main
from toolstudio.paths import PACKAGE, ROOT

POOR = PACKAGE / "examples" / "apartments-poor.en.json"
MANUAL = (ROOT / "docs" / "reference" / "library.md").read_text(encoding="utf-8")
SERVER = """
from mcp.server import MCPServer

server = MCPServer("orders")


@server.tool()
def get_order({arguments}) -> str:
    "Shows one order."
    return ""
"""


def test_check_gives_what_the_command_prints():
    printed = json.loads(CliRunner().invoke(main, ["check", str(POOR), "--format", "json"]).stdout)
    result = toolstudio.check(POOR)
    assert (result.score, result.axes) == (printed["score"], printed["axes"])
    assert [vars(each) for each in result.tools] == printed["tools"]
    assert [vars(each) for each in result.findings] == printed["findings"]


def test_check_takes_plain_json_other_clients_and_korean():
    tools = [tool("orders.get")]
    assert toolstudio.check(tools, clients=["gemini"]).errors == []
    [error] = toolstudio.check({"tools": tools}, clients=["openai"], language="ko").errors
    assert (error.rule, error.tool, error.clients) == ("name-characters", "orders.get", ["openai"])
    assert re.search("[가-힣]", error.message)


def test_diff_tells_a_breaking_change_from_a_harmless_one():
    plain, wider = [tool()], [tool(inputSchema=fields(city=TEXT))]
    assert not toolstudio.diff(plain, wider).breaking
    result = toolstudio.diff(wider, plain)
    assert result.breaking
    assert [(each.impact, each.message) for each in result.changes] == [
        ("breaking", "`city` was removed.")
    ]


def test_export_returns_the_files_and_what_was_changed():
    result = toolstudio.export(toolstudio.load([tool("orders.get")]), "openai-chat")
    assert json.loads(result.files["tools.json"])[0]["function"]["name"] == "orders_get"
    assert "orders.get → orders_get" in result.notices[0]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: toolstudio.load({"name": "x"}), "No tools were found"),
        (lambda: toolstudio.check([], clients=["opnai"]), "`opnai` is not a client"),
        (lambda: toolstudio.export([], "pdf"), "`pdf` is not a format"),
        (lambda: toolstudio.export([{"name": "x"}], "mcp"), "`inputSchema` is missing"),
    ],
)
def test_unusable_input_raises_an_error_that_names_the_cause(call, cause):
    with pytest.raises(toolstudio.StudioError, match=cause):
        call()


def test_the_manuals_example_passes_until_the_server_breaks_its_design(tmp_path):
    (tmp_path / "test_design.py").write_text(re.search("```python(.*?)```", MANUAL, re.S)[1])
    released = [tool("get_order", inputSchema=fields(["number"], number=TEXT))]
    (tmp_path / "design.json").write_text(json.dumps(released))

    def outcome(arguments):
        (tmp_path / "my_server.py").write_text(SERVER.format(arguments=arguments))
        command = [sys.executable, "-m", "pytest", "-q"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout

    assert "2 passed" in outcome("number: str")
    assert "1 failed, 1 passed" in outcome("number: str, shop: str")


def test_every_public_name_exists_and_is_documented():
    for name in toolstudio.__all__:
        assert getattr(toolstudio, name).__name__ == name
        assert f"`{name}" in MANUAL
