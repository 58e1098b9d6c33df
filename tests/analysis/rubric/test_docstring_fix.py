"""Moving a docstring's arguments into the fields."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from toolstudio.analysis.rubric import fixes
from toolstudio.analysis.rubric.context import ToolContext
from toolstudio.analysis.rubric.example_builders import definition, fields
from toolstudio.analysis.rubric.rules import RULES
from toolstudio.design import edits
from toolstudio.design.tool import Tool

RULE = RULES["arguments-in-description"]


def fixed(description, **own):
    """Returns the description, and those of the fields `city` and `days`."""
    schemas = {name: {"description": own[name]} if name in own else {} for name in ("city", "days")}
    tool = Tool(definition(description=description, inputSchema=fields(**schemas)))
    for hit in list(RULE.check(ToolContext(tool))):
        edits.apply_in_place(tool.document, fixes.edit_for(tool, RULE.finding(hit)))
    return tool.description, *(each.get("description") for each in schemas.values())


@pytest.mark.parametrize("margin", ["", "    "])
@pytest.mark.parametrize(
    "block",
    [
        "Args:\n    city (str): Where,\n        in English.\n    days (1 to 7): How many.",
        "매개변수:\n- city: Where,\n  in English.\n- days (1 to 7): How many.",
        "Parameters\n---\ncity : str\n    Where,\n    in English.\n\ndays : 1 to 7\n    How many.",
        ":param str city: Where,\n    in English.\n:param days: How many.\n:type days: 1 to 7",
    ],
)
def test_each_style_is_moved_and_the_rest_stays(block, margin):
    def docstring(*parts):
        return re.sub(r"\n(?!\n)", f"\n{margin}", "\n\n".join(parts))

    assert fixed(docstring("Forecasts.", block, "Returns:\n    Rain.")) == (
        docstring("Forecasts.", "Returns:\n    Rain."),
        "Where,\nin English.",
        "How many. (1 to 7)",
    )


def test_a_line_stays_if_its_field_says_something_else_or_is_missing():
    listed = "Forecasts.\n\nArgs:\n  city: A town.\n  days: How many.\n  unit: Celsius."
    assert fixed(listed, city="The city.", days="How many. At most 7.") == (
        "Forecasts.\n\nArgs:\n  city: A town.\n  unit: Celsius.",
        "The city.",
        "How many. At most 7.",
    )


def test_a_result_with_an_arguments_name_is_not_moved():
    listed = "Forecasts.\n\nArgs:\n  days: How many.\nReturns:\n  city: The nearest one."
    assert fixed(listed) == ("Forecasts.\n\nReturns:\n  city: The nearest one.", None, "How many.")
    assert fixed(listed.replace("  ", "- "))[1:] == (None, "How many.")


LINES = [
    "Args:",
    "Parameters",
    "---",
    "",
    "city: @",
    "days (@): @",
    "city : @",
    ":param days: @",
    "@",
]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(["", "  ", "    "]), st.sampled_from(LINES)), max_size=9))
def test_no_text_is_lost(lines):
    numbers = iter(range(99))
    text = re.sub("@", lambda _: f"w{next(numbers)}", "\n".join(map("".join, lines)))
    after = " ".join(filter(None, fixed(text)))
    assert sorted(re.findall(r"w\d+", after)) == sorted(re.findall(r"w\d+", text))
