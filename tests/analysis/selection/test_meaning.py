import json

import pytest
from click.testing import CliRunner

from tests.designs import tool
from toolstudio.analysis.selection.search_index import IndexedTool
from toolstudio.analysis.selection.wording_check import WordingCheck
from toolstudio.cli.main import main
from toolstudio.design.prompts import Prompt
from toolstudio.services.embeddings import local_model

TOOLS = [
    IndexedTool("get_salary", "Shows an employee's salary.", ""),
    IndexedTool("reserve_room", "Reserves a meeting room.", ""),
]
PAY = "이번 달 월급 얼마야?"
DESIGN = {
    "tools": [tool(it.name, it.description) for it in TOOLS],
    "goldenPrompts": [{"text": PAY, "expect": "get_salary"}],
}
CONCEPTS = [("월급", "salary", "wages", "bonus"), ("room",), ("poem",)]


def by_concept(texts, others):
    """A stand-in for the model: two texts mean the same if they name the same concept."""

    def concepts(text):
        return {names for names in CONCEPTS if any(name in text for name in names)}

    return [[0.6 * bool(concepts(a) & concepts(b)) for b in others] for a in texts]


def routed(text, expect, tools=TOOLS, similarities=by_concept):
    return WordingCheck(tools, [Prompt(text, expect)], similarities).routed[0]


def test_meaning_judges_a_synonym_and_another_language_which_wording_cannot():
    for text in (PAY, "What are my wages?"):
        assert routed(text, "get_salary").is_right
        assert not routed(text, "get_salary", similarities=None).is_right
    assert routed(PAY, "reserve_room").is_wrong


def test_wording_decides_between_tools_that_mean_about_the_same():
    tools = [*TOOLS, IndexedTool("get_bonus", "Shows a bonus.", "")]
    assert routed("My bonus?", "get_bonus", tools).ranking.contenders == ["get_bonus"]
    assert routed(PAY, "get_bonus", tools).ranking.verdict == "close"


def test_in_korean_meaning_decides_only_what_wording_leaves_open():
    tools = [IndexedTool("a", "급여를 조회합니다.", ""), IndexedTool("b", "휴가를 조회합니다.", "")]

    def favours_the_first(texts, others):
        return [[0.9, 0.1] for _ in texts]

    for text, expected in [("휴가 며칠 남았어?", "b"), (PAY, "a"), ("월급 조회", "a")]:
        assert routed(text, expected, tools, favours_the_first).is_right, text


@pytest.mark.parametrize("tools", [TOOLS, []])
def test_a_shared_word_with_no_shared_meaning_leads_to_no_tool(tools):
    assert routed("Write a poem on a meeting", None, tools).is_right


def route(*options):
    return CliRunner().invoke(main, ["route", "-", *options], input=json.dumps(DESIGN))


def test_without_the_extra_the_option_names_it_and_the_page_has_no_switch(studio, monkeypatch):
    monkeypatch.setattr(local_model, "is_installed", lambda: False)
    done = route("--semantic")
    assert (done.exit_code, "the extra `semantic`" in done.stderr) == (2, True)
    toolset = studio.create(*DESIGN["tools"], goldenPrompts=DESIGN["goldenPrompts"])
    assert "Compare meaning too" not in studio.read(f"{toolset}/prompts")
    assert "needs the extra" in studio.client.get(f"{toolset}/prompts?meaning=1").text


def test_the_option_and_the_switch_use_the_model(studio, monkeypatch):
    monkeypatch.setattr(local_model, "is_installed", lambda: True)
    monkeypatch.setattr(local_model, "load", lambda: by_concept)
    assert ("0 of 0" in route().stdout, "1 of 1" in route("--semantic").stdout) == (True, True)
    toolset = studio.create(*DESIGN["tools"], goldenPrompts=DESIGN["goldenPrompts"])
    assert "prompts?meaning=1" in studio.read(f"{toolset}/prompts")
    assert "1 of 1" in studio.read(f"{toolset}/prompts?meaning=1")


@pytest.mark.skipif(not local_model.is_installed(), reason="needs the extra `semantic`")
def test_the_real_model_agrees_with_its_usual_runtime_and_reads_korean():
    similarities = local_model.load()
    [cosines] = similarities([PAY], [it.description for it in TOOLS])
    # These are what sentence-transformers 6.3.0 gives.
    assert cosines == pytest.approx([0.5428, 0.0892], abs=0.002)
    assert routed(PAY, "get_salary", similarities=similarities).is_right
    assert routed("고양이 이름 지어 줘", None, similarities=similarities).is_right
    assert routed(PAY, None, [], similarities).is_right
