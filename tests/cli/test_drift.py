"""The manual's recipe for drift, run on the studio's own exports."""

import json
import re
import sys

import pytest

from tests.cli.test_pull import run
from tests.designs import PRIMITIVE_LISTS, tool, whole_server
from tests.formats.test_exporting import export
from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.toolset import Design
from toolstudio.formats import design_file
from toolstudio.paths import ROOT
from toolstudio.services.toolsets.examples import example

GUIDE = (ROOT / "docs/guides/ci.md").read_text(encoding="utf-8")
OPTIONS = re.search(r"toolstudio diff released.json live.json (.*)", GUIDE)[1].split()


def test_the_recipe_passes_on_the_decorators_export_until_the_server_changes(tmp_path):
    examples = [example(name, "en") for name in ("gifts", "documents", "parts", "apartments-good")]
    tools = [each for source in examples for each in source.tools]
    source = Design(ToolsetSettings(PRIMITIVE_LISTS), tools)
    released, live, server = (tmp_path / name for name in ("released.json", "live.json", "s.py"))
    released.write_text(design_file.write(source), encoding="utf-8")
    server.write_text(export("decorators", source)[0], encoding="utf-8")
    pulled = json.loads(run("pull", "--", sys.executable, server).stdout)
    for changed, status in [({}, 0), ({"prompts": []}, 1), ({"instructions": "Be brief."}, 1)]:
        live.write_text(json.dumps(pulled | changed), encoding="utf-8")
        done = run("diff", released, live, *OPTIONS)
        assert done.exit_code == status, done.stdout
        assert "Score" not in done.stdout


@pytest.mark.parametrize(
    ("options", "statuses"),
    [
        ([], [0, 0, 1]),
        (["--drift"], [1, 1, 1]),
        (["--fail-on", "routing"], [0, 1, 1]),
        (["--drift", "--fail-on", "possibly-breaking"], [0, 0, 1]),
        (["--drift", "--fail-on", "breaking"], [0, 0, 0]),
    ],
)
def test_the_caller_chooses_the_impact_that_fails(tmp_path, options, statuses):
    old, new = tmp_path / "old.json", tmp_path / "new.json"
    old.write_text(design_file.write(whole_server()))
    changes = [{"title": "Order"}, {"description": "Shows an order."}, {"vendor": 1}]
    for change, status in zip(changes, statuses, strict=True):
        new.write_text(design_file.write(whole_server(tool(**change))))
        assert run("diff", old, new, *options).exit_code == status
