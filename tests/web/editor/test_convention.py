"""Which fields the convention takes for its own, and what follows when it changes."""

import json

import pytest

from tests.designs import TEXT, fields, tool
from tests.web.editor.test_responses import FOUND, INTEGER, create, notes_of
from toolstudio.design.notes import ToolNotes
from toolstudio.runtime.contract import Contract
from toolstudio.runtime.mock_responses import sample_result

LIST = {"type": "array", "items": TEXT}
CART = tool("list_cart", outputSchema=fields(items=LIST, total=INTEGER | {"minimum": 1000}))
FULL_CART = {"items": ["tea", "cup"], "total": 23000}


def converted(studio, definition, result, **roles):
    toolset = create(studio, definition, {"responses": {}}, examples={"A": {"result": result}})
    studio.act(studio.editor(toolset, "output"), "convention", roles=roles).raise_for_status()
    return notes_of(studio, toolset)["examples"]["A"]["result"]


def test_a_list_of_warnings_is_not_the_result(studio):
    schema = fields(libraries=fields(items=LIST), warnings=LIST)
    result = {"libraries": {"items": ["fmt"]}, "warnings": []}
    definition = tool("search_libraries", outputSchema=schema)
    assert converted(studio, definition, result) == {"results": result, "guidance": ""}
    assert Contract(definition, ToolNotes(), None, False).rows_field is None


def test_a_carts_total_is_not_a_number_of_rows(studio):
    assert converted(studio, CART, FULL_CART) == {"results": FULL_CART, "guidance": ""}
    assert Contract(CART, ToolNotes(), None, False).rows_field is None
    assert sample_result(Contract(CART, ToolNotes(), None, False))["total"] >= 1000


@pytest.mark.parametrize(
    ("roles", "expected"),
    [
        ({"results": "items"}, {"items_total": 23000, "total": 2, "has_more": False}),
        ({"results": "items", "total": "total"}, {"total": 23000, "has_more": True}),
    ],
)
def test_a_guess_can_be_corrected(studio, roles, expected):
    result = converted(studio, CART, FULL_CART, **roles)
    assert result.items() >= (expected | {"results": ["tea", "cup"]}).items()


def test_changed_guidance_reaches_the_examples_that_quote_it(studio):
    empty = {"items": [], "totalCount": 0}
    examples = {
        "Empty": {"outcome": "empty", "result": empty},
        "Cut": {"result": FOUND["result"] | {"totalCount": 9}},
        "Own": {"outcome": "empty", "result": empty | {"guidance": "Try a year."}},
    }
    toolset = create(studio, settings={"responses": {}}, examples=examples)
    studio.act(studio.editor(toolset, "output"), "convention")
    before, page = studio.design(toolset), f"{toolset}/responses"
    undo = [
        studio.act(page, "set", f"/responses/{role}", text=text).json()["undo"]
        for role, text in (("when_empty", "None."), ("when_cut", "{shown} of {total}."))
    ]
    stored = notes_of(studio, toolset)["examples"].values()
    assert [each["result"]["guidance"] for each in stored] == ["None.", "1 of 9.", "Try a year."]
    studio.act(page, "undo", steps=undo[::-1]).raise_for_status()
    assert studio.design(toolset) == before


def test_names_switch_to_korean_and_back_only_in_tools_that_follow_the_convention(studio):
    search = tool("search_orders", outputSchema=fields(items=LIST))
    toolset = studio.create(search, CART)
    page = f"{toolset}/responses"
    studio.act(page, "adopt", language="en")
    studio.act(studio.editor(toolset, "output"), "convention")
    english = studio.design(toolset)
    studio.act(page, "switch-names", language="ko").raise_for_status()
    korean = studio.design(toolset)
    assert [*korean["tools"][0]["outputSchema"]["properties"]] == [
        "결과",
        "전체_건수",
        "더_있음",
        "안내",
    ]
    assert "`has_more`" not in json.dumps(korean)
    assert korean["tools"][1] == CART
    undo = studio.act(page, "switch-names", language="en").json()["undo"]
    assert studio.design(toolset) == english
    studio.act(page, "undo", steps=[undo])
    assert studio.design(toolset) == korean
