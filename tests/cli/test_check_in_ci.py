import json
from pathlib import Path

import pytest

from tests.cli.test_commands import GOOD, run
from tests.designs import TEXT, fields, tool

LIST = {"type": "array"}
OLD = [tool(inputSchema=fields(a=LIST)), tool("list_parts")]


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("old.json").write_text(json.dumps(OLD, indent=2))


def check(tools, *options):
    Path("my tools.json").write_text(json.dumps(tools, indent=2))
    return run("check", "my tools.json", *options)


def sarif(tools, *options):
    [log] = json.loads(check(tools, "--format=sarif", *options).stdout)["runs"]
    return log


def test_an_error_that_the_baseline_has_does_not_fail_the_check():
    assert check(OLD).exit_code == 1
    assert check(OLD[::-1], "--baseline=old.json").exit_code == 0
    assert check(OLD, "--baseline=old.json", "--min-score=12").exit_code == 1


def test_each_format_tells_what_is_new_and_what_was_fixed():
    changed = [tool(inputSchema=fields(a=LIST | {"items": TEXT}, b=LIST)), OLD[1]]
    done = check(changed, "--baseline=old.json")
    new, fixed = done.stdout.split("Fixed since the baseline")
    assert (done.exit_code, "`b` can be a list" in new, "`a` can be a list" in fixed) == (
        1,
        True,
        True,
    )
    report = json.loads(check(changed, "--baseline=old.json", "--format=json").stdout)
    assert "array-without-items" in {finding["rule"] for finding in report["baseline"]["fixed"]}
    assert "::error" not in check(OLD, "--baseline=old.json", "--format=github").stdout
    states = {each["baselineState"] for each in sarif(changed, "--baseline=old.json")["results"]}
    assert states == {"new", "unchanged"}


def test_a_lower_score_fails_even_if_only_hints_are_new():
    design = json.loads(Path(GOOD).read_bytes())
    del design["tools"][0]["inputSchema"]["additionalProperties"]
    report = json.loads(check(design, "--baseline", GOOD, "--format=json").stdout)
    assert {finding["severity"] for finding in report["baseline"]["new"]} == {"hint"}
    assert not report["passed"]
    assert "below the baseline's" in check(design, "--baseline", GOOD, "--format=sarif").stderr


@pytest.mark.parametrize(
    "options", [["--baseline=missing.json"], ["old.json", "--baseline=old.json"]]
)
def test_a_baseline_that_cannot_be_used_is_unusable_input(options):
    assert check(OLD, *options).exit_code == 2


def test_a_sarif_result_has_its_line_and_a_rule_with_help():
    log = sarif(OLD)
    [result] = [each for each in log["results"] if each["ruleId"] == "array-without-items"]
    place = result["locations"][0]["physicalLocation"]
    line = Path("my tools.json").read_text().splitlines()[place["region"]["startLine"] - 1]
    assert (result["level"], line.strip()) == ("error", '"a": {')
    assert place["artifactLocation"]["uri"] == "my%20tools.json"
    described = {rule["id"] for rule in log["tool"]["driver"]["rules"] if rule["help"]["text"]}
    assert described == {each["ruleId"] for each in log["results"]}


def test_sarif_fingerprints_are_distinct_and_survive_reordering():
    first, second = (
        sorted(r["partialFingerprints"]["primaryLocationLineHash"] for r in log["results"])
        for log in (sarif(OLD, "--hints"), sarif(OLD[::-1], "--hints"))
    )
    assert first == second == sorted(set(first)) != []


def test_one_sarif_log_covers_all_files_and_names_one_that_is_unusable():
    log = sarif(OLD, "old.json", "missing.json")
    places = [each["locations"][0]["physicalLocation"] for each in log["results"]]
    assert {place["artifactLocation"]["uri"] for place in places} == {"my%20tools.json", "old.json"}
    [invocation] = log["invocations"]
    assert not invocation["executionSuccessful"]
    assert "missing.json" in invocation["toolExecutionNotifications"][0]["message"]["text"]
