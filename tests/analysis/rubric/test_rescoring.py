"""A report that builds on an earlier one equals a fresh one."""

from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from toolstudio.analysis.rubric.context import AnalysisOptions
from toolstudio.analysis.rubric.report import Report
from toolstudio.analysis.rubric.rules import RULES
from toolstudio.analysis.rubric.tool_analysis import analyse_tools
from toolstudio.analysis.rubric.toolset_context import ToolsetContext
from toolstudio.clients.registry import CLIENTS
from toolstudio.design.notes import ToolNotes
from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.tool import Tool

SETTINGS = ToolsetSettings({"clients": list(CLIENTS)})
SPANNING = [rule for rule in RULES.values() if rule.spans_tools]


def analysed(example):
    notes = [*example.get("toolNotes", ()), *[{}] * len(example["tools"])]
    tools = list(map(Tool, example["tools"], map(ToolNotes, notes)))
    return analyse_tools(tools, AnalysisOptions.of(SETTINGS))


@pytest.fixture(scope="module")
def examples():
    """Toolsets on which the rules that span tools fire, and some on which they just do not."""
    return [analysed(example) for rule in SPANNING for example in (rule.bad, rule.good)]


def test_what_is_kept_between_edits_reads_only_the_fields_that_it_names(examples, monkeypatch):
    toolsets = [*examples, [each for example in examples for each in example]]
    expected = [list(Report(SETTINGS, analyses).all_unwaived()) for analyses in toolsets]

    def from_named_fields(context, key, fields, derive):
        narrow = object.__new__(ToolsetContext)
        narrow.settings, narrow._without_app_tools = context.settings, None
        narrow.tools = [
            SimpleNamespace(**{field: getattr(tool, field) for field in fields})
            for tool in context.tools
        ]
        return derive(narrow)

    monkeypatch.setattr(ToolsetContext, "kept", from_named_fields)
    assert [list(Report(SETTINGS, analyses).all_unwaived()) for analyses in toolsets] == expected


@settings(max_examples=300)
@given(st.data())
def test_a_report_is_the_same_with_an_earlier_one(examples, data):
    analyses = list(data.draw(st.sampled_from([each for each in examples if each])))
    others = st.sampled_from([*analyses, *(each for example in examples for each in example)])
    report = Report(SETTINGS, analyses)
    for _ in range(3):
        analyses = list(analyses)
        analyses[data.draw(st.integers(0, len(analyses) - 1))] = data.draw(others)
        report, fresh = Report(SETTINGS, analyses, report), Report(SETTINGS, analyses)
        assert (report.axes, report.scored_findings) == (fresh.axes, fresh.scored_findings)
        assert all(report.tool(at) == fresh.tool(at) for at in range(len(analyses)))
