"""Fixing, answering and waiving many findings at once."""

import pytest

from tests.designs import TEXT, after, bulk_result, design, fields, tool
from toolstudio.analysis.rubric.report import report_on
from toolstudio.analysis.work_list import causes, open_findings
from toolstudio.errors import StudioError


def key_of(made, rule):
    return next(it.key for it in causes(open_findings(report_on(made))) if it.rule.id == rule)


def test_fixing_all_that_is_safe_leaves_what_callers_may_send_alone():
    schema = fields(["query"], query=TEXT | {"default": None})
    [mended] = after(
        design(tool("searchOrders", "Finds\u200b it.", inputSchema=schema)), "fix"
    ).tools
    assert mended.definition == tool(
        "searchOrders", "Finds it.", inputSchema=fields(["query"], query=TEXT)
    )


def test_a_waived_finding_is_not_fixed():
    notes = {"tool": "a", "waivers": [{"rule": "hidden-characters", "reason": "Meant."}]}
    original = design(tool("a", "a\u200bb"), toolNotes=[notes])
    assert after(original, "fix") == original


def test_renames_reach_prose_and_questions_and_never_give_two_tools_one_name():
    original = design(
        tool("getOrder"),
        tool("GetOrder"),
        tool("pay", "Call getOrder first."),
        goldenPrompts=[{"text": "Where?", "expect": "getOrder"}],
    )
    result = bulk_result(original, "fix", rules=["name-not-snake-case"])
    assert [each.name for each in result.design.tools] == ["get_order", "GetOrder", "pay"]
    assert result.design.tools[2].description == "Call get_order first."
    assert result.design.settings.prompts[0].expect == "get_order"
    assert "by hand. (GetOrder)" in " ".join(map(str, result.cautions))


def test_one_answer_reaches_every_tool_with_the_finding_and_no_other():
    hints = [{"readOnlyHint": True}] * 2 + [{"readOnlyHint": True, "openWorldHint": True}]
    original = design(*(tool(f"get_{n}", annotations=each) for n, each in enumerate(hints)))
    made = after(original, "answer", cause=key_of(original, "hint-unstated"), text="false")
    assert [it.definition["annotations"]["openWorldHint"] for it in made.tools] == [
        False,
        False,
        True,
    ]


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({"action": "fix", "rules": ["nonsense"]}, "There is no rule"),
        ({"action": "fix", "rules": ["when-missing"]}, "has no fix"),
        ({"action": "fix", "rules": 3}, "`rules` cannot have"),
        ({"action": "waive", "cause": "gone", "reason": "x"}, "no longer there"),
        ({"action": "waive", "cause": "hints-missing", "reason": " "}, "needs a reason"),
        ({"action": "waive", "cause": "hints-missing"}, "`reason` needs a value"),
        ({"action": "answer", "cause": "hints-missing", "text": "x"}, "an answer of their own"),
        ({"action": "dance"}, "not an action"),
    ],
)
def test_an_edit_that_cannot_be_made_is_refused_with_its_cause(members, cause):
    with pytest.raises(StudioError, match=cause):
        after(design(tool("a"), tool("b")), **members)


def test_one_answer_lists_the_texts_that_it_replaces():
    texts = {"get_a": "The ID of the notification thread", "get_b": "The ID of the review thread"}
    original = design(
        *(
            tool(name, inputSchema=fields(["thread_id"], thread_id=TEXT | {"description": text}))
            for name, text in texts.items()
        )
    )
    found = causes(open_findings(report_on(original)))
    [key] = [it.key for it in found if it.rule.id == "id-without-source"]
    cautions = bulk_result(original, "answer", cause=key, text="From list_threads.").cautions
    assert all(text in str(it) for text, it in zip(texts.values(), cautions, strict=True))
