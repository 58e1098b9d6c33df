"""Changes to resources, MCP prompts and MCP Apps, and what counts as drift."""

import pytest

from tests.designs import PRIMITIVE_LISTS, TEXT, design, fields, tool, whole_server
from toolstudio.analysis.diff.designs import changes_between
from toolstudio.analysis.diff.drift import drift_between, uncompared_lists

[POLICY], [TICKET], [TRIAGE] = PRIMITIVE_LISTS.values()
QUEUE, SINCE = TRIAGE["arguments"]
CLOSED = {"additionalProperties": False}


def impacts(changes):
    return {change.kind: str(change.impact) for change in changes}


def triage(*arguments):
    return {"prompts": [TRIAGE | {"arguments": arguments}]}


@pytest.mark.parametrize("compare", [changes_between, drift_between])
@pytest.mark.parametrize(
    ("lists", "expected"),
    [
        ({"resources": []}, {"resource-removed": "breaking"}),
        ({"resourceTemplates": []}, {"resource-template-removed": "breaking"}),
        ({"prompts": [{"name": "x"}]}, {"prompt-removed": "breaking", "prompt-added": "harmless"}),
        ({"resources": [POLICY | {"uri": "a://b"}, POLICY]}, {"resource-added": "harmless"}),
        (
            {"resources": [POLICY | {"mimeType": "text/html"}]},
            {"resource-type-changed": "possibly breaking"},
        ),
        (
            {"resources": [POLICY | {"description": "Rules."}]},
            {"resource-description-changed": "routing"},
        ),
        (
            {"resourceTemplates": [TICKET | {"uriTemplate": "desk://tickets/{id}"}]},
            {"resource-template-member-changed": "harmless"},
        ),
        (triage(SINCE | {"required": False}, QUEUE), {}),
        (triage(QUEUE), {"prompt-argument-removed": "breaking"}),
        (triage(QUEUE, SINCE | {"required": True}), {"prompt-argument-narrowed": "breaking"}),
        (triage({"name": "queue"}, SINCE), {"prompt-argument-widened": "harmless"}),
        (triage(QUEUE, SINCE, {"name": "x"}), {"prompt-argument-added": "harmless"}),
        (triage(QUEUE, SINCE, QUEUE | {"name": "x"}), {"prompt-argument-added": "breaking"}),
    ],
)
def test_each_change_has_its_impact(compare, lists, expected):
    assert impacts(compare(whole_server(), whole_server(**lists))) == expected


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ({}, {"ui": {"visibility": ["app", "model"]}}, {}),
        ({"ui/resourceUri": "ui://a"}, {"ui": {"resourceUri": "ui://a"}}, {}),
        ({}, {"ui": {"visibility": ["app"]}}, {"visibility-changed": "breaking"}),
        ({"openai/visibility": "private"}, {}, {"visibility-changed": "routing"}),
        ({}, {"ui": {"resourceUri": "ui://a"}}, {"ui-added": "harmless"}),
        ({"ui": {"resourceUri": "ui://a"}}, {"ui": {}}, {"ui-changed": "possibly breaking"}),
    ],
)
def test_apps_are_compared_by_what_they_mean(old, new, expected):
    assert impacts(changes_between(design(tool(_meta=old)), design(tool(_meta=new)))) == expected


def test_a_frameworks_habits_are_no_drift_but_are_changes_to_a_design():
    optional = {"anyOf": [TEXT, {"type": "null"}], "default": None}
    designed = design(tool(inputSchema=fields(a=TEXT), outputSchema=fields(b=TEXT) | CLOSED))
    derived = tool(inputSchema=fields(a=optional) | CLOSED, outputSchema=fields(b=TEXT))
    live = design(derived | {"_meta": {"fastmcp": {"tags": []}}})
    assert drift_between(designed, live) == []
    assert len(changes_between(designed, live)) == 4


@pytest.mark.parametrize(
    "live",
    [
        fields(b=TEXT, c=TEXT),
        fields(b=TEXT) | {"additionalProperties": True},
        fields(b={"type": ["string", "null"], "default": None}),
    ],
)
def test_a_result_that_really_holds_more_is_drift(live):
    designed = design(tool(outputSchema=fields(b=TEXT) | CLOSED))
    [change] = drift_between(designed, design(tool(outputSchema=live)))
    assert change.impact == "breaking"


def test_a_list_that_one_side_says_nothing_of_is_not_drift():
    tools_only = design(tool())
    assert drift_between(tools_only, whole_server()) == []
    assert len(uncompared_lists(tools_only, whole_server())) == 3
    assert drift_between(whole_server(), tools_only, is_whole_server=False) == []
    assert len(drift_between(whole_server(), tools_only)) == 3
