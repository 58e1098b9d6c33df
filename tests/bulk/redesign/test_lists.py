"""Narrowing a list, bounding it, and adding a lookup."""

import pytest

from tests.designs import TEXT, after, bulk_result, design, fields, tool
from toolstudio.analysis.rubric.report import report_on
from toolstudio.analysis.text.words import language
from toolstudio.bulk.redesign.lookup import AddLookup
from toolstudio.errors import BadInput

ROW = {"id": "1", "title": "a", "body": "b"}
LISTING = tool(
    "list_orders",
    "Lists orders",
    outputSchema=fields(orders={"type": "array", "items": {"$ref": "#/$defs/Order"}})
    | {"$defs": {"Order": fields(["id", "body"], id=TEXT, title=TEXT, body=TEXT)}},
)


def orders(*others, settings=(), **notes):
    examples = {"All": {"result": {"orders": [ROW] * 3}}}
    notes = [{"tool": "list_orders", "examples": examples} | notes]
    return design(LISTING, *others, toolNotes=notes, **dict(settings))


def run(original, action, **members):
    result = bulk_result(original, action, tool=original.tools[0].id, **members)
    report = report_on(result.design)
    found = [it for at in range(len(result.design.tools)) for it in report.unwaived(at)]
    assert not [str(it.message) for it in found if it.severity == "error"]
    return result, " ".join(map(str, result.cautions))


@pytest.mark.parametrize("has_convention", [False, True])
def test_a_dropped_field_goes_to_the_detail_tool_with_its_example_and_comments(has_convention):
    original = orders(settings={"responses": {}} if has_convention else {})
    result, cautions = run(original, "split-list", key="id", keep=["title"], detail="get_order")
    search, detail = result.design.tools
    assert search.notes.examples[0].result == {"orders": [{"id": "1", "title": "a"}] * 3}
    assert (
        search.description == "Lists orders. For all fields of one row, pass its `id` to get_order."
    )
    [example] = detail.notes.examples
    assert (example.arguments, example.result.get("results", example.result)) == ({"id": "1"}, ROW)
    output = "/definition/outputSchema"
    assert [
        result.follow_comment((search.id, f"{output}/$defs/Order/properties/{name}"))
        for name in ("title", "body")
    ] == [
        (search.id, f"{output}/properties/orders/items/properties/title"),
        (detail.id, f"{output}{'/properties/results' * has_convention}/properties/body"),
    ]
    assert "`get_order` calls nothing yet" in cautions


def test_new_texts_are_in_the_language_of_the_tools_and_not_of_the_person():
    korean = design(LISTING | {"description": "주문을 나열합니다."})
    result, _ = run(korean, "split-list", key="id", keep=["title"], detail="get_order")
    assert [language(each.description) for each in result.design.tools] == ["ko", "ko"]
    assert "For all fields" not in result.design.tools[0].description


def test_a_detail_tool_that_is_there_is_used_and_checked():
    original = orders(tool("get_order", "Gets one order."))
    result, cautions = run(original, "split-list", key="id", keep=["title"], detail="get_order")
    assert result.design.tools[1:] == original.tools[1:]
    assert "no argument `id`" in cautions
    assert "gives up. (body)" in cautions


def test_top_rows_come_with_the_total_in_examples_too():
    [top] = run(orders(), "bound-list", cap=2)[0].design.tools
    result = top.notes.examples[0].result
    assert (result["results"], result["total"], result["has_more"]) == ([ROW] * 2, 3, True)


@pytest.mark.parametrize("binding", [{}, {"binding": {"tool": "orders"}}])
def test_a_list_inside_results_takes_that_name(binding):
    holder = fields(orders={"type": "array", "items": fields(id=TEXT)}, shop=TEXT)
    example = {"result": {"results": {"orders": [{"id": "1"}] * 3, "shop": "a"}}}
    notes = [{"tool": "get_order", "examples": {"All": example}} | binding]
    original = design(tool(outputSchema=fields(results=holder)), toolNotes=notes)
    [top] = run(original, "bound-list", cap=2)[0].design.tools
    result = top.notes.examples[0].result
    assert (result["results"], result["details"]) == ([{"id": "1"}] * 2, {"shop": "a"})
    if binding:
        sources = top.notes.draft_binding.sources
        assert sources["/properties/results"] == "/results/orders"
        assert sources["/properties/details"] == "/results"


def test_paging_is_not_invented_for_a_target_that_has_none():
    result, cautions = run(orders(binding={"tool": "orders"}), "bound-list", style="pages")
    assert result.design.tools[0].definition["inputSchema"] == LISTING["inputSchema"]
    assert "only the target can page" in cautions


def test_a_page_does_not_pass_for_all_rows_and_loses_none():
    original = orders(binding={"tool": "orders"})
    result, cautions = run(original, "bound-list", style="pages", page_parameter="p")
    [paged] = result.design.tools
    returned = paged.definition["outputSchema"]["properties"]
    assert (list(returned), "maxItems" in returned["results"]) == (["results", "guidance"], False)
    assert paged.notes.draft_binding.names == {"/properties/page": "p"}
    assert "gives no total" in cautions
    with pytest.raises(BadInput, match="paging already"):
        run(result.design, "bound-list", style="pages")


def test_a_lookup_is_named_by_all_that_take_the_code_and_may_be_called_first():
    takes = fields(["region_code"], region_code=TEXT | {"pattern": "^[0-9]{5}$"})
    original = design(
        *(tool(name, "Gets it.", inputSchema=takes) for name in ("get_trades", "get_trend")),
        goldenPrompts=[{"text": "Mapo?", "expect": "get_trend"}],
    )
    edit = AddLookup.suggested(original, original.tools[0], "region_code")
    new = after(original, **edit.model_dump())
    assert new.settings.prompts[0].acceptable == {"get_trend", "find_region_code"}
    row = new.tools[0].definition["outputSchema"]["properties"]["results"]["items"]
    assert row["properties"]["region_code"]["pattern"] == "^[0-9]{5}$"
    found = [
        [it.rule.id for at in range(len(each.tools)) for it in report_on(each).unwaived(at)]
        for each in (original, new)
    ]
    assert [each.count("id-without-source") for each in found] == [2, 0]
    assert after(new, **edit.model_dump()) == new
