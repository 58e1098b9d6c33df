"""Exporting over a project after a tool or an error code was renamed or removed."""

import pytest

from tests.codegen.test_project import export, session, stdio
from tests.designs import design, tool
from toolstudio.codegen.python.project import project_files
from toolstudio.errors import BadInput
from toolstudio.services.files import write_project

GONE = {"wrong": "No such order."}
HANDLER = """from generated.errors.get_order import UnknownError
from generated.types.get_order import Arguments


def handle(arguments: Arguments):
    raise UnknownError  # 주문
"""


def shop(name="get_order", errors=None, tool_id="a1", more=(), **more_notes):
    notes = [{"tool": name, "id": tool_id, "errors": errors or {"unknown": GONE}} | more_notes]
    return project_files(design(tool(name), *more, toolNotes=notes))


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def refusal(files, folder):
    before = contents(folder)
    with pytest.raises(BadInput, match="Nothing was written") as raised:
        write_project(files, folder)
    assert contents(folder) == before
    return [str(detail) for detail in raised.value.details]


@pytest.fixture
def project(tmp_path):
    write_project(shop(), tmp_path)
    (tmp_path / "handlers/get_order.py").write_text(HANDLER, encoding="utf-8")
    return tmp_path


def test_a_handler_follows_its_tool_and_its_error_code(project):
    notices = write_project(shop("find_order", {"missing": GONE}), project)
    assert list(map(str, notices)) == [
        "Moved `handlers/get_order.py` to `handlers/find_order.py`.",
        "Replaced `UnknownError` with `MissingError` in `handlers/find_order.py`.",
    ]
    assert not (project / "handlers/get_order.py").exists()
    _, [result] = session(stdio(project), [("find_order", {})])
    assert result.content[0].text.startswith("No such order.")


def test_a_moved_handler_keeps_its_encoding_and_its_line_ends(project):
    written = f"# coding: cp949\n{HANDLER}".replace("\n", "\r\n").encode("cp949")
    (project / "handlers/get_order.py").write_bytes(written)
    write_project(shop("find_order"), project)
    moved = (project / "handlers/find_order.py").read_bytes()
    assert moved == written.replace(b"get_order", b"find_order")


@pytest.mark.parametrize(
    ("code", "old", "new"),
    [
        ('is_allowed = lambda call: call.tool.name != "get_order"', '"get_order"', '"find_order"'),
        ("from handlers import get_order", "handlers.get_order", "handlers.find_order"),
        ("from .get_order import handle", "handlers.get_order", "handlers.find_order"),
        (
            "import generated.types.get_order",
            "generated.types.get_order",
            "generated.types.find_order",
        ),
    ],
)
def test_other_code_that_names_the_tool_stops_the_export_until_it_is_changed(
    project, code, old, new
):
    other = project / "handlers/shared.py"
    other.write_text(code)
    assert refusal(shop("find_order"), project) == [
        f"`handlers/shared.py`, line 1: replace `{old}` with `{new}`."
    ]
    other.write_text(code.replace("get_order", "find_order"))
    assert len(write_project(shop("find_order"), project)) == 1


def test_an_error_that_is_gone_is_named_with_its_line_and_force_goes_ahead(project):
    files = shop(errors={"closed": {"wrong": "The shop is closed."}})
    problem = (
        "`handlers/get_order.py`, line 1: the design no longer has "
        "`generated.errors.get_order.UnknownError`."
    )
    assert refusal(files, project) == [problem]
    assert list(map(str, write_project(files, project, force=True))) == [problem]


def test_an_error_that_is_reached_through_its_module_is_found_too(project):
    code = "from generated.errors import get_order as errors\n\nraise errors.UnknownError"
    (project / "handlers/get_order.py").write_text(code)
    [problem] = refusal(shop(errors={"missing": GONE}), project)
    assert "line 3: replace" in problem


def test_a_handler_is_never_moved_onto_another_file_or_left_to_another_tool(project):
    [problem] = refusal(shop("find_order", more=[tool("get_order")]), project)
    assert "Rename `handlers/get_order.py` to `handlers/find_order.py`" in problem
    (project / "handlers/find_order.py").write_text("# mine")
    assert refusal(shop("find_order"), project) == [problem]


def test_a_handler_that_takes_over_from_a_binding_is_named_and_follows_a_rename(project):
    binding = {"server": "https://api.example.com", "method": "GET", "path": "/order"}
    [notice] = write_project(shop(binding=binding), project)
    assert "`handlers/get_order.py` takes over" in str(notice)
    (project / "handlers/get_order.py").write_text("from generated.api import get_order")
    write_project(shop("find_order", binding=binding), project)
    moved = (project / "handlers/find_order.py").read_text()
    assert moved == "from generated.api import find_order as get_order"
    [problem] = refusal(shop("find_order"), project)
    assert "no longer has `generated.api.find_order`" in problem


def test_without_ids_a_written_handler_that_loses_its_tool_stops_the_export(project):
    [problem] = refusal(shop("find_order", tool_id="b2"), project)
    assert problem.startswith("The design no longer has `get_order`. If it was renamed")


def test_a_blank_handler_that_loses_its_tool_stops_nothing(tmp_path):
    export(tmp_path, tool("old_name"))
    [notice] = export(tmp_path, tool("new_name"))
    assert "old_name.py` was kept" in str(notice)


def test_environments_are_not_searched_and_unreadable_code_is_named(project):
    (project / "env").mkdir()
    for path in ("env/pyvenv.cfg", "env/library.py", "broken.py"):
        (project / path).write_text("def (")
    [problem] = refusal(shop("find_order"), project)
    assert problem.startswith("`broken.py` could not be read")
