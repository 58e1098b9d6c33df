"""Writing an argument or an error once for many tools, and noticing stray copies."""

import pytest

from tests.designs import TEXT, after, bulk_result, design, fields, tool
from toolstudio.analysis.rubric.report import report_on
from toolstudio.analysis.work_list import open_findings
from toolstudio.design.toolset import Design
from toolstudio.errors import StudioError
from toolstudio.formats import design_file
from toolstudio.formats.detect import read_text

LINK_RULES = ["linked-copy-differs", "copy-not-linked"]
BUSY = {
    "wrong": "The hourly quota is used up.",
    "right": "It allows 5,000 an hour.",
    "next": "Wait a minute, then try again.",
    "kind": "upstream",
}


def taking(name, /, **arguments):
    return tool(name, inputSchema=fields(**arguments))


def owned(name, description="Owner."):
    return taking(name, owner=TEXT | {"description": description})


def argument(made, name="owner"):
    return [each.definition["inputSchema"]["properties"].get(name) for each in made.tools]


def strays(made):
    found = open_findings(report_on(made))
    return [(at, it.rule.id) for at, it in found if it.rule.id in LINK_RULES]


def test_one_wording_reaches_every_spelling_and_depth_and_leaves_types_and_defaults():
    number, null = {"type": "integer"}, {"type": "null"}
    wrapped = fields(params={"$ref": "#/$defs/P"}) | {
        "$defs": {"P": fields(["per_page"], per_page={"anyOf": [number, null], "default": None})}
    }
    original = design(
        tool("a", "Set perPage first.", inputSchema=fields(perPage=number | {"minimum": 1})),
        tool("b", inputSchema=wrapped),
        taking("c", per_page=TEXT),
        goldenPrompts=[{"text": "Five?", "expect": "a", "arguments": {"perPage": 5}}],
    )
    texts = {"description": "Rows.", "examples": "5\n10", "maximum": "50"}
    made = after(original, "argument", name="PER-PAGE", texts=texts, rename="size")
    outer, bounds = {"description": "Rows.", "examples": [5, 10]}, {"minimum": 1, "maximum": 50}
    assert argument(made, "size")[0] == number | outer | bounds
    assert made.tools[1].definition["inputSchema"]["$defs"]["P"] == fields(
        ["size"], size={"anyOf": [number | bounds, null], "default": None} | outer
    )
    assert made.tools[2] == original.tools[2]
    assert made.tools[0].description == "Set size first."
    assert made.settings.prompts[0].arguments == {"size": 5}
    assert [[*each.notes.links] for each in made.tools] == [
        ["/inputSchema/properties/size"],
        ["/inputSchema/$defs/P/properties/size"],
        [],
    ]
    assert strays(made) == []


def test_a_rename_never_takes_a_name_in_use_and_a_lost_bound_is_told():
    original = design(taking("a", owner=TEXT, org=TEXT), taking("b", owner=TEXT | {"format": "x"}))
    result = bulk_result(original, "argument", name="owner", rename="org")
    assert argument(result.design) == [TEXT, None]
    assert [*map(str, result.cautions)] == [
        "`org` is already in use, so the old name stays. (a)",
        "`format` is removed. (b)",
    ]


def test_a_tool_that_is_left_out_keeps_its_wording_and_is_no_stray():
    original = design(owned("a"), owned("b"), owned("c", "A person."))
    ids = [each.id for each in original.tools]
    made = after(original, "argument", name="owner", uses=ids[:2], texts={"description": "Org."})
    assert [each["description"] for each in argument(made)] == ["Org.", "Org.", "A person."]
    assert strays(made) == []


def test_editing_some_of_a_link_leaves_the_rest_as_a_link_of_their_own():
    linked = after(design(*map(owned, "abcd")), "argument", name="owner")
    ids = [each.id for each in linked.tools]
    made = after(linked, "argument", name="owner", uses=ids[:2], texts={"description": "Org."})
    assert [each["description"] for each in argument(made)] == ["Org."] * 2 + ["Owner."] * 2
    assert made.tools[2:] == linked.tools[2:]
    assert strays(made) == []
    assert after(linked, "argument", name="owner") == linked


def test_strays_are_noticed_in_a_design_file_and_fixed():
    linked = after(design(*map(owned, "abc")), "argument", name="owner")
    linked = read_text(design_file.write(linked)).design
    argument(linked)[0]["description"] = "Edited by hand."
    made = Design(linked.settings, [*linked.tools, *design(owned("d", "New.")).tools])
    assert strays(made) == [(0, "linked-copy-differs"), (3, "copy-not-linked")]
    mended = after(made, "fix", rules=LINK_RULES)
    assert {each["description"] for each in argument(mended)} == {"Owner."}
    assert strays(mended) == []


def test_another_bulk_edit_of_one_linked_copy_reaches_the_others():
    limit = {"type": "integer", "default": None}
    tools = [taking(name, **{"a b": limit}) for name in "xy"]
    waived = {"tool": "y", "waivers": [{"rule": "field-name-characters", "reason": "Meant."}]}
    linked = after(design(*tools, toolNotes=[waived]), "argument", name="a b")
    assert argument(after(linked, "fix", rules=["field-name-characters"]), "a_b") == [limit] * 2


@pytest.mark.parametrize(
    "members",
    [
        {"name": "nobody"},
        {"uses": []},
        {"uses": ["gone/definition/inputSchema/properties/owner"]},
        {"texts": {"maxLength": "long"}},
        {"texts": {"type": "number"}},
    ],
)
def test_bad_input_is_refused(members):
    with pytest.raises(StudioError):
        after(design(*map(owned, "ab")), "argument", **{"name": "owner"} | members)


def test_an_error_is_added_where_it_lacks_and_a_missing_argument_is_told():
    notes = {"tool": "a", "errors": {"notFound": {"wrong": "Gone."}}}
    notes |= {"examples": {"Bad": {"outcome": "failing", "error": "notFound"}}}
    original = design(owned("a"), tool("b"), tool("c"), toolNotes=[notes])
    members = {"name": "not_found", "rename": "not_found", "texts": {"wrong": "No {owner}."}}
    result = bulk_result(original, "error", uses=[it.id for it in original.tools[:2]], **members)
    shared = {"not_found": {"wrong": "No {owner}."}}
    assert [it.notes.stored.get("errors") for it in result.design.tools] == [shared, shared, None]
    assert result.design.tools[0].notes.examples[0].error == "not_found"
    assert [*map(str, result.cautions)] == [
        "The error quotes `owner`, which is no argument here. (b)"
    ]


def test_a_shared_error_scores_as_a_copy_would_and_a_general_one_costs_nothing():
    about = "Lists the issues of a repository."
    schema = fields(["repo_id"], repo_id=TEXT)
    original = design(*(tool(n, about, inputSchema=schema) for n in ("list_issues", "list_bugs")))
    ids = [each.id for each in original.tools]

    def score(texts, linked=True):
        made = after(original, "error", name="busy", uses=ids, texts=texts, linked=linked)
        return report_on(made).score

    tied = BUSY | {"wrong": "No repository has the id {repo_id}."}
    assert score(BUSY) == pytest.approx(report_on(original).score)
    assert score(tied) == score(tied, linked=False) > score(BUSY)
