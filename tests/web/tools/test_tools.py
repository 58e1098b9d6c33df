import pytest

from tests.designs import tool


def names(studio, toolset):
    return [tool["name"] for tool in studio.tools(toolset)]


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
