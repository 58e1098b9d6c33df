"""A check that uses stored analyses prints what a fresh one does."""

import json
import os
from unittest.mock import Mock

import pytest
from click.testing import CliRunner

from toolstudio.cli import analysis_cache, processes
from toolstudio.cli.main import main
from toolstudio.paths import PACKAGE


@pytest.fixture
def design():
    return json.loads((PACKAGE / "examples/apartments-poor.ko.json").read_bytes())


@pytest.fixture
def check(tmp_path, monkeypatch, design):
    """Checks `design` as it is now, and returns how many of its tools were analysed."""
    monkeypatch.setenv("TOOLSTUDIO_CACHE", str(tmp_path / "cache"))
    analysed, analyse = [], processes.analyse_tools
    monkeypatch.setattr(
        processes,
        "analyse_tools",
        lambda tools, options: analysed.extend(tools) or analyse(tools, options),
    )

    def run(*options, name="design.json"):
        (tmp_path / name).write_text(json.dumps(design))
        command = ["check", str(tmp_path / name), "--format=json", *options]
        fresh = CliRunner().invoke(main, [*command, "--no-cache"])
        analysed.clear()
        assert json.loads(CliRunner().invoke(main, command).stdout) == json.loads(fresh.stdout)
        return len(analysed)

    return run


def test_only_what_has_changed_is_analysed_again(check, design):
    count = len(design["tools"])
    assert [check(), check()] == [count, 0]
    design["tools"][0]["description"] += " 새 문장입니다."
    assert [check(), check("--client=gemini")] == [1, count]


def test_another_version_of_the_studio_analyses_afresh(check, design, tmp_path, monkeypatch):
    (source := tmp_path / "package" / "rules.py").parent.mkdir()
    source.touch()
    monkeypatch.setattr(analysis_cache, "PACKAGE", source.parent)
    monkeypatch.setattr(
        analysis_cache, "_program_version", analysis_cache._program_version.__wrapped__
    )
    assert [check(), check()][1] == 0
    os.utime(source, (0, 0))
    assert check() == len(design["tools"])


def test_a_damaged_or_unwritable_cache_is_no_fault(check, design, tmp_path, monkeypatch):
    check()
    [stored] = tmp_path.glob("cache/analyses/*")
    assert stored.stat().st_mode & 0o077 == 0
    stored.write_bytes(stored.read_bytes()[:500])
    assert [check(), check()] == [len(design["tools"]), 0]
    monkeypatch.setenv("TOOLSTUDIO_CACHE", str(stored))
    assert check() == len(design["tools"])


def test_a_user_without_a_home_folder_checks_without_a_cache(check, design, monkeypatch):
    for name in ("TOOLSTUDIO_CACHE", "HOME", "XDG_CACHE_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("pwd.getpwuid", Mock(side_effect=KeyError))
    assert [check(), check()] == [len(design["tools"])] * 2


def test_the_cache_stays_small(check, tmp_path, monkeypatch):
    monkeypatch.setattr(analysis_cache, "_MOST_FILES", 2)
    for name in "abc":
        check(name=f"{name}.json")
    assert len(list(tmp_path.glob("cache/analyses/*"))) == 2
