import json

import pytest

from tests.designs import tool
from toolstudio.analysis import listing_checks
from toolstudio.analysis.rubric.report import report_on
from toolstudio.analysis.rubric.toolset_context import ToolsetContext
from toolstudio.design.listing import IncompleteListing
from toolstudio.design.responses.effects import JUSTIFIED_HINTS
from toolstudio.formats.detect import read_text
from toolstudio.formats.mcp import server_json
from toolstudio.paths import ROOT

PLACES = ("icon", "website", "support", "privacy", "terms", "remoteUrl")
LISTED = dict.fromkeys(PLACES, "https://example.com/a") | {
    "displayName": "Gifts",
    "shortDescription": "Find the right gift",
    "longDescription": "Recommends a gift within a budget, and orders it.",
    "category": "Shopping",
    "author": "Example",
    "registryName": "com.example/gifts",
    "version": "1.0.0",
    "starters": ["Recommend a birthday gift"],
}


def gifts(instructions="", **listed):
    document = json.loads((ROOT / "app/toolstudio/examples/gifts.en.json").read_bytes())
    document |= {"listing": LISTED | listed, "instructions": instructions}
    for notes in document["toolNotes"]:
        notes["justifications"] = dict.fromkeys(JUSTIFIED_HINTS, "Because.")
    return read_text(json.dumps(document)).design


def disagreements(design):
    profiles = [analysis.summary for analysis in report_on(design).analyses]
    return list(map(str, listing_checks.disagreements(ToolsetContext(design.settings, profiles))))


def unmet(design):
    return [
        str(fault) for it in listing_checks.chatgpt_requirements(design, []) for fault in it.faults
    ]


def test_a_sound_listing_agrees_and_is_ready():
    design = gifts("Call recommend_gifts first, and use gift_id from it.")
    assert (disagreements(design), unmet(design)) == ([], [])


def test_a_name_in_backticks_is_a_missing_tool_only_if_it_is_a_misspelt_one():
    design = gifts("It has `recomend_gifts` and `recommend_gifts`, and gives a `list_price`.")
    assert disagreements(design) == ["Instructions: there is no tool named `recomend_gifts`."]


def test_disagreements_are_named():
    design = gifts("Call search_gifts first.", useWhen="Penguins waddle.", starters=["Sing loudly"])
    assert disagreements(design) == [
        "Instructions: there is no tool named `search_gifts`.",
        "Use this app when: no tool uses any of its words.",
        "Use this app when: the long description uses none of its words.",
        "The starter “Sing loudly” leads to no tool.",
    ]


def test_what_a_submission_lacks_is_named():
    design = gifts(displayName="가" * 31, terms="http://example.com", starters=["a"] * 4)
    del design.tools[0].notes.stored["justifications"]["openWorldHint"]
    design.settings.stored["goldenPrompts"].pop()
    causes = ["at most 30", "https://", "Up to three", "openWorldHint", "5 and 2"]
    assert all(cause in fault for cause, fault in zip(causes, unmet(design), strict=True))


def test_the_served_design_presents_itself_as_listed(studio):
    toolset = studio.create(tool(), listing=LISTED)
    hello = {"protocolVersion": "2025-11-25", "capabilities": {}}
    hello["clientInfo"] = {"name": "test", "version": "1"}
    request = {"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": hello}
    reply = studio.client.post(f"/mock/{toolset.split('/')[-1]}/mcp", json=request).json()
    info = reply["result"]["serverInfo"]
    assert (info["title"], info["icons"]) == ("Gifts", [{"src": LISTED["icon"]}])


@pytest.mark.parametrize(
    "host", ["localhost:8000", "127.0.0.1", "127.1", "[::1]", "10.0.0.5", "nas", "api.internal."]
)
@pytest.mark.parametrize("key", ["remoteUrl", "privacy"])
def test_a_private_address_is_not_public(key, host):
    [fault] = set(unmet(gifts(**{key: f"https://{host}/mcp"})))
    assert f"(`{key}`) cannot be reached" in fault


def test_hangul_in_an_address_is_accepted_and_encoded():
    design = gifts(website="https://예시.kr/소개?a=%20b")
    exported = json.loads(server_json.write(design).files[0].text)
    assert unmet(design) == []
    assert exported["websiteUrl"] == "https://xn--vv4b11d.kr/%EC%86%8C%EA%B0%9C?a=%20b"


@pytest.mark.parametrize(
    "listed",
    [
        *({"version": text} for text in ("banana", "", "^1.0.0", "1.x")),
        *({"registryName": text} for text in ("", "no slash")),
        *({"repository": text} for text in ("https://", "https://a:b@example.com", "https://a b")),
    ],
    ids=str,
)
def test_the_checklist_names_all_that_would_refuse_server_json(listed):
    with pytest.raises(IncompleteListing) as refusal:
        server_json.write(gifts(**listed))
    assert {*map(str, refusal.value.details)} == {*unmet(gifts(**listed))}
