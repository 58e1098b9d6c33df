import json
import unicodedata

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from tests.designs import tool
from toolstudio.analysis.selection.search_index import IndexedTool
from toolstudio.analysis.selection.wording_check import WordingCheck, won_and_lost
from toolstudio.cli.main import main
from toolstudio.design.prompts import Prompt
from toolstudio.paths import ROOT

PARCEL = IndexedTool("track_parcel", "Shows where a shipped parcel is now.", "")
INVOICE = IndexedTool("get_invoice", "Shows the lines and total of one invoice.", "currency won")
WEATHER = IndexedTool("get_forecast", "도시의 내일 날씨를 알려 줍니다.", "")


def routed(prompt, *tools):
    return WordingCheck(tools or (PARCEL, INVOICE, WEATHER), [prompt]).routed[0]


@pytest.mark.parametrize(
    ("text", "expect"),
    [
        ("Have my parcels shipped?", "track_parcel"),
        ("INVOICES, please", "get_invoice"),
        ("Which currency?", "get_invoice"),
        ("서울 날씨는 어때?", "get_forecast"),
        (unicodedata.normalize("NFD", "서울 날씨는 어때?"), "get_forecast"),
        ("Show me a joke about penguins", None),
        ("", None),
    ],
)
def test_a_prompt_leads_to_the_tool_that_shares_its_words(text, expect):
    it = routed(Prompt(text, expect))
    assert (it.is_right, it.ranking.verdict) == (True, "clear" if expect else "none")


def test_it_says_which_words_matched_and_which_are_lacking():
    it = routed(Prompt("Where is the parcel with my receipt?", "get_invoice"))
    assert (it.picked, it.ranking.matched) == ("track_parcel", ["parcel"])
    assert it.lacking == ["parcel", "receipt"]


def test_a_tie_is_not_won_by_coming_first_unless_the_rival_may_be_called_too():
    twin = IndexedTool("trace_parcel", PARCEL.description, "")
    tied = routed(Prompt("parcel", "track_parcel"), PARCEL, twin)
    assert (tied.ranking.verdict, tied.is_right) == ("close", False)
    assert routed(Prompt("parcel", "track_parcel", first=("trace_parcel",)), PARCEL, twin).is_right


def test_precision_and_recall_leave_out_prompts_in_another_language():
    texts = {"parcel": "track_parcel", "parcel bill": "get_invoice", "청구서": "get_invoice"}
    check = WordingCheck([PARCEL, INVOICE, WEATHER], [Prompt(*pair) for pair in texts.items()])
    assert (check.right, check.judged, check.uncovered) == (1, 2, ["get_forecast"])
    assert [(it.precision, it.recall) for it in check.tallies] == [(0.5, 1), (None, 0)]


@given(st.lists(st.builds(IndexedTool, st.text(), st.text(), st.text()), max_size=4), st.text())
def test_the_ranking_depends_on_neither_the_label_nor_other_prompts(tools, text):
    [alone] = WordingCheck(tools, [Prompt(text)]).routed
    _, labelled = WordingCheck(tools, [Prompt("parcel"), Prompt(text, "a")]).routed
    assert labelled.ranking.places == alone.ranking.places
    assert len(alone.ranking.places) == len(tools)


def route(path):
    result = CliRunner().invoke(main, ["route", str(path), "--format", "json"])
    return result.exit_code, json.loads(result.stdout)


@pytest.mark.parametrize("language", ["en", "ko"])
def test_the_good_example_routes_more_prompts_rightly_than_the_poor_one(language):
    examples = {
        p.name.split(".")[0]: route(p)[1]
        for p in ROOT.glob(f"app/toolstudio/examples/*.{language}.*")
    }
    assert all(report["judged"] >= 8 for report in examples.values())
    assert examples["apartments-good"]["right"] >= examples["apartments-poor"]["right"] + 3


@pytest.mark.parametrize(("expect", "status"), [("get_order", 0), (None, 1), ("gone", 1)])
def test_the_command_fails_on_a_misrouted_prompt(tmp_path, expect, status):
    design = {"tools": [tool("get_order")], "goldenPrompts": [{"text": "order", "expect": expect}]}
    (tmp_path / "a.json").write_text(json.dumps(design))
    code, report = route(tmp_path / "a.json")
    assert (code, report["prompts"][0]["ranking"]) == (status, ["get_order"])


def test_a_review_shows_prompts_won_and_lost_but_not_those_whose_tool_was_renamed(studio):
    prompts = [{"text": text, "expect": "a"} for text in ("parcel", "invoice", "warehouse")]
    toolset = studio.create(tool("a", "A parcel in a warehouse."), goldenPrompts=prompts)
    with studio.access(toolset).drafting() as draft:
        draft.seal()
    studio.describe(toolset, "An invoice in a warehouse.")
    studio.act(studio.editor(toolset), "name", "/definition/name", text="b", base='"a"')
    page = studio.read(f"{toolset}/history/compare?old=1&new=2")
    assert page.index(">Lost<") < page.index("<q>parcel") < page.index(">Won<")
    assert ("<q>invoice" in page, "<q>warehouse" in page) == (True, False)


def test_the_heat_map_marks_the_pairs_that_the_rubric_finds_too_alike(studio):
    same = "Shows the state of one purchase."
    toolset = studio.create(tool("get_a", same), tool("find", "Finds a city."), tool("get_b", same))
    assert studio.read(f"{toolset}/overlap").count("heat-4 poor") == 2


@pytest.mark.parametrize(("description", "judged"), [("", 1), ("Finds it.", 0)])
def test_a_prompt_is_lost_when_its_tools_korean_description_goes(description, judged):
    old = [IndexedTool("lookup", "배송 상태를 조회합니다.", "")]
    new = WordingCheck([IndexedTool("lookup", description, "")], [Prompt("배송 상태", "lookup")])
    assert (new.right, new.judged) == (0, judged)
    assert won_and_lost(old, new, {}) == ([], new.routed)
