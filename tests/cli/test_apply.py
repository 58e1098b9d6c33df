"""The exit statuses and the output of `apply`. What it writes is tested under `tests/source`."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from toolstudio.cli.main import main

SOURCE = 'raise SystemExit("Never run.")\n@mcp.tool()\ndef f():\n    """Old."""'
TOOL = {"name": "f", "description": "New.", "inputSchema": {"type": "object"}}


@pytest.fixture
def apply(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("server.py").write_text(SOURCE)

    def run(tools, *arguments):
        design = json.dumps({"tools": tools})
        return CliRunner().invoke(main, ["apply", "-", *arguments], design, catch_exceptions=False)

    return run


def test_it_fails_until_the_diff_is_written(apply):
    preview = apply([TOOL], "server.py")
    assert (preview.exit_code, Path("server.py").read_text()) == (1, SOURCE)
    assert '-    """Old."""\n\\ No newline at end of file\n+    """New."""' in preview.stdout
    assert apply([TOOL], ".", "--write").exit_code == 0
    assert apply([TOOL], ".").exit_code == 0


def test_it_writes_what_it_can_and_fails_for_the_rest(apply):
    done = apply([TOOL, TOOL | {"name": "g"}], ".", "--write")
    assert (done.exit_code, "g: No registration" in done.stderr) == (1, True)
    assert Path("server.py").read_text() == SOURCE.replace("Old", "New")


@pytest.mark.parametrize(
    ("tool", "path", "cause"),
    [(TOOL, "missing.py", "missing.py"), (TOOL | {"title": 1}, "server.py", "not valid MCP")],
)
def test_unusable_input_writes_nothing(apply, tool, path, cause):
    done = apply([tool], path, "--write")
    assert (done.exit_code, cause in done.stderr) == (2, True)
    assert Path("server.py").read_text() == SOURCE


def test_other_commands_do_not_load_the_python_parser():
    code = "import sys, toolstudio.cli.main; sys.exit('libcst' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
