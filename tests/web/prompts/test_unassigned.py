"""A question that nobody has assigned is neither right nor wrong, wherever questions count."""

import json

from click.testing import CliRunner

from tests.designs import tool
from tests.endpoint import finished_run
from toolstudio.analysis.selection.search_index import IndexedTool
from toolstudio.analysis.selection.wording_check import WordingCheck, won_and_lost
from toolstudio.cli.main import main
from toolstudio.design.prompts import Prompt

TRACK = tool("track", "Shows where a parcel is.")
# As negative questions, the first would fail and the second would pass.
WAITING = [{"text": text, "kind": "unassigned"} for text in ("Where is my parcel?", "Sing a song")]
QUESTIONS = [*WAITING, {"text": "Track it", "expect": "track"}]


def test_the_page_and_the_listing_do_not_count_it(studio):
    toolset = studio.create(TRACK, goldenPrompts=QUESTIONS)
    assert "1 of 1 questions" in studio.read(f"{toolset}/prompts")
    assert "Where is my parcel?" not in studio.read(f"{toolset}/prompts?failing=1")
    assert "You have 1 and 0." in studio.read(f"{toolset}/listing")
    assert "0 of 0" not in studio.read(f"{studio.create(TRACK, goldenPrompts=WAITING)}/prompts")


def test_route_lists_it_and_does_not_fail_on_it():
    design = json.dumps({"tools": [TRACK], "goldenPrompts": QUESTIONS})
    done = CliRunner().invoke(main, ["route", "-", "--format=json"], input=design)
    report = json.loads(done.stdout)
    assert (done.exit_code, report["right"], report["judged"]) == (0, 1, 1)
    assert [each["right"] for each in report["prompts"]] == [None, None, True]


def test_a_review_neither_wins_nor_loses_it():
    now = WordingCheck([IndexedTool("track", "Parcel.", "")], list(map(Prompt.read, WAITING)))
    assert won_and_lost([], now, {}) == ([], [])
    assert not now.confusion


def test_a_model_run_does_not_ask_it(studio, endpoint):
    endpoint.serve(studio)
    page = studio.read(finished_run(studio, studio.create(TRACK, goldenPrompts=QUESTIONS)))
    assert len(endpoint.requests) == 1
    assert "Track it" in page
    assert "Where is my parcel?" not in page
