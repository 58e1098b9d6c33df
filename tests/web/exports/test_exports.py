import html
import io
import zipfile

from tests.designs import design, tool
from toolstudio.codegen.files import DESIGN_FILE
from toolstudio.codegen.python.project import project_files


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
    assert {path.split("/")[1] for path in paths} == {"server.py", "generated", "tests", "blank"}
    assert any(path.endswith("/blank/handlers/get_order.py") for path in paths)


def test_a_projects_design_file_gives_the_steps_of_its_update(studio):
    def notes(name, code):
        return [{"tool": name, "id": "a1", "errors": {code: {"wrong": "No such order."}}}]

    def steps(text):
        return studio.client.post(f"{toolset}/update-steps", files={"file": text})

    earlier = project_files(design(tool("old_name"), toolNotes=notes("old_name", "gone")))
    toolset = studio.create(tool("new_name"), tool("added"), toolNotes=notes("new_name", "lost"))
    page = steps(next(file.text for file in earlier if file.path == DESIGN_FILE)).text
    assert "<code>handlers/old_name.py</code> to <code>handlers/new_name.py</code>" in page
    assert "<code>GoneError</code> with <code>LostError</code>" in page
    assert "<code>blank/handlers/added.py</code>" in page
    assert {steps(text).status_code for text in (b"[]", b"\xff", b"[" * 100_000)} == {422}


def test_the_proxys_set_up_keeps_the_servers_command_as_it_was_typed(studio, toolset):
    form = {"server": "python '/my srv/a.py' $(id)", "file": "/srv/design.json"}
    page = html.unescape(studio.send(f"{toolset}/proxy-setups", **form).text)
    assert (
        "add orders -- toolstudio proxy /srv/design.json -- python '/my srv/a.py' '$(id)'" in page
    )
    assert '"type": "stdio"' in page
