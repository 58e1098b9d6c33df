"""An edit of a linked argument or error reaches its other copies, however it is made."""

import json

import pytest

from tests.designs import TEXT, fields, tool

OWNER = "/definition/inputSchema/properties/owner"
TOOLS = [tool(n, inputSchema=fields(owner=TEXT | {"description": "Owner."})) for n in "abc"]


@pytest.fixture
def linked(studio):
    toolset = studio.create(*TOOLS)
    studio.bulk_edit(toolset, action="argument", name="owner")
    return toolset


def descriptions(studio, toolset, name="owner"):
    found = (each["inputSchema"]["properties"].get(name, {}) for each in studio.tools(toolset))
    return [each.get("description") for each in found]


def describe(studio, toolset, text, position=0, name="owner"):
    base = json.dumps(descriptions(studio, toolset, name)[position])
    url, place = studio.editor(toolset, "input", position), OWNER.replace("owner", name)
    return studio.act(url, "set", f"{place}/description", text=text, base=base).raise_for_status()


def undo(studio, toolset, reply):
    url = studio.editor(toolset, "input")
    studio.act(url, "undo", steps=[reply.json()["undo"]]).raise_for_status()


def test_an_edit_reaches_the_others_and_one_undo_takes_it_back(studio, linked):
    before = studio.design(linked)
    assert "Linked with 2 other copies." in studio.read(studio.editor(linked, "input"))
    reply = describe(studio, linked, "Org.")
    assert descriptions(studio, linked) == ["Org."] * 3
    assert "b, c" in reply.json()["notice"]
    undo(studio, linked, reply)
    assert studio.design(linked) == before


def test_a_rename_reaches_the_others_and_the_link_follows_it_both_ways(studio, linked):
    before = studio.design(linked)
    renamed = studio.act(studio.editor(linked, "input"), "rename", OWNER, text="org")
    described = describe(studio, linked, "Org.", 1, "org")
    assert descriptions(studio, linked, "org") == ["Org."] * 3
    undo(studio, linked, described)
    undo(studio, linked, renamed)
    assert studio.design(linked) == before


def test_an_unlinked_copy_neither_gives_nor_takes(studio, linked):
    studio.act(studio.editor(linked, "input"), "unlink", OWNER).raise_for_status()
    describe(studio, linked, "Theirs.", 1)
    describe(studio, linked, "Mine.")
    assert descriptions(studio, linked) == ["Mine.", "Theirs.", "Theirs."]


def test_removing_or_retyping_one_copy_leaves_the_others(studio, linked):
    url = studio.editor(linked, "input")
    for action, members in [("remove", {}), ("kind", {"value": "integer"})]:
        reply = studio.act(url, action, OWNER, **members)
        assert studio.tools(linked)[1:] == TOOLS[1:]
        undo(studio, linked, reply)
    describe(studio, linked, "Still linked.")
    assert descriptions(studio, linked) == ["Still linked."] * 3


def test_a_copied_tool_is_linked_and_the_api_reaches_it(studio, linked):
    studio.post(f"{linked}/tools/{studio.ids(linked)[0]}/duplicate")
    edited = tool("a", inputSchema=fields(owner=TEXT | {"description": "Org."}))
    studio.client.put(f"/api{linked}/tools/a", json=edited, headers={"If-Match": "*"})
    assert descriptions(studio, linked) == ["Org."] * 4


def test_links_survive_a_merge_whose_strays_are_neither_spread_nor_overwritten(studio, linked):
    changed = tool("c", inputSchema=fields(owner=TEXT | {"description": "Imported."}))
    arriving = {"tools": [*TOOLS[:2], changed, TOOLS[0] | {"name": "d"}]}
    studio.client.post(f"/api{linked}/imports", json=arriving).raise_for_status()
    describe(studio, linked, "Org.")
    assert descriptions(studio, linked) == ["Org.", "Org.", "Imported.", "Owner."]
    work = studio.read(f"{linked}/work")
    assert "is linked, but differs" in work
    assert "is linked in other tools" in work


def test_a_shared_error_is_edited_in_any_of_its_tools(studio):
    toolset = studio.create(*TOOLS)
    texts = {"texts.wrong": "Busy.", "texts.retryable": "true"}
    studio.bulk_edit(toolset, action="error", name="busy", uses=studio.ids(toolset)[:2], **texts)
    url = studio.editor(toolset, "errors")
    studio.act(url, "set", "/notes/errors/busy/next", text="Wait.")
    studio.act(url, "rename", "/notes/errors/busy", text="slow_down")
    shared = {"slow_down": {"wrong": "Busy.", "retryable": True, "next": "Wait."}}
    notes = studio.design(toolset)["toolNotes"]
    assert [each.get("errors") for each in notes] == [shared, shared, None]


def test_the_form_may_have_a_tick_for_each_of_the_most_tools(studio, linked):
    ticks = studio.ids(linked) * 700
    studio.bulk_edit(linked, action="argument", name="owner", uses=ticks, rename="org")
    assert descriptions(studio, linked, "org") == ["Owner."] * 3
