from hypothesis import given, settings
from hypothesis import strategies as st

import toolstudio
from tests.designs import TEXT, design, fields, tool
from tests.strategies import TOOLS

LIST = {"type": "array"}
BROKEN = tool(inputSchema=fields(a=LIST))


def since(old, new, **options):
    return toolstudio.check(new, baseline=old, **options).baseline


def places(findings, rule="array-without-items"):
    return [(finding.tool, finding.pointer) for finding in findings if finding.rule == rule]


def backwards(value, key=""):
    if isinstance(value, dict):
        return {name: backwards(member, name) for name, member in reversed(value.items())}
    return value[::-1] if key in ("required", "enum") and isinstance(value, list) else value


@settings(max_examples=60)
@given(st.lists(TOOLS, min_size=1, max_size=4, unique_by=lambda each: each["name"]))
def test_reordering_tools_and_fields_changes_nothing(tools):
    result = since(tools, [backwards(each) for each in reversed(tools)])
    assert (result.passed, result.new, result.fixed) == (True, [], [])


def test_reordering_inside_one_of_several_alternatives_changes_nothing():
    either = {
        "anyOf": [
            fields(["x", "y"], x=TEXT, y=TEXT, a=TEXT | {"default": ""}, b=TEXT | {"default": ""})
        ]
    }
    old = tool(inputSchema=fields(c=either))
    new = tool(inputSchema=fields(c={"anyOf": [backwards(either["anyOf"][0])]}))
    assert since([old], [new]).new == []


def test_a_fault_that_moves_to_another_field_is_both_fixed_and_new():
    result = since([BROKEN], [tool(inputSchema=fields(a=LIST | {"items": TEXT}, b=LIST))])
    assert places(result.new) == [("get_order", "/inputSchema/properties/b")]
    assert places(result.fixed) == [("get_order", "/inputSchema/properties/a")]
    assert not result.passed


def test_a_finding_stays_known_when_its_list_grows_but_a_second_one_is_new():
    old, shifted, doubled = (
        [tool(inputSchema=fields(a={"anyOf": options}))]
        for options in ([LIST], [TEXT, LIST], [LIST, LIST | {"maxItems": 2}])
    )
    assert [len(places(since(old, new).new)) for new in (shifted, doubled)] == [0, 1]


def test_a_renamed_tool_keeps_its_findings_and_a_removed_one_has_them_fixed():
    renamed = since([BROKEN], [BROKEN | {"name": "get_invoice"}])
    assert places(renamed.new + renamed.fixed) == []
    other = tool("list_parts")
    assert len(places(since([BROKEN, other], [other]).fixed)) == 1


def test_a_finding_that_became_graver_is_new():
    old, new = ([tool("get_" + "a" * length)] for length in (50, 70))
    assert places(since(old, new).new, "name-too-long") != []


def test_a_waived_finding_is_neither_new_nor_fixed_until_its_waiver_is_withdrawn():
    waived = design(BROKEN, waivers=[{"rule": "array-without-items", "reason": "Not a target."}])
    result = since([BROKEN], waived)
    assert places(result.new + result.fixed) == []
    assert len(places(since(waived, [BROKEN]).new)) == 1
