import json
import os
import subprocess
import zipfile

import click
import pytest
from click.testing import CliRunner

from tests.designs import TEXT, fields, tool
from tests.studio import COMMAND
from toolstudio.cli.main import main
from toolstudio.paths import ROOT
from toolstudio.services.auth.oidc_settings import OidcSettings
from toolstudio.services.config import ServerConfig

GOOD = str(ROOT / "app/toolstudio/examples" / "parts.ko.json")


def run(*arguments, given=None):
    text = given if isinstance(given, str | None) else json.dumps(given, indent=2)
    return CliRunner().invoke(main, arguments, input=text, catch_exceptions=False)


def test_export_prints_the_document_and_keeps_notices_apart():
    done = run("export", "-", "--to", "MCP", given=[tool(annotations=None)])
    assert json.loads(done.stdout)["tools"] == [tool()]
    assert "Null members" in done.stderr


def test_converting_a_bare_file_twice_gives_the_same_design_file():
    first, second = (run("export", "-", "--to", "design", given=[tool()]).stdout for _ in range(2))
    assert first == second


def test_export_packs_a_bundle_of_chosen_tools_with_the_fields_that_it_is_given(tmp_path):
    given = [f"--listing={pair}" for pair in ("shortDescription=a=b", "author=A", "version=1.0.0")]
    run("export", GOOD, "--to=mcpb", "--only=search_parts", "-o", str(tmp_path / "a.mcpb"), *given)
    with zipfile.ZipFile(tmp_path / "a.mcpb") as bundle:
        manifest = json.loads(bundle.read("manifest.json"))
        assert manifest["server"]["entry_point"] in bundle.namelist()
    assert (manifest["description"], len(manifest["tools"])) == ("a=b", 1)


def test_export_writes_a_file_or_a_folder(tmp_path):
    run("export", GOOD, "--to", "mcp", "-o", str(tmp_path / "tools.json"))
    run("export", str(tmp_path / "tools.json"), "--to", "python", "-o", str(tmp_path / "project"))
    assert (tmp_path / "project" / "handlers" / "search_parts.py").exists()


@pytest.mark.parametrize(
    ("arguments", "given", "cause"),
    [
        (["export", "missing.json", "--to", "mcp"], None, "missing.json: No such file"),
        (["export", "-", "--to", "mcp"], "{\n,", "line 2, column 1"),
        (["export", "-", "--to", "mcp"], [{"name": "a"}], "`inputSchema` is missing"),
        (["export", "-", "--to", "yaml"], [], "mcp, design, server-json"),
        (["export", "-", "--to", "python"], [], "`-o`"),
        (["serve", "--port", "70000"], None, "`--port`"),
    ],
)
def test_unusable_input_exits_with_two_and_the_cause(arguments, given, cause):
    done = run(*arguments, given=given)
    assert (done.exit_code, done.stdout) == (2, "")
    assert cause in done.stderr


@pytest.mark.parametrize(
    ("options", "given", "status"),
    [
        ([], tool(), 0),
        (["--min-score", "9"], tool(), 1),
        ([], tool("orders.get"), 1),
        (["--client", "gemini"], tool("orders.get"), 0),
        ([], {"tools": [tool("a.b")], "waivers": [{"rule": "name-characters", "reason": "x"}]}, 0),
    ],
)
def test_check_fails_on_an_error_or_a_low_score(options, given, status):
    assert run("check", "-", *options, given=given).exit_code == status


def test_json_has_one_line_for_each_file_in_order():
    done = run("check", GOOD, "missing.json", "-", "--format", "json", given=tool("a.b"))
    good, missing, dotted = map(json.loads, done.stdout.splitlines())
    assert done.exit_code == 2
    assert (good["score"], good["passed"], missing["passed"]) == (12, True, False)
    assert good["tokens"]["claude"] == sum(tool["tokens"]["claude"] for tool in good["tools"])
    assert dotted["findings"][0] == {
        "rule": "name-characters",
        "severity": "error",
        "kind": "wrong",
        "tool": "a.b",
        "pointer": "/name",
        "message": "Use only English letters, digits and `_` in the name (`[A-Za-z0-9_-]+`)."
        " (OpenAI, Anthropic, VS Code)",
        "cost": 0,
        "clients": ["openai", "anthropic", "vscode"],
    }


@pytest.mark.parametrize("style", ["text", "github"])
def test_a_name_cannot_start_a_line_or_move_the_cursor(style):
    printed = run("check", "-", "--format", style, given=[tool("a\n::stop::\x1b[2J")]).stdout
    assert "\n::stop" not in printed
    assert "\x1b" not in printed
    assert "::stop::" in printed


def test_an_annotation_is_on_the_line_of_its_finding():
    printed = run("check", "-", "--format", "github", given={"tools": [tool("a.b")]}).stdout
    assert printed.startswith("::error file=-,line=4,title=name-characters::a.b: Use only")


def test_the_command_speaks_korean_and_needs_no_database(tmp_path):
    environment = os.environ | {"TOOLSTUDIO_LANG": "ko", "TOOLSTUDIO_DB": str(tmp_path / "db")}
    printed = subprocess.check_output([COMMAND, "check", GOOD], env=environment, text=True)
    assert "부수 효과 2.0" in printed
    assert not list(tmp_path.iterdir())


def test_every_command_option_and_setting_is_documented():
    manual = (ROOT / "docs" / "reference" / "commands.md").read_text(encoding="utf-8")
    commands = main.commands.values()
    options = [o.opts[-1] for c in commands for o in c.params if isinstance(o, click.Option)]
    settings = [f"TOOLSTUDIO_{name.upper()}" for name in ServerConfig.model_fields]
    settings += [f"TOOLSTUDIO_OIDC_{name.upper()}" for name in OidcSettings.model_fields]
    assert [word for word in [*main.commands, *options, *settings] if word not in manual] == []


@pytest.mark.parametrize("settings", [{}, {"responses": {}}])
def test_diff_gives_each_side_the_score_that_check_gives_it(tmp_path, settings):
    kept = tool("get_user", "Shows one user.", outputSchema=fields(name=TEXT))
    reworded = tool(description="Shows the price and state of one purchase.")
    designs = {"old": {"tools": [kept, tool()]}, "new": {**settings, "tools": [reworded, kept]}}
    for side, design in designs.items():
        (tmp_path / side).write_text(json.dumps(design))
    paths = [str(tmp_path / side) for side in designs]
    checked = map(json.loads, run("check", *paths, "--format", "json").stdout.splitlines())
    compared = json.loads(run("diff", *paths, "--format", "json").stdout)
    assert list(compared["score"].values()) == [each["score"] for each in checked]


def test_diff_fails_only_on_a_change_that_may_break(tmp_path):
    old = tmp_path / "old.json"
    old.write_text(json.dumps([tool(description="Shows one order.")]))
    reworded = run("diff", str(old), "-", given=[tool(description="Shows any order.")])
    assert reworded.exit_code == 0
    assert "Shows[- one-]{+ any+} order." in reworded.stdout
    emptied = run("diff", str(old), "-", "--format", "json", given=[])
    assert (emptied.exit_code, json.loads(emptied.stdout)["breaking"]) == (1, True)
