import pytest

from tests.designs import TEXT, fields, tool


def test_a_tools_korean_name_becomes_its_title_and_one_undo_takes_both_back(studio):
    prompts = [{"text": "x", "expect": "a"}]
    toolset = studio.create(tool("a"), tool("get_leave"), goldenPrompts=prompts)
    before, editor = studio.design(toolset), studio.editor(toolset)
    reply = studio.act(editor, "name", "/definition/name", text="연차 조회", base='"a"').json()
    named = studio.tools(toolset)[0]
    assert (named["name"], named["title"]) == ("get_leave_2", "연차 조회")
    assert "get_leave_2" in reply["notice"]
    assert studio.design(toolset)["goldenPrompts"][0]["expect"] == "get_leave_2"
    studio.act(editor, "undo", steps=[reply["undo"]]).raise_for_status()
    assert studio.design(toolset) == before


@pytest.mark.parametrize(
    ("schema", "typed_again"), [("inputSchema", "employee_id"), ("outputSchema", "사번")]
)
def test_a_fields_korean_name_becomes_its_title_and_only_a_result_may_insist(
    studio, schema, typed_again
):
    toolset = studio.create(tool("a", **{schema: fields(n=TEXT) | {"required": ["n"]}}))
    editor, holder = studio.editor(toolset), f"/definition/{schema}/properties"
    reply = studio.act(editor, "rename", f"{holder}/n", text="사번").json()
    stored = studio.tools(toolset)[0][schema]
    assert stored["properties"] == {"employee_id": TEXT | {"title": "사번"}}
    assert stored["required"] == ["employee_id"]
    assert reply["moved"][1] == f"{holder}/employee_id"
    studio.act(editor, "rename", f"{holder}/employee_id", text="사번").raise_for_status()
    assert [*studio.tools(toolset)[0][schema]["properties"]] == [typed_again]
