"""Commands spare the user's files, and write whole files or none."""

import json
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.cli.test_commands import GOOD, run
from toolstudio.formats.registry import FORMATS

LISTED = ["shortDescription=a", "author=A", "version=1.0.0", "registryName=ab/cd", "pypiName=b"]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TOOLSTUDIO_DB", str(tmp_path / "data" / "studio.db"))


def export(to, output, *options, source=GOOD):
    listed = [f"--listing={pair}" for pair in LISTED]
    return run("export", source, "--to", to, "-o", str(output), *listed, *options)


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize("name", FORMATS)
def test_an_export_replaces_an_earlier_one_but_a_hand_written_file_only_by_force(name):
    output = Path(f"mine.{FORMATS[name].archive}")
    output.write_text('{"mine": true}')
    refused = export(name, output)
    assert (refused.exit_code, output.read_text()) == (2, '{"mine": true}')
    assert "--force" in refused.stderr
    assert export(name, output, "--force", "--only=search_parts").exit_code == 0
    assert export(name, output, "--listing=version=2.0.0").exit_code == 0


def test_exported_functions_are_spared_once_they_are_filled_in():
    export("decorators", path := Path("tools.py"))
    path.write_bytes(edited := path.read_bytes().replace(b"raise NotImplementedError", b"...", 1))
    assert (export("decorators", path).exit_code, path.read_bytes()) == (2, edited)


def test_a_design_file_is_not_replaced_by_a_format_that_holds_less():
    assert export("mcp", shutil.copy(GOOD, "design.json")).exit_code == 2


def test_the_input_is_spared_under_any_name():
    shutil.copy(GOOD, "design.json")
    Path("link.json").symlink_to("design.json")
    arguments = ("design", "link.json", "--only=search_parts")
    assert "own input" in export(*arguments, source="design.json").stderr
    assert export(*arguments, "--force", source="design.json").exit_code == 0
    assert len(json.loads(Path("design.json").read_bytes())["tools"]) == 1


def test_force_replaces_a_foreign_server_but_never_a_handler():
    export("python", ".")
    for path in ("server.py", "handlers/search_parts.py"):
        Path(path).write_text("# mine")
    assert export("python", ".").exit_code == 2
    assert export("python", ".", "--force").exit_code == 0
    assert [path.name for path, data in contents().items() if data == b"# mine"] == [
        "search_parts.py"
    ]


def run_out_of_space(*arguments, on_limit="SIG_IGN"):
    """No file may grow past 2 kB. By `on_limit`, a longer write fails or kills the process."""
    script = f"""
import resource, signal
from toolstudio.cli.main import main
signal.signal(signal.SIGXFSZ, signal.{on_limit})
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (2_000, 2_000))
main()
"""
    command = [sys.executable, "-B", "-c", script, *arguments]
    return subprocess.run(command, capture_output=True, text=True)


needs_limits = pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot limit file sizes")


@needs_limits
@pytest.mark.parametrize("name", ["mcp", "python"])
def test_a_write_that_fails_changes_nothing(name):
    export(name, "out", "--only=search_parts")
    before = contents()
    done = run_out_of_space("export", GOOD, "--to", name, "-o", "out")
    assert (done.returncode, "File too large" in done.stderr) == (2, True)
    assert contents() == before


@needs_limits
def test_a_backup_that_is_killed_leaves_nothing_under_its_name():
    Path("data").mkdir()
    with closing(sqlite3.connect("data/studio.db")) as connection, connection:
        connection.execute("CREATE TABLE filler AS SELECT zeroblob(100000)")
    done = run_out_of_space("backup", "monday.db", on_limit="SIG_DFL")
    assert done.returncode == -signal.SIGXFSZ
    assert not Path("monday.db").exists()
    assert run("backup", "monday.db").exit_code == 0
