"""The page of resources and MCP prompts, and the MCP App part of the editor."""

import pytest

from tests.designs import PRIMITIVE_LISTS, tool
from toolstudio.design.fingerprints import fingerprint
from toolstudio.web import urls

FIRST, SECOND = ({"uri": f"desk://{name}", "name": name} for name in ("first", "second"))


def remove(studio, toolset, pointer, seen=None):
    seen = seen or fingerprint(studio.design(toolset), pointer)
    return studio.act(f"{toolset}/resources", "remove", pointer, seen=seen)


@pytest.mark.parametrize("key", PRIMITIVE_LISTS)
def test_new_entries_are_valid_and_undo_takes_them_away(studio, key):
    toolset = studio.create(tool(), name="3 창고")
    page = f"{toolset}/resources"
    steps = [studio.act(page, "add-primitive", kind=key).json()["undo"] for _ in range(2)]
    assert len(studio.design(toolset)[key]) == 2
    assert 'class="remark error"' not in studio.read(page)
    studio.act(page, "undo", steps=steps[::-1]).raise_for_status()
    assert key not in studio.design(toolset)


def test_a_stale_tab_never_changes_the_entry_that_took_its_place(studio):
    toolset = studio.create(tool(), resources=[FIRST | {"title": "Old"}, SECOND])
    page, saw = f"{toolset}/resources", {"/resources/0": FIRST["uri"]}
    cleared = studio.act(page, "set", "/resources/0/title", text="", base='"Old"', variants=saw)
    seen = fingerprint(studio.design(toolset), "/resources/0")
    remove(studio, toolset, "/resources/0").raise_for_status()
    stale = [
        studio.act(page, "set", "/resources/0/description", text="Mine.", variants=saw),
        studio.act(page, "undo", steps=[cleared.json()["undo"]]),
        remove(studio, toolset, "/resources/0", seen),
    ]
    assert [reply.status_code for reply in stale] == [409] * 3
    assert studio.design(toolset)["resources"] == [SECOND]


def test_only_entries_can_be_removed(studio):
    toolset = studio.create(tool(), instructions="Keep this.")
    assert remove(studio, toolset, "/instructions").is_client_error


def test_a_long_list_is_shown_a_page_at_a_time(studio):
    listed = [{"uri": f"desk://{n}", "name": "n"} for n in range(60)]
    page = f"{studio.create(tool(), resources=listed)}/resources"
    assert "desk://55" not in studio.read(page)
    assert "desk://55" in studio.read(f"{page}?at=/resources/55/name")


def test_the_fix_lists_a_missing_page(studio):
    toolset = studio.create(tool())
    editor = studio.editor(toolset)
    studio.act(editor, "set", "/definition/_meta/ui/resourceUri", text="ui://shop/order.html")
    assert "No resource has the address" in studio.read(editor)
    fix = urls.preview_fix(
        toolset.rpartition("/")[2],
        studio.ids(toolset)[0],
        rule="ui-resource-missing",
        pointer="/_meta/ui/resourceUri",
    )
    studio.apply_preview(toolset, fix)
    [page] = studio.design(toolset)["resources"]
    assert (page["uri"], page["mimeType"]) == ("ui://shop/order.html", "text/html;profile=mcp-app")
    assert "No resource has the address" not in studio.read(editor)


def test_older_spellings_follow_the_form(studio):
    meta = {
        "ui": {"resourceUri": "ui://a"},
        "ui/resourceUri": "ui://a",
        "openai/visibility": "public",
    }
    toolset = studio.create(tool(_meta=meta))
    editor, place = studio.editor(toolset), "/definition/_meta/ui"
    studio.act(editor, "set", f"{place}/resourceUri", text="", base='"ui://a"')
    studio.act(editor, "set", f"{place}/visibility", text='["app"]', codec="json")
    assert studio.tools(toolset)[0]["_meta"] == {
        "ui": {"visibility": ["app"]},
        "openai/visibility": "private",
    }


def test_every_page_opens_with_an_app_only_tool_and_no_question_leads_to_it(studio):
    hidden = tool("track", "Tracks a parcel.", _meta={"ui": {"visibility": ["app"]}})
    question = {"text": "Track my parcel", "expect": None}
    toolset = studio.create(hidden, tool(), goldenPrompts=[question], **PRIMITIVE_LISTS)
    for page in ("?sort=input", "/budget", "/listing", "/clients", "/mock", "/review", "/history"):
        studio.read(toolset + page)
    assert "has no score" in studio.read(studio.editor(toolset))
    assert "App-only tools 1 · Resources 1" in studio.read(toolset)
    assert "1 of 1" in studio.read(f"{toolset}/prompts")


def test_a_tool_follows_its_page_to_a_new_address_and_back(studio):
    app = tool(_meta={"ui": {"resourceUri": "ui://a"}})
    waiting = tool("other", _meta={"ui": {"resourceUri": "ui://b"}})
    toolset = studio.create(app, waiting, resources=[FIRST, {"uri": "ui://a", "name": "a"}])
    page = f"{toolset}/resources"
    moved = studio.act(page, "name", "/resources/1/uri", text="ui://b", base='"ui://a"')
    assert studio.tools(toolset)[0]["_meta"] == {"ui": {"resourceUri": "ui://b"}}
    studio.act(page, "undo", steps=[moved.json()["undo"]]).raise_for_status()
    assert studio.tools(toolset) == [app, waiting]
