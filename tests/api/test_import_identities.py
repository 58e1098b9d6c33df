"""Through renames, pins and copies, each tool and field still stands for the right one."""

import json

import pytest

from tests.designs import TEXT, fields, tool
from tests.importing import CANCEL, FIND, NUMBER, Toolset

FLAG = {"type": "boolean"}
ARGUMENTS = "/definition/inputSchema/properties"


@pytest.fixture
def served(studio):
    return Toolset(studio, {"tools": [FIND, CANCEL]})


def taking(studio, **arguments):
    return Toolset(studio, {"tools": [tool("ship", inputSchema=fields(**arguments))]})


def rename_arguments(made, *steps):
    for old, new in steps:
        made.rename(new, f"inputSchema/properties/{old}")


def change_arguments(made, **arguments):
    made.file["tools"][0]["inputSchema"] = fields(**arguments)


def server_names(made):
    names = made.binding().get("names", {})
    return {name: names.get(f"/properties/{name}", name) for name in made.arguments}


def test_a_change_reaches_the_right_one_of_two_swapped_arguments(studio):
    made = taking(studio, a=TEXT, b=NUMBER)
    rename_arguments(made, "ax", "ba", "xb")
    change_arguments(made, a=TEXT | {"maxLength": 3}, b=NUMBER)
    made.push()
    assert made.arguments == {"b": TEXT | {"maxLength": 3}, "a": NUMBER}
    assert server_names(made) == {"b": "a", "a": "b"}


def test_a_new_argument_does_not_take_a_name_that_the_studio_gave(studio):
    made = taking(studio, q=TEXT)
    rename_arguments(made, ("q", "query"))
    for added in (NUMBER, FLAG):
        change_arguments(made, q=TEXT, query=added)
        made.push()
        assert made.arguments == {"query": TEXT, "query_2": added}
        assert server_names(made) == {"query": "q", "query_2": "query"}


def test_a_removed_argument_stays_out_when_another_has_its_name(studio):
    made = taking(studio, a=TEXT, b=NUMBER)
    made.act("remove", f"{ARGUMENTS}/b")
    rename_arguments(made, "ab")
    change_arguments(made, a=TEXT | {"maxLength": 3}, b=NUMBER)
    made.push()
    assert (made.arguments, server_names(made)) == ({"b": TEXT | {"maxLength": 3}}, {"b": "a"})


def test_a_row_of_renames_that_was_repeated_in_the_code_needs_no_binding(studio):
    made = taking(studio, a=TEXT, b=NUMBER)
    rename_arguments(made, "bc", "ab")
    change_arguments(made, b=TEXT, c=NUMBER)
    made.push()
    assert (made.arguments, made.binding()) == ({"b": TEXT, "c": NUMBER}, {"tool": "ship"})


def test_a_renamed_argument_is_not_bound_to_whatever_takes_its_place(studio):
    made = taking(studio, dry_run=FLAG)
    rename_arguments(made, ("dry_run", "preview"))
    change_arguments(made, force=FLAG)
    [conflict] = made.push(409)["conflicts"]
    made.push(take=conflict["id"])
    assert (conflict["pointer"], server_names(made)) == (f"{ARGUMENTS}/preview", {"force": "force"})


def test_a_pin_follows_its_argument_and_conflicts_once_that_is_retyped_or_gone(studio):
    made = taking(studio, tenant=TEXT | {"default": "a"}, q=TEXT)
    made.act("pin", f"{ARGUMENTS}/tenant")
    change_arguments(made, tenant_id=TEXT, q=TEXT)
    made.push()
    assert list(made.arguments) == ["q"]
    assert made.binding()["pinned"] == [{"name": "tenant_id", "value": "a"}]
    for changed in ({}, {"org": TEXT}, {"tenant_id": NUMBER}):
        change_arguments(made, **changed, q=TEXT)
        [conflict] = made.push(409)["conflicts"]
    made.push(take=conflict["id"])
    assert (made.arguments, made.binding()) == ({"q": TEXT, "tenant_id": NUMBER}, {"tool": "ship"})


def with_model(name, **members):
    return fields(to={"$ref": f"#/$defs/{name}"}) | {"$defs": {name: fields(**members)}}


def test_edits_inside_a_model_stay_when_its_class_is_renamed(studio):
    made = Toolset(studio, {"tools": [tool("ship", inputSchema=with_model("Addr", zip=TEXT))]})
    made.rename("postcode", "inputSchema/$defs/Addr/properties/zip")
    made.file["tools"][0]["inputSchema"] = with_model("Address", zip=TEXT, city=TEXT)
    made.push()
    assert made.tools[0]["inputSchema"] == with_model("Address", postcode=TEXT, city=TEXT)
    assert made.binding()["names"] == {"/$defs/Address/properties/postcode": "zip"}


def test_a_field_that_is_kept_keeps_its_model(studio):
    made = Toolset(studio, {"tools": [tool("ship", inputSchema=with_model("Addr", zip=TEXT))]})
    made.edit(lambda it: it["definition"]["inputSchema"]["properties"]["to"].update(title="To"))
    before = made.tools
    change_arguments(made)
    made.push(prefer="studio")
    assert made.tools == before


def test_the_order_that_the_studio_gave_the_arguments_stays(served):
    served.act("up", f"{ARGUMENTS}/limit")
    served.file["tools"][0]["inputSchema"]["properties"]["since"] = TEXT
    served.push()
    assert list(served.arguments) == ["limit", "q", "since"]


def test_a_new_result_field_reaches_a_text_result_and_is_named_for_a_shaped_one(studio, served):
    served.act("format", "", value="text")
    served.file["tools"][0]["outputSchema"]["properties"]["page"] = NUMBER
    served.push()
    assert list(served.document()["notes"]["textSchema"]["properties"]) == ["total", "note", "page"]
    studio.act(f"{served.url}/responses", "adopt", language="en").raise_for_status()
    served.act("convention", "")
    served.file["tools"][0]["outputSchema"]["properties"]["pages"] = NUMBER
    [notice] = served.push()["notices"]
    assert notice == "`find` keeps its shaped result, without the file's new `/pages`."


@pytest.mark.parametrize("second", ["void", "find"])
def test_tools_that_took_each_others_names_in_the_code_too_stay_themselves(served, second):
    served.rename("spare")
    served.act("name", "/definition/name", 1, text=second, base=json.dumps("cancel"))
    served.rename("cancel")
    served.file["tools"] = [FIND | {"name": "cancel"}, CANCEL | {"name": second}]
    served.push()
    assert served.tools == served.file["tools"]
    assert [served.binding(n)["tool"] for n in (0, 1)] == ["cancel", second]


def test_a_duplicate_follows_the_tool_that_it_calls(studio, served):
    studio.send(f"{served.url}/tools/{studio.ids(served.url)[0]}/duplicate")
    copy = served.tools[1]["name"]
    served.file["tools"][0] |= {"name": "search", "title": "Search"}
    assert served.push()["changed"] == ["search", copy]
    assert (served.tools[1]["title"], served.binding(1)["tool"]) == ("Search", "search")


@pytest.mark.parametrize("meanwhile", [{}, {"title": "Find"}])
def test_a_tool_that_was_restored_gets_changes_again(studio, served, meanwhile):
    first = studio.ids(served.url)[0]
    studio.send(f"{served.url}/tools/delete", tool=first)
    served.file["tools"][0] |= meanwhile
    served.push()
    studio.send(f"{served.url}/tools/restore", tool=first)
    served.file["tools"][0]["description"] = "Changed."
    assert served.push(**{"prefer": "file"} if meanwhile else {})["leftOut"] == []
    assert served.file["tools"][0] in served.tools


def test_a_copy_is_known_by_what_it_calls_and_asks_before_an_argument_comes_back(studio, served):
    served.rename("search")
    served.act("remove", f"{ARGUMENTS}/limit")
    copy = Toolset(studio, served.design)
    copy.file = served.file
    [conflict] = copy.push(409)["conflicts"]
    assert conflict["id"] == f"search{ARGUMENTS}/limit"
    copy.push(404, keep="search/misspelt", prefer="file")
    assert copy.push(keep=conflict["id"])["changed"] == []


def test_another_server_may_have_a_tool_of_the_same_name(served):
    served.file = {"tools": [tool("a", "A."), tool("b", "B."), tool("c", "C.")]}
    served.push()
    served.file = {"tools": [tool("a", "Other."), tool("x", "X."), tool("y", "Y.")]}
    reply = served.push()
    assert (reply["added"], reply["changed"]) == (["a_2", "x", "y"], [])


def test_a_server_with_no_tools_is_not_taken_for_ours(studio):
    pulled = {"toolStudio": 1, "toolStudioPulled": True, "tools": [FIND], "instructions": "Ours."}
    made = Toolset(studio, pulled)
    before, made.file = made.design, pulled | {"tools": [], "instructions": "Other."}
    made.push(delete=True)
    assert made.design == before


def test_an_import_that_was_undone_and_restored_is_remembered(studio, served):
    served.file["tools"][0]["title"] = "Find"
    served.push()
    for number in (1, 2):
        studio.send(f"{served.url}/history/{number}/restore")
    del served.file["tools"][0]["title"]
    served.push()
    assert served.tools[0] == FIND


def test_a_change_to_a_part_of_a_merged_tool_is_reported_once_and_not_given_to_all(studio):
    parts = [tool(name, f"Gets {name}.", inputSchema=fields(id=TEXT)) for name in ("new", "old")]
    made = Toolset(studio, {"tools": parts})
    values = dict(zip(studio.ids(made.url), ("new", "old"), strict=True))
    merge = {"action": "merge", "tools": [*values], "name": "get", "argument": "age"}
    studio.client.post(f"/api{made.url}/edits", json=merge | {"values": values}).raise_for_status()
    before = made.design
    for part in made.file["tools"]:
        part["inputSchema"]["properties"]["since"] = TEXT
    assert made.push()["notices"] == [
        f"`{name}` changed in the file. It is part of `get`, so change that by hand."
        for name in ("new", "old")
    ]
    assert (made.push()["notices"], made.design) == ([], before)
