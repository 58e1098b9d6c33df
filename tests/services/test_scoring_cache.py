import gc

from tests.designs import tool
from toolstudio.analysis.rubric.report import report_on
from toolstudio.analysis.rubric.tool_analysis import ToolAnalysis
from toolstudio.services.toolsets import scoring, toolsets
from toolstudio.services.toolsets.scoring import open_toolset, score_last_edited


def test_typing_leaves_no_analyses_behind(studio):
    toolset = studio.create(tool("list_typed", "Lists what was typed."), tool("get_typed"))
    for length in range(10):
        studio.describe(toolset, "Shows " + "x" * length, position=1)
    gc.collect()
    kept = [it for it in gc.get_objects() if type(it) is ToolAnalysis]
    # The first one that was scored, and the last.
    assert sum(it.summary.name == "get_typed" for it in kept) == 2


def test_a_report_after_tools_change_places_equals_a_fresh_one(studio, toolset):
    access = studio.access(toolset)
    open_toolset(access)
    with access.drafting() as draft:
        draft.arrange(studio.ids(toolset)[::-1])
    scored, fresh = open_toolset(access), report_on(toolsets.load(access))
    assert [entry.id for entry in scored.entries] == studio.ids(toolset)
    assert [scored.report.tool(at) for at in (0, 1)] == [fresh.tool(at) for at in (0, 1)]


def test_a_start_scores_the_toolset_that_was_edited_last(studio, monkeypatch):
    first, _ = studio.create(tool("get_first")), studio.create(tool("get_second"))
    with studio.access(first).drafting() as draft:
        draft.save_settings(draft.settings.replace(instructions="Edited."))
    score_last_edited(studio.database)
    monkeypatch.delattr(scoring, "Report")
    assert open_toolset(studio.access(first)).names == {"get_first"}
