"""What holds for every rule."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scripts import rule_reference
from tests.designs import DATA, fields, findings, report, rules, tool
from tests.strategies import ANYTHING
from toolstudio.analysis.rubric.rule_docs import findings_on
from toolstudio.analysis.rubric.rules import RULES
from toolstudio.clients.registry import CLIENTS

FAULTS = sorted((DATA / "faults").glob("*.json"))


@pytest.mark.parametrize("rule", RULES.values(), ids=RULES)
def test_a_rule_fires_on_its_bad_example_and_not_on_its_good_one(rule):
    assert findings_on(rule.bad, rule)
    assert not findings_on(rule.good, rule)


def test_every_client_rule_has_limits_for_known_clients():
    limited = {limit.rule for client in CLIENTS.values() for limit in client.limits}
    assert limited == {rule.id for rule in RULES.values() if rule.axis is None}
    assert all(client.limits for client in CLIENTS.values())


def test_the_reference_in_the_docs_is_up_to_date():
    assert rule_reference.PATH.read_text(encoding="utf-8") == rule_reference.markdown()


@pytest.mark.parametrize("path", FAULTS, ids=lambda path: path.stem)
def test_a_reported_fault_is_found_at_its_place_and_not_once_mended(path):
    case = json.loads(path.read_bytes())

    def near(side):
        found = findings(*case[side]["tools"], clients=[case["client"]])
        places = ((finding.rule.id, f"{finding.pointer}/") for finding in found)
        theirs = f"{case['pointer']}/"
        return {rule for rule, ours in places if ours.startswith(theirs) or theirs.startswith(ours)}

    assert near("faulty") - near("mended")


@settings(max_examples=400)
@given(st.lists(ANYTHING, min_size=1, max_size=2))
def test_any_json_given_as_a_tool_yields_worded_findings(tools):
    made = report(*tools, clients=list(CLIENTS))
    assert 0 <= made.score < 12
    for index in range(len(tools)):
        scored_findings = made.tool(index).scored_findings
        assert scored_findings
        assert all(str(scored.finding.message) for scored in scored_findings)


@pytest.mark.parametrize(
    "field",
    [
        {"multipleOf": 0.5, "default": 10**400},
        {"$ref": "#/properties/a", "default": 1},
        {"$id": "inner", "$defs": {"B": {}}, "items": {"$ref": "#/$defs/B", "default": 1}},
        {"patternProperties": {"\\p{L}": {}}, "unevaluatedProperties": False, "default": {"b": 1}},
    ],
)
def test_a_default_that_cannot_be_checked_is_given_the_benefit_of_the_doubt(field):
    assert rules(tool(inputSchema=fields(a=field))).isdisjoint(
        {"default-invalid", "invalid-input-schema"}
    )
