"""Findings are grouped by their cause, and the groups put in order."""

import pytest

from tests.designs import TEXT, after, design, fields, tool
from toolstudio.analysis.rubric.report import report_on
from toolstudio.analysis.work_list import open_findings, work_list


def items(made):
    report = report_on(made)
    return work_list(report, open_findings(report))


def with_fields(name, *names):
    return tool(name, inputSchema=fields(**dict.fromkeys(names, TEXT)))


SHOP = design(with_fields("a", "zq", "xk"), with_fields("b", "zq", "vv"), tool("b", "Twice."))


def test_an_argument_that_many_tools_share_is_one_row_and_the_odd_ones_another():
    rows = [it.cause for it in items(SHOP) if it.cause.rule.id == "parameter-undescribed"]
    found = {tuple(each.finding.values["field"] for each in row.findings) for row in rows}
    assert found == {("zq", "zq"), ("xk", "vv")}


def test_every_finding_is_in_one_row_and_what_is_broken_comes_first():
    listed = items(SHOP)
    assert sum(len(it.cause.findings) for it in listed) == len(open_findings(report_on(SHOP)))
    assert listed[0].cause.severity == "error"
    gains = [round(it.gain, 6) for it in listed if it.cause.severity != "error"]
    assert gains == sorted(gains, reverse=True)


def test_a_rows_gain_is_what_the_score_rises_by_without_its_findings():
    for cause, gain in (it for it in items(SHOP) if it.cause.rule.waivable):
        waived = after(SHOP, "waive", cause=cause.key, reason="Known.")
        assert report_on(waived).score - report_on(SHOP).score == pytest.approx(gain)
