from collections import Counter

import pytest
from hypothesis import given, settings

from tests.designs import TEXT, after, design, fields, findings, tool
from tests.strategies import ANYTHING, TOOLS
from toolstudio.analysis.rubric import fixes
from toolstudio.analysis.rubric.rules import RULES
from toolstudio.clients.registry import CLIENTS, declared_limits
from toolstudio.design.edits import apply
from toolstudio.design.notes import ToolNotes
from toolstudio.design.settings import DEFAULT_CLIENTS
from toolstudio.design.tool import Tool

EVERY_CLIENT = tuple(CLIENTS)
FIXABLE = {rule.id: rule for rule in RULES.values() if rule.fix and not rule.fix.edits_settings}
# These need several tools, and are tested with the bulk edits.
del FIXABLE["linked-copy-differs"], FIXABLE["copy-not-linked"]


def mend_each(definition, clients=DEFAULT_CLIENTS, notes=None):
    """Applies each fix on offer by itself, and returns the rules that had one."""
    original = Tool(definition, ToolNotes(notes or {}))

    def findings_in(document):
        notes = [{"tool": Tool.from_document(document).name} | document["notes"]]
        return findings(document["definition"], clients=clients, toolNotes=notes)

    before, mended = findings_in(original.document), set()
    for finding in before:
        if edit := fixes.edit_for(original, finding):
            left = findings_in(apply(original.document, edit)[0])
            assert place(finding) not in map(place, left)
            assert not errors(left) - errors(before), finding.rule.id
            mended.add(finding.rule.id)
    return mended


def place(finding):
    return finding.rule.id, finding.pointer, str(finding.message)


def errors(found):
    return Counter(finding.rule.id for finding in found if finding.severity == "error")


@pytest.mark.parametrize("rule", FIXABLE.values(), ids=FIXABLE)
def test_a_rules_fix_mends_its_bad_example(rule):
    clients = [limit.client for limit in declared_limits(rule.id)][:1]
    assert rule.id in mend_each(rule.bad["tools"][0], clients, *rule.bad.get("toolNotes", []))


@settings(max_examples=250)
@given(TOOLS | ANYTHING)
def test_a_fix_removes_its_finding_and_adds_no_error(definition):
    mend_each(definition)


def test_no_fix_renames_a_tool_to_a_name_in_use():
    [finding] = [f for f in findings(tool("getOrder")) if f.rule.id == "name-not-snake-case"]
    assert fixes.edit_for(Tool(tool("getOrder")), finding, {"get_order"}) == []


def with_types_written_out(schema):
    original = design(tool(inputSchema=schema))
    return after(original, "fix", rules=["ref-not-followed"]).tools[0].definition["inputSchema"]


def test_shared_and_nested_types_are_all_written_out():
    place, trip = {"$ref": "#/$defs/Place"}, {"$ref": "#/$defs/Trip"}
    types = {"Place": fields(city=TEXT), "Trip": fields(start=place, end=place)}
    whole = fields(start=types["Place"], end=types["Place"])
    assert with_types_written_out(fields(trip=trip) | {"$defs": types}) == fields(trip=whole)


def test_a_type_that_holds_itself_is_left_alone():
    place = {"$ref": "#/$defs/Place"}
    schema = fields(origin=place) | {"$defs": {"Place": fields(within=place)}}
    assert with_types_written_out(schema) == schema


def test_a_korean_name_is_mended_to_an_english_one_and_stays_as_the_title():
    korean = Tool(tool("연차 조회", inputSchema={"properties": {"사번": {"type": "string"}}}))
    found = [it for it in findings(korean.definition) if it.rule.id.endswith("name-characters")]
    mended = apply(korean.document, fixes.edit_for_all(korean, found))[0]["definition"]
    assert (mended["name"], mended["title"]) == ("get_leave", "연차 조회")
    assert mended["inputSchema"]["properties"] == {
        "employee_id": {"type": "string", "title": "사번"}
    }
