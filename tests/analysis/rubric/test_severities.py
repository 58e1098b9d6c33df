import json

import pytest

import toolstudio
from tests.cli.test_commands import run
from tests.designs import TEXT, design, fields, report, tool
from toolstudio.web.components.clients import client_statuses

UNDESCRIBED = tool(inputSchema=fields(colour=TEXT))
NO_ITEMS = tool(inputSchema=fields(tags={"type": "array"}))
RAISED = {"parameter-undescribed": "error"}


def severities_of(rule, checked):
    return {finding.severity for finding in checked.findings if finding.rule == rule}


def test_a_severity_changes_a_rules_findings_and_not_the_score():
    plain, raised = (toolstudio.check(design(UNDESCRIBED, severities=s)) for s in ({}, RAISED))
    assert (plain.errors, severities_of("parameter-undescribed", raised)) == ([], {"error"})
    assert raised.score == plain.score


def test_a_finding_on_the_whole_toolset_takes_it_too():
    many = [tool(f"get_part_{number}") for number in range(30)]
    checked = toolstudio.check(design(*many, severities={"too-many-tools": "error"}))
    assert severities_of("too-many-tools", checked) == {"error"}


@pytest.mark.parametrize(
    ("definition", "severities", "status"),
    [
        (UNDESCRIBED, RAISED, 1),
        (UNDESCRIBED, {"parameter-undescribed": ["error"], "no-such-rule": "error"}, 0),
        (NO_ITEMS, {"array-without-items": "warning"}, 0),
        (tool(inputSchema=fields(a={"type": "str"})), {"invalid-input-schema": "hint"}, 1),
    ],
)
def test_the_exit_status_and_sarif_follow_it_except_for_invalid_mcp(definition, severities, status):
    given = {"toolStudio": 1, "severities": severities, "tools": [definition]}
    done = run("check", "-", "--format=sarif", given=given)
    levels = {result["level"] for result in json.loads(done.stdout)["runs"][0]["results"]}
    assert (done.exit_code, "error" in levels) == (status, bool(status))


def test_a_client_still_refuses_a_tool_whose_finding_was_lowered():
    made = report(NO_ITEMS, severities={"array-without-items": "hint"})
    assert client_statuses(made, 0)["openai"].state == "error"


def test_raising_a_severity_makes_no_finding_of_the_baseline_new():
    checked = toolstudio.check(design(UNDESCRIBED, severities=RAISED), baseline=design(UNDESCRIBED))
    assert checked.baseline.passed


def test_it_is_set_in_the_settings_and_reaches_the_file_the_api_and_the_diff(studio):
    toolset = studio.create(UNDESCRIBED)
    url, before = f"{toolset}/settings", studio.design(toolset)
    studio.act(url, "severity", rule="parameter-undescribed", value="error")
    after = studio.design(toolset)
    assert after["severities"] == RAISED
    report = studio.client.get(f"/api{toolset}/report").json()
    assert [f["rule"] for f in report["findings"] if f["severity"] == "error"] == list(RAISED)
    assert [change.message for change in toolstudio.diff(before, after).changes] == [
        "The severity of `parameter-undescribed` is now error."
    ]
    for refused in ("invalid-tool", "no-such-rule"):
        assert studio.act(url, "severity", rule=refused, value="hint").status_code == 422
    studio.act(url, "severity", rule="parameter-undescribed", value="")
    assert studio.design(toolset) == before
