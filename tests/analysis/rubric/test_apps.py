"""App-only tools, and the checks on resources and MCP prompts."""

import pytest
from hypothesis import given, settings

from tests.designs import PRIMITIVE_LISTS, design, findings, report, tool
from tests.strategies import ANYTHING
from toolstudio.analysis.diff.designs import changes_between
from toolstudio.clients.registry import CLIENTS
from toolstudio.codegen.served_primitives import primitives_json
from toolstudio.design.primitive_faults import without_invalid, worded_faults
from toolstudio.design.toolset import Design

APP_ONLY = {"_meta": {"ui": {"visibility": ["app"]}}}
SEEN = [tool(name, "Shows where a parcel is now.") for name in ("track_parcel", "find_parcel")]


def test_app_only_tools_and_resources_change_no_score_cost_or_finding():
    hidden = [SEEN[0] | APP_ONLY | {"name": f"get_parcel_{n}"} for n in range(130)]
    alone = report(*SEEN, clients=list(CLIENTS))
    whole = report(*hidden, *SEEN, clients=list(CLIENTS), **PRIMITIVE_LISTS)
    assert (whole.score, whole.tokens) == (alone.score, alone.tokens)
    assert whole.scored_findings == alone.scored_findings
    assert [whole.tool(130), whole.tool(131)] == [alone.tool(0), alone.tool(1)]
    assert (whole.tool(0).score, whole.tool(0).scored_findings) == (None, [])
    assert [count for _, count in whole.not_sent] == [130, 1, 1, 1]


def test_an_app_only_tool_must_still_be_valid_mcp():
    made = report(SEEN[0], {"name": "track_parcel"} | APP_ONLY)
    assert {each.rule.id for each in made.findings(1)} == {"invalid-tool", "duplicate-name"}
    [finding] = report(tool("my tool") | APP_ONLY, clients=list(CLIENTS)).findings(0)
    assert [limit.client for limit in finding.limits] == ["mcp"]


@pytest.mark.parametrize(
    ("lists", "pointer"),
    [
        ({"resources": {}}, "/resources"),
        ({"resources": ["a://b"]}, "/resources/0"),
        ({"resources": [{"uri": "policy", "name": "a"}]}, "/resources/0/uri"),
        ({"resources": [{"uri": "a://b", "name": "a"}] * 2}, "/resources/1/uri"),
        (
            {"resourceTemplates": [{"uriTemplate": "a://{id", "name": "a"}]},
            "/resourceTemplates/0/uriTemplate",
        ),
        (
            {"prompts": [{"name": "a", "arguments": [{"name": "b"}] * 2}]},
            "/prompts/0/arguments/1/name",
        ),
        (
            {"prompts": [{"name": "a", "arguments": [{"name": "b", "required": 1}]}]},
            "/prompts/0/arguments/0/required",
        ),
    ],
)
def test_invalid_mcp_is_found_at_its_place(lists, pointer):
    found = findings(tool(), **lists)
    assert [f.pointer for f in found if f.rule.id == "invalid-resource-or-prompt"] == [pointer]


@settings(max_examples=60)
@given(ANYTHING)
def test_any_json_in_the_lists_opens_compares_and_leaves_something_to_serve(junk):
    lists = {
        key: [junk, {"arguments": junk, "uri": junk}, *own] for key, own in PRIMITIVE_LISTS.items()
    }
    draft = design(tool(_meta={"ui": junk}), **lists)
    assert all(str(change.message) for change in changes_between(design(tool()), draft))
    valid = without_invalid(draft.settings)
    assert worded_faults(valid) == []
    assert primitives_json(Design(valid, draft.tools))["primitives"]["gettable"]
