import gc

from tests.designs import design, tool
from toolstudio.analysis.rubric.report import report_on
from toolstudio.analysis.rubric.tool_analysis import ToolAnalysis
from toolstudio.services.toolsets.scoring import score_design


def test_typing_leaves_few_analyses_behind_and_loses_none_that_is_in_use():
    score_design("shop", design(tool("list_typed", "Lists what was typed.")))
    for length in range(300):
        typed = design(
            tool("list_typed", "Lists what was typed."), tool("get_typed", "Shows " + "x" * length)
        )
        scored = score_design("shop", typed)
        assert len(scored.report.analyses) == 2
    kept = [it for it in gc.get_objects() if type(it) is ToolAnalysis]
    assert sum(it.summary.name == "get_typed" for it in kept) < 250
    assert scored.report.axes == report_on(typed).axes
