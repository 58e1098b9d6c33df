"""Finding and replacing in names and texts."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.designs import TEXT, after, bulk_result, design, fields, tool
from toolstudio.errors import StudioError

WHOLE = {"whole_words": True}
EVERYWHERE = ["descriptions", "error-texts", "instructions", "tool-names", "argument-names"]


@pytest.mark.parametrize(
    ("text", "find", "replacement", "options", "expected"),
    [
        ("Issue, ISSUE, issues", "issue", "bug", {}, "Bug, BUG, bugs"),
        ("Issue, issue, issues", "issue", "bug", WHOLE, "Bug, bug, issues"),
        ("Issue, issue", "issue", "bug", {"match_case": True}, "Issue, bug"),
        ("Github, github", "github", "GitHub", {}, "GitHub, GitHub"),
        ("a.b axb", "a.b", r"\1", {}, r"\1 axb"),
        ("주문을 주문서 재주문 주문", "주문", "예약", WHOLE, "예약을 주문서 재주문 예약"),
        ("repo를 repos", "repo", "store", WHOLE, "store를 repos"),
        ("One order. Call get_order.", "order", "sale", {}, "One sale. Call get_order."),
        ("Old. Call get_order.", " Call get_order.", "", {}, "Old."),
        ("Call get_order.", "get_order", "pay", {}, "Call pay."),
    ],
)
def test_plain_text_is_replaced(text, find, replacement, options, expected):
    original = design(tool("pay", text), tool("get_order"))
    made = after(original, "replace", find=find, replacement=replacement, **options)
    assert made.tools[0].description == expected


def test_renames_keep_references_true_and_make_no_duplicate():
    original = design(
        tool("getIssue", "Takes issue_id.", inputSchema=fields(["issue_id"], issue_id=TEXT)),
        tool("close_issue", "Closes one issue. See getIssue, or close_issue again."),
        tool("close_bug", inputSchema=fields(issue=TEXT, bug=TEXT)),
        instructions="Start with getIssue.",
        goldenPrompts=[{"text": "One?", "expect": "getIssue", "arguments": {"issue_id": "1"}}],
        toolNotes=[{"tool": "getIssue", "errors": {"gone": {"wrong": "No issue {issue_id}."}}}],
    )
    result = bulk_result(
        original, "replace", find="issue", replacement="bug", places=EVERYWHERE, **WHOLE
    )
    first, second, third = result.design.tools
    assert first.definition == tool(
        "getBug", "Takes bug_id.", inputSchema=fields(["bug_id"], bug_id=TEXT)
    )
    assert first.notes.errors["gone"].wrong == "No bug {bug_id}."
    assert second.definition == tool(
        "close_issue", "Closes one bug. See getBug, or close_issue again."
    )
    assert third == original.tools[2]
    assert result.design.settings.instructions == "Start with getBug."
    [prompt] = result.design.settings.prompts
    assert (prompt.expect, prompt.arguments) == ("getBug", {"bug_id": "1"})
    assert sum("already in use" in str(each) for each in result.cautions) == 2


@given(
    st.lists(st.text("ab_", min_size=1, max_size=3), min_size=2, max_size=5, unique=True),
    st.text("ab_", min_size=1, max_size=2),
    st.text("ab_", max_size=2),
)
def test_names_stay_unique_and_each_mention_keeps_to_its_tool(names, find, replacement):
    original = design(*(tool(f"x_{name}", f"See `x_{name}`.") for name in names))
    made = after(original, "replace", find=find, replacement=replacement, places=EVERYWHERE)
    assert len({each.name for each in made.tools}) == len(names)
    assert all(each.description == f"See `{each.name}`." for each in made.tools)


def test_a_name_is_never_emptied():
    original = design(tool("issue", inputSchema=fields(issue=TEXT)))
    assert after(original, "replace", find="issue", places=EVERYWHERE) == original


@pytest.mark.parametrize(
    "members",
    [{"find": ""}, {"places": []}, {"places": ["attic"]}, {"replacement": "b" * 60_000}],
)
def test_bad_input_is_refused(members):
    with pytest.raises(StudioError):
        after(design(tool("x", "a a")), "replace", **{"find": "a"} | members)
