"""Merging and splitting keep all that refers to a tool true."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.designs import TEXT, after, bulk_result, design, fields, tool
from tests.teamwork import comment, threads
from toolstudio.bulk.following import edited
from toolstudio.bulk.redesign.split import SplitTool
from toolstudio.bulk.redesign.union import SchemaUnion
from toolstudio.design import edits, renames
from toolstudio.design.bindings.edits import pin_argument
from toolstudio.design.bindings.gaps import gaps
from toolstudio.design.links.uses import APART
from toolstudio.design.tool import Tool
from toolstudio.errors import BadInput
from toolstudio.schema.validation import Validator
from toolstudio.web import urls

NUMBER = {"type": "integer"}
ARGUMENTS = "/definition/inputSchema/properties"
SETTERS = [
    tool("set_title", "Renames it.", inputSchema=fields(["id", "title"], id=NUMBER, title=TEXT)),
    tool("set_state", "Closes it.", inputSchema=fields(["id"], id=NUMBER, state=TEXT)),
]


def merging(original, **members):
    ids = [each.id for each in original.tools[:2]]
    values = dict(zip(ids, ["title", "state"], strict=True))
    return {"tools": ids, "name": "set_field", "argument": "field", "values": values} | members


def merged(original, **members):
    return after(original, "merge", **merging(original, **members))


def setters(first=(), second=()):
    notes = [{"tool": "set_title", **dict(first)}, {"tool": "set_state", **dict(second)}]
    return design(*SETTERS, toolNotes=notes)


def bound_setters():
    return setters(*({"binding": {"tool": name}} for name in ("rename", "close")))


def test_a_merge_carries_questions_examples_errors_waivers_and_prose():
    failing = {"It fails": {"arguments": {"id": 1}, "outcome": "failing", "error": "gone"}}
    waiver = {"rule": "example-missing", "pointer": "/inputSchema/properties/state", "reason": "x"}
    original = design(
        *SETTERS,
        tool("get_issue", "Call set_state to close it."),
        instructions="set_title을 쓰세요.",
        goldenPrompts=[
            {"text": "Close 3", "expect": "set_state", "arguments": {"id": 3}},
            {"text": "Show it", "expect": "get_issue", "first": ["set_title", "set_state"]},
        ],
        toolNotes=[
            {"tool": "set_title", "errors": {"gone": {"wrong": "A."}}, "examples": failing},
            {"tool": "set_state", "errors": {"gone": {"wrong": "B."}}, "examples": failing}
            | {"waivers": [waiver], "callers": "Staff"},
        ],
    )
    new = merged(original)
    one, other = new.tools
    assert (other.description, new.settings.instructions) == (
        "Call set_field to close it.",
        "set_field을 쓰세요.",
    )
    assert [(it.expect, it.arguments, it.first) for it in new.settings.prompts] == [
        ("set_field", {"field": "state", "id": 3}, ()),
        ("get_issue", None, ("set_field",)),
    ]
    errors = {it.arguments["field"]: one.notes.errors[it.error].wrong for it in one.notes.examples}
    assert errors == {"title": "A.", "state": "B."}
    assert (one.notes.stored["waivers"], one.notes.callers) == ([waiver], "Staff")
    schema = one.definition["inputSchema"]
    assert schema["required"] == ["field", "id"]
    assert schema["properties"]["title"]["description"].endswith("title, and then required.")


def test_a_merged_tool_never_claims_to_be_safer_than_a_part():
    hints = [{"readOnlyHint": True, "destructiveHint": False}, {"readOnlyHint": False}]
    original = design(*(it | {"annotations": own} for it, own in zip(SETTERS, hints, strict=True)))
    assert merged(original).tools[0].definition["annotations"] == {"readOnlyHint": False}


@pytest.mark.parametrize(
    ("original", "members", "said"),
    [
        (setters(), {"argument": "id"}, "has an argument `id` already"),
        (setters(), {"values": {}}, "a value of its own"),
        (setters(), {"tools": []}, "at least two"),
        (design(*SETTERS, tool("set_field")), {}, "already in use"),
        (setters({"binding": {"tool": "rename"}}), {}, "must all call"),
        (setters({"textSchema": fields(a=TEXT)}), {}, "result of `set_state` first"),
    ],
)
def test_a_merge_that_cannot_work_is_refused(original, members, said):
    with pytest.raises(BadInput, match=said):
        merged(original, **members)


LEAVES = st.sampled_from([TEXT, NUMBER, NUMBER | {"maximum": 1}, {"enum": ["a"]}, {"enum": [2]}])
KEYS, REF = st.sampled_from("ab"), st.just({"$ref": "#/$defs/T"})


def objects(inner):
    closed = {"additionalProperties": False}
    return st.builds(
        lambda own, needs: fields([*own][:needs], **own) | closed,
        st.dictionaries(KEYS, inner),
        st.integers(0, 2),
    )


ROOTS = st.builds(
    lambda root, named: root | {"$defs": {"T": named}},
    objects(LEAVES | REF | objects(LEAVES)),
    LEAVES | objects(LEAVES),
)
SCALARS = ["a", "x", 1, 2]
INNER = [*SCALARS, {}, *({key: each} for key in "ab" for each in SCALARS)]
VALUES = [{}, *({key: each} for key in "ab" for each in INNER), {"a": 1, "b": "a"}]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(ROOTS, min_size=2, max_size=3))
def test_a_union_accepts_all_that_any_of_its_schemas_did(roots):
    union, validators = Validator(SchemaUnion(roots).schema), list(map(Validator, roots))
    for value in VALUES:
        assert not union.problems(value) or all(each.problems(value) for each in validators)


def test_a_merged_binding_follows_renames_and_pins():
    new = merged(bound_setters())
    for old, name in (("field", "what"), ("title", "heading")):
        edit = renames.rename(new.tools[0].document, f"{ARGUMENTS}/{old}", name)
        new = edited(None, new, {new.tools[0].id: edit}).design
    document = new.tools[0].document
    one = Tool.from_document(edits.apply(document, pin_argument(document, "state"))[0])
    rename, close = one.notes.draft_binding.targets
    assert (rename.switch, rename.requires, close.omits) == ("what", ["heading"], ["heading"])
    assert rename.names["/properties/heading"] == "title"
    assert (rename.pinned, [pin.name for pin in close.pinned]) == ([], ["state"])


def test_a_value_without_a_target_is_a_gap():
    [one] = merged(bound_setters()).tools
    assert not list(gaps(one))
    one.definition["inputSchema"]["properties"]["field"]["enum"].append("body")
    assert [str(gap) for _, gap in gaps(one)] == ["The value `body` needs exactly one target."]


def test_splitting_a_merged_tool_gives_the_old_tools_back():
    new = merged(original := bound_setters(), description="Sets it.")
    edit = SplitTool.suggested(new, new.tools[0], "field", by_effect=False)
    names = {"title": "set_title", "state": "set_state"}
    again = after(new, **edit.model_dump() | {"names": names})
    assert [it.document for it in again.tools] == [it.document for it in original.tools]


ACTION = {
    "enum": ["list", "get", "create", "delete"],
    "description": "- list: Lists notes.\n- get: Shows one.\n- create: Adds one.\n- delete: Ends.",
}
NOTES = tool(
    "manage_note",
    "Manages notes.",
    inputSchema=fields(["action"], action=ACTION, text=TEXT | {"description": "Only for create."}),
)


def split(original, by_effect=False):
    edit = SplitTool.suggested(original, original.tools[0], "action", by_effect)
    return bulk_result(original, **edit.model_dump())


def test_a_split_gives_each_job_its_own_arguments_hints_questions_and_examples():
    original = design(
        NOTES,
        instructions="To add one, call manage_note with create.",
        goldenPrompts=[
            {
                "text": "New",
                "expect": "manage_note",
                "arguments": {"action": "create", "text": "a"},
            },
            {"text": "Delete my note", "expect": "manage_note"},
        ],
        toolNotes=[
            {
                "tool": "manage_note",
                "binding": {"tool": "notes"},
                "examples": {"Add": {"arguments": {"action": "create", "text": "a"}}},
            }
        ],
    )
    result = split(original)
    listing, _, create, delete = result.design.tools
    assert (create.name, create.description) == ("create_note", "Adds one.")
    assert [list(it.definition["inputSchema"]["properties"]) for it in (listing, create)] == [
        [],
        ["text"],
    ]
    assert listing.definition["annotations"]["readOnlyHint"]
    assert delete.definition["annotations"]["destructiveHint"]
    assert create.notes.draft_binding.stored["pinned"] == [{"name": "action", "value": "create"}]
    assert [[it.arguments for it in each.notes.examples] for each in (listing, create)] == [
        [],
        [{"text": "a"}],
    ]
    assert [(it.expect, it.arguments) for it in result.design.settings.prompts] == [
        ("create_note", {"text": "a"}),
        ("delete_note", None),
    ]
    assert any("“Delete my note”" in str(each) for each in result.cautions)
    assert result.design.settings.instructions == "To add one, call create_note with create."


def test_reads_are_split_from_writes():
    reads, writes = split(design(NOTES), by_effect=True).design.tools
    assert (reads.name, writes.name) == ("read_note", "manage_note")
    assert reads.definition["inputSchema"]["properties"]["action"] == {
        "enum": ["list", "get"],
        "description": "- list: Lists notes.\n- get: Shows one.",
    }
    assert [it.definition["annotations"]["readOnlyHint"] for it in (reads, writes)] == [True, False]


def test_comments_follow_a_merge_and_a_split_and_their_undo(studio):
    def place():
        target = threads(studio, toolset)[0].target
        return target.owner, target.pointer

    toolset = studio.create(*SETTERS)
    (first, second), before = studio.ids(toolset), studio.design(toolset)
    comment(studio, toolset, f"{ARGUMENTS}/title")
    values = {f"values.{first}": "title", f"values.{second}": "state"}
    studio.bulk_edit(
        toolset, action="merge", tools=[second, first], name="a", argument="f", **values
    )
    assert place() == (second, f"{ARGUMENTS}/title")
    names = {"names.state": "b", "names.title": "c", "arguments.state": ["", "id", "state"]}
    studio.bulk_edit(toolset, action="split", tool=second, argument="f", **names)
    assert place() == (studio.ids(toolset)[1], f"{ARGUMENTS}/title")
    for number in (3, 2):
        studio.send(f"{toolset}/history/{number}/undo")
    assert (place(), studio.design(toolset)) == ((first, f"{ARGUMENTS}/title"), before)


def test_a_merge_outlives_the_next_import_and_shows_in_the_api_tab(studio):
    toolset = studio.create()
    url = f"/api{toolset}"
    studio.client.post(f"{url}/imports", json={"tools": SETTERS})
    ids = studio.ids(toolset)
    values = {f"values.{each}": value for each, value in zip(ids, "ab", strict=True)}
    studio.bulk_edit(toolset, action="merge", tools=ids, name="set_it", argument="f", **values)
    before = studio.design(toolset)
    assert studio.client.post(f"{url}/imports", json={"tools": SETTERS}).status_code == 200
    assert studio.design(toolset) == before
    controls = studio.controls(urls.editor(toolset.rpartition("/")[2], ids[0], "api"))
    shown = {each["pointer"]: each["text"] for each in controls}
    assert shown["/notes/binding/cases/1/tool"] == "set_state"


def test_the_next_import_updates_each_part_of_a_split_and_keeps_its_pin(studio):
    toolset = studio.create()
    studio.client.post(f"/api{toolset}/imports", json={"tools": [NOTES]})
    names = {f"names.{value}": f"{value}_note" for value in ACTION["enum"]}
    studio.bulk_edit(
        toolset, action="split", tool=studio.ids(toolset)[0], argument="action", **names
    )
    newer = NOTES | {"inputSchema": fields(["action"], action=ACTION, text=TEXT)}
    assert studio.client.post(f"/api{toolset}/imports", json={"tools": [newer]}).status_code == 200
    assert [(it["name"], it["inputSchema"]["properties"]) for it in studio.tools(toolset)] == [
        (name, {"text": TEXT}) for name in names.values()
    ]


def test_a_linked_argument_stays_linked_unless_the_merge_rewords_it():
    at = "/inputSchema/properties"
    [one] = merged(setters(second={"links": {f"{at}/id": "a", f"{at}/state": "b"}})).tools
    assert one.notes.links == {f"{at}/id": "a", f"{at}/state": APART}


def test_no_profile_gains_a_job_by_a_merge_or_a_split():
    def members(result):
        return {it.name: (it.tools, [*it.pinned]) for it in result.design.settings.profiles}

    pinned = {"state": {"value": "open"}}
    profiles = {
        "both": {"tools": ["set_title", "set_state"], "pinned": pinned},
        "one": {"tools": ["set_title"]},
    }
    original = design(*SETTERS, profiles=profiles)
    result = bulk_result(original, "merge", **merging(original, name="set_title"))
    assert members(result) == {"both": (["set_title"], ["state"]), "one": ([], [])}
    assert any(str(each).endswith("allowed. (one)") for each in result.cautions)
    reader = {"tools": ["manage_note"], "pinned": {"action": {"value": "list"}}}
    result = split(design(NOTES, profiles={"reader": reader, "old": {"tools": ["delete_note"]}}))
    assert members(result) == {"reader": (["list_note"], []), "old": ([], [])}
