import io
import zipfile

from tests.designs import tool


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
