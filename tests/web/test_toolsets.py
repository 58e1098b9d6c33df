import html
import io
import re
import zipfile

import pytest

from tests.designs import tool
from toolstudio.services.toolsets.examples import EXAMPLES


def names(studio, toolset):
    return [tool["name"] for tool in studio.tools(toolset)]


def listed(page):
    return re.findall(r'<tr data-name="(.*?)"', page.text)


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize("key", EXAMPLES)
def test_an_example_opens_in_the_readers_language(studio, key, language):
    page = studio.client.post(f"/examples/{key}", headers={"Accept-Language": f"{language}-XX,fr"})
    description = studio.tools(page.url.path)[0]["description"]
    assert description.isascii() == (language == "en")


def test_invalid_json_keeps_the_pasted_text_and_stores_nothing(studio):
    text = '{"tools": [\n  </textarea> ]}'
    page = studio.client.post("/import", data={"text": text})
    assert page.status_code == 422
    assert "line 2, column 3" in page.text
    assert (
        html.unescape(re.search(r"<textarea[^>]*>\n(.*?)</textarea>", page.text, re.S)[1]) == text
    )
    assert "/toolsets/" not in studio.client.get("/").text


def test_an_uploaded_file_names_the_toolset_and_says_what_was_mended(studio):
    content = '[{"name": "a", "input_schema": {"type": "object"}}]'.encode("utf-16")
    page = studio.client.post("/import", files={"file": ("주문.json", content)})
    assert 'value="주문"' in page.text
    assert "became" in page.text
    assert studio.client.get("/api/toolsets").json() == []


def test_search_finds_toolsets_by_their_name_or_a_tools(studio):
    orders, parts = (
        studio.create(tool(), name="주문 100%"),
        studio.create(tool("list_Parts"), name="b"),
    )
    for query, found, other in [
        ("주문", orders, parts),
        ("%", orders, parts),
        ("PARTS", parts, orders),
    ]:
        page = studio.client.get("/", params={"q": query}).text
        assert found in page
        assert other not in page


def test_a_duplicate_is_whole_and_apart_from_its_original(studio):
    original = studio.create(tool(), name="Orders", instructions="Be brief.")
    copy = studio.client.post(f"{original}/duplicate").url.path
    assert studio.design(copy) == studio.design(original) | {"name": "Orders (copy)"}
    studio.act(studio.editor(copy), "set", "/definition/title", text="Changed")
    assert studio.tools(original) == [tool()]


def test_a_deleted_toolset_can_be_restored_until_it_is_erased(studio):
    toolset = studio.create(tool())
    assert studio.client.post(f"{toolset}/erase").status_code == 422
    studio.client.post(f"{toolset}/delete")
    assert studio.client.get(toolset).status_code == 404
    studio.client.post(f"{toolset}/restore")
    assert studio.tools(toolset) == [tool()]
    studio.client.post(f"{toolset}/delete")
    studio.client.post(f"{toolset}/erase")
    assert studio.client.post(f"{toolset}/restore").status_code == 404


def test_the_overview_starts_with_the_worst_and_sorts_by_any_column(studio):
    toolset = studio.create(tool("get_order", "Shows a purchase's items and price."), tool("x"))
    assert listed(studio.client.get(toolset)) == ["x", "get_order"]
    assert listed(studio.client.get(f"{toolset}?sort=tokens")) == ["get_order", "x"]
    assert listed(studio.client.get(f"{toolset}?sort=description&reverse=1")) == ["get_order", "x"]


def test_tools_are_added_duplicated_reordered_deleted_and_restored(studio):
    toolset = studio.create(tool("a"), tool("b"))
    a, b = studio.ids(toolset)
    studio.client.post(f"{toolset}/tools")
    studio.client.post(f"{toolset}/tools/{a}/duplicate")
    assert names(studio, toolset) == ["a", "a_2", "b", "new_tool"]
    studio.client.post(f"{toolset}/tools/{b}/position", data={"position": 0})
    studio.client.post(f"{toolset}/tools/delete", data={"tool": [a]})
    assert names(studio, toolset) == ["b", "a_2", "new_tool"]
    studio.client.post(f"{toolset}/tools/restore", data={"tool": [a]})
    assert names(studio, toolset) == ["b", "a", "a_2", "new_tool"]


@pytest.mark.parametrize(("how", "left"), [("copy", ["a", "b", "c"]), ("move", ["b"])])
def test_selected_tools_go_to_another_toolset_with_their_notes(studio, how, left):
    source = studio.create(tool("a"), tool("b"), tool("c"), toolNotes=[{"tool": "c", "memo": 1}])
    target = studio.create(tool("a"))
    form = {"tool": studio.ids(source)[::2], "target": target.split("/")[-1], "how": how}
    studio.client.post(f"{source}/tools/transfer", data=form)
    assert (names(studio, source), names(studio, target)) == (left, ["a", "a_2", "c"])
    assert studio.design(target)["toolNotes"][2]["memo"] == 1


def test_a_move_into_a_full_toolset_moves_nothing(studio):
    source, full = studio.create(tool("a")), studio.create(*[{}] * 2000)
    form = {"tool": studio.ids(source), "target": full.split("/")[-1], "how": "move"}
    assert studio.client.post(f"{source}/tools/transfer", data=form).status_code == 413
    assert names(studio, source) == ["a"]


def test_a_selection_is_exported_with_only_its_own_prompts(studio):
    prompts = [{"text": "x", "expect": expect} for expect in ("a", "b", None)]
    toolset = studio.create(tool("a"), tool("b"), goldenPrompts=prompts)
    part = studio.client.get(
        f"{toolset}/export/design/download?tool={studio.ids(toolset)[1]}"
    ).json()
    assert (part["tools"], part["goldenPrompts"]) == ([tool("b")], prompts[1:])


def test_an_invalid_draft_exports_only_as_a_design_file(studio):
    toolset = studio.create({"name": "bare"})
    assert (
        "<code>inputSchema</code> is missing" in studio.client.get(f"{toolset}/export/python").text
    )
    assert studio.client.get(f"{toolset}/export/mcp/download").status_code == 422
    assert studio.tools(toolset) == [{"name": "bare"}]


def test_the_update_archive_holds_none_of_the_users_files(studio):
    reply = studio.client.get(
        f"{studio.create(tool(), name='주문')}/export/python/download?update=1"
    )
    paths = zipfile.ZipFile(io.BytesIO(reply.content)).namelist()
    assert {path.split("/")[1] for path in paths} == {"server.py", "generated", "tests"}
