"""When a name changes, everything that refers to it follows, or a finding says that it has not."""

import json
import re

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.designs import TEXT, fields, tool
from toolstudio.services.review import comments
from toolstudio.services.toolsets import history

INPUT = "/definition/inputSchema/properties"
ADDRESS = fields(zip_code=TEXT | {"description": "A postcode."})
SEND = tool(
    "send_parcel",
    "Sends a parcel from sender.zip_code to receiver.zip_code. Call find_depot first.",
    inputSchema=fields(
        sender=ADDRESS,
        receiver=ADDRESS,
        boxes={
            "type": "array",
            "items": fields(weight_kg={"type": "number"}),
            "default": [{"weight_kg": 1}],
            "examples": [[{"weight_kg": 2}]],
        },
    ),
)
FIND = tool("find_depot", "Finds a depot by town_name.", inputSchema=fields(town_name=TEXT))
ARGUMENTS = {
    "sender": {"zip_code": "1"},
    "receiver": {"zip_code": "2"},
    "boxes": [{"weight_kg": 3}],
}
PARCELS = {
    "instructions": "Start with find_depot, then send_parcel.",
    "goldenPrompts": [
        {
            "text": "Send it",
            "expect": "send_parcel",
            "arguments": ARGUMENTS,
            "first": ["find_depot"],
        },
        {"text": "Where?", "expect": "find_depot", "arguments": {"town_name": "Oz"}},
    ],
    "toolNotes": [
        {
            "tool": "send_parcel",
            "examples": {"Usual": {"arguments": ARGUMENTS}},
            "waivers": [
                {
                    "rule": "parameter-undescribed",
                    "pointer": "/inputSchema/properties/boxes/items/properties/weight_kg",
                    "reason": "Plain.",
                }
            ],
        },
        {
            "tool": "find_depot",
            "textSchema": TEXT | {"description": "A depot to pass to send_parcel."},
            "errors": {"no_town": {"wrong": "No {town_name}.", "next": "Try send_parcel."}},
            "examples": {
                "Found": {"arguments": {"town_name": "Oz"}, "result": "Now call send_parcel."},
                "Lost": {"arguments": {"town_name": "?"}, "outcome": "failing", "error": "no_town"},
            },
        },
    ],
}


@pytest.fixture
def parcels(studio):
    return studio.create(SEND, FIND, **PARCELS)


def findings(studio, toolset, *rules):
    report = studio.client.get(f"/api{toolset}/report").json()
    return [each for each in report["findings"] if each["rule"] in rules]


def update_mentions(studio, toolset):
    return studio.apply_preview(toolset, f"{toolset}/mentions")


def retype(studio, toolset, position, *versions):
    """Sends each version of a definition as the JSON view does."""
    url = studio.editor(toolset, "json", position)
    base = studio.json_base(url)
    for version in versions:
        reply = studio.act(url, "json", text=json.dumps(version), base=base)
        base = reply.raise_for_status().json()["base"]


def rename_by_form(studio, toolset, position, pointer, name):
    return studio.act(studio.editor(toolset, "input", position), "rename", pointer, text=name)


def rename_by_json(studio, toolset, position, pointer, name):
    stored = json.dumps(studio.tools(toolset)[position])
    renamed = stored.replace(f'"{pointer.rpartition("/")[2]}"', f'"{name}"')
    retype(studio, toolset, position, json.loads(renamed))


@pytest.mark.parametrize("rename", [rename_by_form, rename_by_json])
def test_a_nested_field_is_renamed_in_prompts_examples_defaults_and_waivers(
    studio, parcels, rename
):
    rename(studio, parcels, 0, f"{INPUT}/boxes/items/properties/weight_kg", "mass_kg")
    text = json.dumps(studio.design(parcels))
    assert (text.count("weight_kg"), text.count("mass_kg")) == (0, 6)


def test_a_field_is_not_mistaken_for_another_of_the_same_name(studio, parcels):
    rename_by_form(studio, parcels, 0, f"{INPUT}/sender/properties/zip_code", "postcode")
    update_mentions(studio, parcels)
    design = studio.design(parcels)
    assert "from sender.postcode to receiver.zip_code." in design["tools"][0]["description"]
    arguments = design["goldenPrompts"][0]["arguments"]
    assert (arguments["sender"], arguments["receiver"]) == ({"postcode": "1"}, {"zip_code": "2"})


def test_an_old_name_is_flagged_wherever_prose_has_it_until_it_is_updated(studio, parcels):
    retype(studio, parcels, 0, SEND | {"name": "ship_parcel"})
    assert {
        (each["tool"], each["pointer"])
        for each in findings(studio, parcels, "mentions-former-name")
    } == {
        (None, "/instructions"),
        ("find_depot", "/notes/textSchema/description"),
        ("find_depot", "/notes/errors/no_town/next"),
        ("find_depot", "/notes/examples/Found/result"),
    }
    assert "/mentions" in studio.read(studio.editor(parcels, "effects"))
    undo = update_mentions(studio, parcels).json()["undo"]
    assert json.dumps(studio.design(parcels)).count("send_parcel") == 1, "only as a former name"
    assert "/mentions" not in studio.read(studio.editor(parcels, "effects"))
    studio.act(studio.editor(parcels), "undo", steps=[undo])
    assert len(findings(studio, parcels, "mentions-former-name")) == 4


def test_an_undo_that_ones_own_later_change_prevents_blames_nobody_else(studio):
    toolset = studio.create(tool("find_a"), tool("other_b"))
    url = studio.editor(toolset, position=1)
    typed = studio.act(url, "set", "/definition/description", text="Call find_a.")
    retype(studio, toolset, 0, tool("find_z"))
    update_mentions(studio, toolset)
    refused = studio.act(url, "undo", steps=[typed.json()["undo"]])
    assert refused.status_code == 409
    assert refused.json()["message"].startswith("That step was not taken")


def test_a_prompt_follows_a_name_that_is_retyped_through_another_tools_name(studio):
    prompts = [{"text": "a", "expect": "getData2026"}, {"text": "b", "expect": "getData2"}]
    toolset = studio.create(tool("getData2026"), tool("getData2"), goldenPrompts=prompts)
    old, new = "getData2026", "list_trades"
    names = [old[:n] for n in range(len(old), -1, -1)] + [new[: n + 1] for n in range(len(new))]
    retype(studio, toolset, 0, *map(tool, names))
    design = studio.design(toolset)
    assert [each["expect"] for each in design["goldenPrompts"]] == ["list_trades", "getData2"]
    assert "formerNames" not in design["toolNotes"][0]


def test_references_follow_a_field_whose_name_is_erased_and_retyped(studio, parcels):
    names = ["town", "t", "", "c", "city"]
    retype(studio, parcels, 1, *(FIND | {"inputSchema": fields(**{n: TEXT})} for n in names))
    design = studio.design(parcels)
    notes = design["toolNotes"][1]
    assert design["goldenPrompts"][1]["arguments"] == {"city": "Oz"}
    assert notes["examples"]["Found"]["arguments"] == {"city": "Oz"}
    assert notes["errors"]["no_town"]["wrong"] == "No {city}."


def test_a_moved_tool_takes_its_comments_prompts_and_unfinished_json(studio, parcels):
    target, (send, find) = studio.create(tool("find_depot")), studio.ids(parcels)
    studio.send(f"{parcels}/threads", owner=find, pointer=f"{INPUT}/town_name", body="Which?")
    url = studio.editor(parcels, "json", 1)
    studio.act(url, "json", text='{"half', base=studio.json_base(url))
    moved = studio.post(
        f"{parcels}/tools/transfer", how="move", target=target.split("/")[2], tool=[send, find]
    )
    assert "find_depot_2" in studio.read(moved.headers["location"]).partition("<main")[0]
    design = studio.design(target)
    assert design["tools"][1]["description"].endswith("Call find_depot_2 first.")
    assert [(each["expect"], each.get("first")) for each in design["goldenPrompts"]] == [
        ("send_parcel", ["find_depot_2"]),
        ("find_depot_2", None),
    ]
    assert studio.design(parcels)["goldenPrompts"] == []
    [thread] = comments.list_threads(studio.access(target))
    assert (thread.target.tool_name, thread.is_outdated) == ("find_depot_2", False)
    assert "half" in studio.read(studio.editor(target, "json", 2))


def test_restoring_a_tool_gives_its_prompts_their_old_arguments_back(studio, parcels):
    rename_by_form(studio, parcels, 1, f"{INPUT}/town_name", "city_name")
    studio.send(f"{parcels}/history/1/restore", tool=studio.ids(parcels)[1])
    assert studio.design(parcels)["goldenPrompts"] == PARCELS["goldenPrompts"]


@pytest.mark.parametrize("route", ["history/1/restore", "tools/restore"])
def test_a_tool_whose_name_was_taken_comes_back_under_another_and_says_so(studio, route):
    toolset = studio.create(tool("get_order", "The first."))
    [first] = studio.ids(toolset)
    studio.send(f"{toolset}/tools/delete", tool=first)
    studio.send(f"{toolset}/tools")
    studio.act(
        studio.editor(toolset), "name", "/definition/name", text="get_order", base='"new_tool"'
    )
    assert first in studio.read(f"{toolset}/history/compare?old=1&new=2"), "it can be restored"
    reply = studio.send(f"{toolset}/{route}", tool=first)
    assert sorted(each["name"] for each in studio.tools(toolset)) == ["get_order", "get_order_2"]
    assert "get_order_2" in studio.read(reply.headers["location"]).partition("<main")[0]


def test_restoring_everything_drops_unfinished_json(studio, parcels):
    url = studio.editor(parcels, "json")
    studio.describe(parcels, "Changed.")
    studio.act(url, "json", text='{"half', base=studio.json_base(url))
    studio.send(f"{parcels}/history/1/restore")
    assert "data-unparsed" not in studio.read(url)


def test_a_comment_finds_a_field_that_was_renamed_while_it_was_written(studio, parcels):
    query = f"owner={studio.ids(parcels)[1]}&pointer={INPUT}/town_name"
    form = studio.hidden_fields(f"{parcels}/threads?{query}")
    rename_by_form(studio, parcels, 1, f"{INPUT}/town_name", "city_name")
    studio.send(f"{parcels}/threads", **form, body="Which?")
    [thread] = comments.list_threads(studio.access(parcels))
    assert (thread.target.label, thread.is_outdated) == ("city_name", False)


def test_a_comment_begun_on_a_page_that_predates_a_rename_gets_a_warning(studio, parcels):
    dialog = f"{parcels}/threads?owner={studio.ids(parcels)[1]}&pointer={INPUT}/town_name"
    assert "renamed or removed" not in studio.read(dialog)
    rename_by_form(studio, parcels, 1, f"{INPUT}/town_name", "city_name")
    assert "renamed or removed" in studio.read(dialog)


def test_waivers_inside_an_object_hold_when_it_may_be_null(studio):
    schema = fields(place=fields(xq=TEXT))
    toolset = studio.create(tool(inputSchema=schema))
    url = studio.editor(toolset, "input")

    def inside(kind):
        found = studio.client.get(f"/api{toolset}/report").json()[kind]
        return [each for each in found if "/place" in each["pointer"]]

    for each in (before := inside("findings")):
        studio.act(url, "waive", each["pointer"], rule=each["rule"], reason="Fine.")
    for value in (True, False):
        studio.act(url, "nullable", f"{INPUT}/place", value=value).raise_for_status()
        assert (len(inside("waived")), inside("findings")) == (len(before), [])
    assert before


def test_the_waiver_of_a_removed_field_is_flagged_and_can_be_lifted(studio, parcels):
    url = studio.editor(parcels, "input")
    studio.act(url, "remove", f"{INPUT}/boxes")
    flagged = findings(studio, parcels, "waiver-for-missing-field")
    assert [each["pointer"] for each in flagged] == ["/notes/waivers/0"]
    query = "rule=waiver-for-missing-field&pointer=/notes/waivers/0"
    fix = f"{parcels}/fixes/{studio.ids(parcels)[0]}?{query}"
    studio.apply_preview(parcels, fix)
    assert not studio.design(parcels)["toolNotes"][0].get("waivers")


def test_the_convention_renames_a_field_in_prose_too(studio):
    output = fields(
        items={"type": "array", "items": fields(id=TEXT)}, total_count={"type": "integer"}
    )
    search = tool("search_orders", "See `items` and total_count.", outputSchema=output)
    toolset = studio.create(search, responses={}, instructions="Always report total_count.")
    studio.apply_preview(toolset, f"{toolset}/convention")
    design = studio.design(toolset)
    assert design["tools"][0]["description"] == "See `results` and total."
    assert design["instructions"] == "Always report total."


# Every name in the design has an underscore, so any such word that is not declared is dangling.
NAME = re.compile(r"\b[a-z]+_[a-z0-9_]+\b")
SAYS_SO = (
    *("mentions-former-name", "prompt-names-missing", "example-names-missing-field"),
    *(
        "waiver-for-missing-field",
        "example-error-unknown",
        "mentions-missing-tool",
        "mentions-removed-tool",
    ),
    *("next-step-tool-missing", "example-refused"),
)
STEPS = st.tuples(
    st.sampled_from(["tool", "json", "field", "json-field", "error", "move", "restore", "undo"]),
    st.integers(0, 5),
    st.sampled_from(["new_name", "other_name", "find_depot", "zip_code", "town_name"]),
)


def declared_names(design):
    text = json.dumps(design["tools"])
    fields_ = re.findall(r'"(\w+)": \{', text)
    codes = [code for notes in design["toolNotes"] for code in notes.get("errors", ())]
    return {*fields_, *codes, *(each["name"] for each in design["tools"])}


def field_pointers(schema, pointer="/definition/inputSchema"):
    for name, field in schema.get("properties", {}).items():
        if "_" in name:
            yield f"{pointer}/properties/{name}"
        yield from field_pointers(field, f"{pointer}/properties/{name}")
    if "items" in schema:
        yield from field_pointers(schema["items"], f"{pointer}/items")


def take_step(studio, toolset, other, step, undos):
    kind, number, name = step
    design = studio.design(toolset)
    if not design["tools"]:
        return
    position = number % len(design["tools"])
    stored, notes = design["tools"][position], design["toolNotes"][position]
    url, places, reply = (
        studio.editor(toolset, position=position),
        list(field_pointers(stored["inputSchema"])),
        None,
    )
    match kind:
        case "tool":
            reply = studio.act(
                url, "name", "/definition/name", text=name, base=json.dumps(stored["name"])
            )
        case "json":
            retype(studio, toolset, position, stored | {"name": ""}, stored | {"name": name})
        case "field":
            reply = rename_by_form(studio, toolset, position, places[number % len(places)], name)
        case "json-field" if f'"{name}"' not in json.dumps(stored):
            rename_by_json(studio, toolset, position, places[number % len(places)], name)
        case "error" if "errors" in notes:
            reply = studio.act(
                url, "rename", f"/notes/errors/{next(iter(notes['errors']))}", text=name
            )
        case "move":
            studio.post(
                f"{toolset}/tools/transfer",
                how="move",
                target=other.split("/")[2],
                tool=notes["id"],
            )
        case "restore":
            history.restore(studio.access(toolset), 1, notes["id"] if number % 3 else None)
        case "undo" if undos:
            studio.act(url, "undo", steps=[undos.pop()])
    if reply and reply.status_code == 200 and reply.json()["undo"]:
        undos.append(reply.json()["undo"])


@settings(max_examples=40)
@given(st.lists(STEPS, min_size=1, max_size=6))
@example([("move", 0, "new_name")])
@example([("field", 1, "new_name"), ("tool", 1, "other_name"), ("restore", 1, "new_name")])
def test_after_any_steps_nothing_names_what_is_missing_unless_a_finding_says_so(studio, steps):
    toolset, other, undos = studio.create(SEND, FIND, **PARCELS), studio.create(), []
    for step in steps:
        take_step(studio, toolset, other, step, undos)
    for address in (toolset, other):
        design = studio.design(address)
        for notes in design["toolNotes"]:
            notes.pop("formerNames", None)
        design.pop("removedTools", None)
        for prompt in design.get("goldenPrompts", []):
            if prompt["expect"] not in declared_names(design):
                # The finding on its missing tool stands for its arguments too.
                del prompt["arguments"]
        missing = {*NAME.findall(json.dumps(design))} - declared_names(design)
        reported = " ".join(each["message"] for each in findings(studio, address, *SAYS_SO))
        assert {name for name in missing if f"`{name}`" not in reported} == set()
