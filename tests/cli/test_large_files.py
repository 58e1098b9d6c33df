import json
import subprocess
import sys

import pytest

from tests.designs import TEXT, design, fields, tool
from tests.studio import COMMAND
from toolstudio.analysis.rubric.report import report_on
from toolstudio.analysis.rubric.report_json import report_json
from toolstudio.i18n.translator import translator_for

TOOLS = [
    tool(f"get_{number}", f"Shows order {number % 7}.", inputSchema=fields(**{f"a {number}": TEXT}))
    for number in range(250)
]
WITH_DYING_PROCESSES = """
import os, sys
from toolstudio.cli import processes
from toolstudio.cli.main import main

first, analyse = os.getpid(), processes.analyse_tools
processes.analyse_tools = lambda *given: analyse(*given) if os.getpid() == first else os._exit(9)
main()
"""


@pytest.mark.parametrize(
    "command", [[COMMAND], [sys.executable, "-c", WITH_DYING_PROCESSES]], ids=["whole", "dying"]
)
def test_several_processes_make_the_same_report_as_one(command, tmp_path):
    (path := tmp_path / "tools.json").write_text(json.dumps({"tools": TOOLS}), encoding="utf-8")
    done = subprocess.run([*command, "check", path, "--format", "json"], capture_output=True)
    report = report_on(design(*TOOLS))
    expected = report_json(report, map(report.tool, range(250)), translator_for([]).translate)
    assert json.loads(done.stdout) == {"file": str(path), "passed": False, **expected}
    assert (done.returncode, done.stderr) == (1, b"")
