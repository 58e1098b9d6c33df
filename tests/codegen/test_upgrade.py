"""A project that version 0.1.0 generated, and that its owner filled in, after a new export."""

import json
import shutil
from io import BytesIO
from zipfile import ZipFile

import pytest

from tests.codegen.projects import run_check
from tests.codegen.test_project import session, stdio
from tests.designs import DATA
from toolstudio.codegen.python.project import project_files
from toolstudio.services.files import write_project
from toolstudio.services.jobs import conversion
from toolstudio.services.toolsets.examples import example

# These use everything that the README and the docstrings of that version offer.
WRITTEN_BY_ITS_OWNER = {
    "handlers/search_parts.py": """
from generated.errors.search_parts import StockCountError
from generated.replies import Rows, ToolError
from generated.types.search_parts import Arguments, Result


async def handle(arguments: Arguments) -> Result | Rows:
    if arguments["query"] == "locked":
        raise StockCountError
    if arguments["query"] == "too vague":
        raise ToolError("That matches everything.", next_step="Add a word.")
    row = {"part_number": "BR-6204", "name": "Bearing", "maker": "Example", "quantity": 1}
    return Rows([row], total=7, source="The shop") if "bearing" in arguments["query"] else Rows([])
""",
    "authorisation.py": """
from generated.runtime import Call


async def is_allowed(call: Call) -> bool:
    is_open = not call.tool.is_restricted and not call.tool.notes.get("callers")
    return is_open and not call.headers.get("x-guest") and call.arguments.get("query") != "secret"
""",
}


def export_from_the_command_line(folder):
    return write_project(project_files(example("parts", "en")), folder)


def unpack_the_update_archive(folder):
    """As the manual says: `generated` is deleted first, since unpacking removes no old file."""
    shutil.rmtree(folder / "generated")
    archive = ZipFile(
        BytesIO(conversion.download(example("parts", "en"), "python", "en", True).content)
    )
    archive.extractall(folder.parent / "update")
    [unpacked] = (folder.parent / "update").iterdir()
    shutil.rmtree(unpacked / "blank")
    shutil.copytree(unpacked, folder, dirs_exist_ok=True)


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "project"
    ZipFile(DATA / "stored" / "project-0.1.0.zip").extractall(folder)
    for path, text in WRITTEN_BY_ITS_OWNER.items():
        (folder / path).write_text(text)
    return folder


def test_a_released_project_still_serves_and_passes_its_checks(project):
    [notice] = export_from_the_command_line(project)
    assert "Require `mcp>=" in str(notice)
    queries = ("bearing", "locked", "too vague", "secret")
    _, results = session(stdio(project), [("search_parts", {"query": each}) for each in queries])
    found, *errors = (json.loads(result.content[0].text) for result in results)
    assert (found["total"], found["has_more"]) == (7, True)
    assert [error["error"] for error in errors] == ["stock_count", "failed", "not_permitted"]
    assert " passed" in run_check(project, "pytest")
    run_check(project, "mypy")


def test_the_update_archive_leaves_the_same_files_as_the_command(project, tmp_path):
    def contents(folder):
        files = (path for path in folder.rglob("*") if path.is_file())
        return {path.relative_to(folder): path.read_bytes() for path in files}

    copy = shutil.copytree(project, tmp_path / "copy")
    export_from_the_command_line(project)
    unpack_the_update_archive(copy)
    assert contents(copy) == contents(project)
