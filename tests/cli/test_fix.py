"""`toolstudio fix` on files as people keep them."""

import json

import pytest

from tests.cli.test_pull import run
from tests.designs import tool

MESSY, CLEAN = tool("a", "주문\u200b 조회"), tool("a", "주문 조회")


def test_it_prints_a_diff_and_writes_only_when_told_to(tmp_path):
    file = tmp_path / "tools.json"
    file.write_text(text := json.dumps([MESSY], indent=2))
    shown = run("fix", file)
    assert (shown.exit_code, file.read_text()) == (1, text)
    assert [line[0] for line in shown.stdout.splitlines()[2:] if line[0] in "+-"] == ["-", "+"]
    assert run("fix", file, "--write").exit_code == 0
    assert (run("fix", file).exit_code, json.loads(file.read_text())) == (0, [CLEAN])


@pytest.mark.parametrize(
    "write",
    [
        lambda it: json.dumps(it),
        lambda it: json.dumps({"tools": [it], "x": 1.0}, indent="\t", ensure_ascii=False) + "\n",
        lambda it: json.dumps({"id": 1, "result": {"tools": [it]}}, indent=4).replace("\n", "\r\n"),
        lambda it: json.dumps({"toolStudio": 1, "tools": [it]}, separators=(",", ":")),
    ],
)
def test_a_file_keeps_its_shape_and_its_layout(tmp_path, write):
    file = tmp_path / "tools.json"
    file.write_bytes(write(MESSY).encode())
    run("fix", file, "--write")
    assert file.read_bytes().decode() == write(CLEAN)


def test_a_renamed_tool_keeps_its_notes(tmp_path):
    file, notes = tmp_path / "design.json", [{"tool": "getOrder", "callers": "Staff"}]
    file.write_text(json.dumps({"toolStudio": 1, "tools": [tool("getOrder")], "toolNotes": notes}))
    assert (
        "old name will fail" in run("fix", file, "--rule", "name-not-snake-case", "--write").stderr
    )
    [kept] = json.loads(file.read_text())["toolNotes"]
    assert (kept["tool"], kept["callers"]) == ("get_order", "Staff")


@pytest.mark.parametrize(
    "text",
    [
        f"// Ours.\n{json.dumps([MESSY])}",
        json.dumps([{"name": "a", "description": "a\u200bb", "parameters": {}}]),
    ],
)
def test_a_file_that_would_lose_something_is_refused(tmp_path, text):
    (file := tmp_path / "tools.json").write_text(text)
    refused = run("fix", file, "--write")
    assert (refused.exit_code, file.read_text()) == (2, text)
    assert "export --to design" in refused.stderr
