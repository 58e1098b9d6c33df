"""A report that builds on an earlier one equals a fresh one."""

from dataclasses import fields, replace
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from toolstudio.analysis.rubric.checks import Checks, checks_for
from toolstudio.analysis.rubric.context import ToolContext
from toolstudio.analysis.rubric.options import AnalysisOptions
from toolstudio.analysis.rubric.report import Report
from toolstudio.analysis.rubric.rules import RULES
from toolstudio.analysis.rubric.tool_analysis import analyse_edit, analyse_tools, tool_findings
from toolstudio.analysis.rubric.tool_shape import ToolShape
from toolstudio.analysis.rubric.toolset_context import ToolsetContext
from toolstudio.clients.registry import CLIENTS
from toolstudio.design.notes import ToolNotes
from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.tool import Tool
from toolstudio.schema.json_values import as_object

SETTINGS = ToolsetSettings({"clients": list(CLIENTS)})
OPTIONS = AnalysisOptions.of(SETTINGS)
KEYS = ["description", "description", "description", "name", "inputSchema", "annotations"]
SPANNING = [rule for rule in RULES.values() if rule.spans_tools]


def tools_of(example):
    notes = [*example.get("toolNotes", ()), *[{}] * len(example["tools"])]
    return list(map(Tool, example["tools"], map(ToolNotes, notes)))


def analysed(example):
    return analyse_tools(tools_of(example), OPTIONS)


TOOLS = [tool for rule in RULES.values() for it in (rule.bad, rule.good) for tool in tools_of(it)]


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


def test_a_rule_that_takes_the_shape_finds_the_same_without_the_description():
    scored, limited = checks_for(False, OPTIONS.clients)
    checks = Checks(
        [rule for rule in scored if rule.reads_only_the_shape],
        [each for each in limited if each.rule.reads_only_the_shape],
    )
    shapes, contexts = ([kind(it, OPTIONS) for it in TOOLS] for kind in (ToolShape, ToolContext))
    assert any(found := tool_findings(shapes, checks))
    assert found == tool_findings(contexts, checks)


def comparable(analysis):
    by_identity = {"term_set", "indexed", "mentions", "references"}
    summary = [
        getattr(analysis.summary, it.name)
        for it in fields(analysis.summary)
        if it.name not in by_identity
    ]
    return replace(analysis, summary=summary)


@settings(max_examples=300)
@given(
    st.sampled_from(TOOLS),
    st.lists(st.tuples(st.sampled_from(TOOLS), st.sampled_from(KEYS)), max_size=4),
)
def test_an_analysis_is_the_same_with_an_earlier_one(tool, edits):
    edited = analyse_edit(tool, OPTIONS, None)
    for donor, key in edits:
        tool = Tool(
            as_object(tool.definition) | {key: as_object(donor.definition).get(key)}, tool.notes
        )
        edited = analyse_edit(tool, OPTIONS, edited)
        assert comparable(edited.analysis) == comparable(analyse_tools([tool], OPTIONS)[0])
