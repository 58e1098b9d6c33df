import json
import subprocess
import sys

import pytest

from tests.designs import TEXT, design, fields, tool
from toolstudio.analysis.rubric.report import report_on
from toolstudio.analysis.rubric.report_json import report_json
from toolstudio.i18n.translator import translator_for

TOOLS = [
    tool(f"get_{number}", f"Shows order {number % 7}.", inputSchema=fields(**{f"a {number}": TEXT}))
    for number in range(250)
]
SCRIPT = """
import os, signal
from unittest.mock import Mock
from toolstudio.cli import processes
from toolstudio.cli.main import main

own, analyse = os.getpid(), processes.analyse_tools
{}
main()
"""
TROUBLES = {
    "none": "",
    "dying": "processes.analyse_tools = lambda *it: analyse(*it) if os.getpid() == own else 1 / 0",
    "no more processes": "os.fork = Mock(side_effect=BlockingIOError)",
    "children vanish": "signal.signal(signal.SIGCHLD, signal.SIG_IGN)",
}


@pytest.mark.parametrize("trouble", TROUBLES)
def test_several_processes_make_the_same_report_as_one(trouble, tmp_path):
    command = [sys.executable, "-c", SCRIPT.format(TROUBLES[trouble])]
    (path := tmp_path / "tools.json").write_text(json.dumps({"tools": TOOLS}), encoding="utf-8")
    done = subprocess.run([*command, "check", path, "--format", "json"], capture_output=True)
    report = report_on(design(*TOOLS))
    expected = report_json(report, map(report.tool, range(250)), translator_for([]).translate)
    assert json.loads(done.stdout) == {"file": str(path), "passed": False, **expected}
    assert (done.returncode, done.stderr) == (1, b"")
