import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from hypothesis import given, settings
from hypothesis import strategies as st
from sqlmodel import SQLModel

from app.rubric.report import report_on
from app.services import editing, toolsets
from app.services.analysis import open_toolset
from app.spec.edits import Put
from app.spec.errors import BadInput
from app.store.database import Database
from tests.designs import design, tool
from tests.strategies import TOOLS


@pytest.fixture
def database(tmp_path):
    with closing(Database(tmp_path / "new folder" / "studio 100%?.db")) as opened:
        yield opened


def test_the_migrations_build_what_the_models_describe(database):
    with database.reading() as session:
        assert (
            compare_metadata(MigrationContext.configure(session.connection()), SQLModel.metadata)
            == []
        )


def test_a_database_from_a_newer_version_is_refused_untouched(tmp_path):
    path = tmp_path / "studio.db"
    Database(path).close()
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = 'later'")
    before = path.read_bytes()
    with pytest.raises(BadInput, match="newer"):
        Database(path)
    assert path.read_bytes() == before


def test_a_file_that_is_no_database_is_named(tmp_path):
    (tmp_path / "notes.txt").write_text("my notes " * 100)
    with pytest.raises(BadInput, match="not a database"):
        Database(tmp_path / "notes.txt")


def test_simultaneous_edits_of_one_tool_all_stay(database):
    original = design(tool())
    toolset_id = toolsets.create(database, original)

    def mark(number):
        editing.edit(
            database, toolset_id, original.tools[0].id, lambda _: [Put(f"/notes/{number}", 1)]
        )

    with ThreadPoolExecutor(10) as pool:
        list(pool.map(mark, range(40)))
    assert len(toolsets.load(database, toolset_id).tools[0].notes) == 40


@settings(max_examples=25)
@given(
    st.lists(TOOLS, min_size=3, max_size=3),
    st.lists(st.tuples(st.integers(0, 2), TOOLS), max_size=3),
)
def test_the_report_after_edits_equals_a_fresh_one(database, tools, replacements):
    original = design(*tools)
    toolset_id = toolsets.create(database, original)
    open_toolset(database, toolset_id)
    for position, new in replacements:
        edit = [Put("/definition", new, tools[position])]
        editing.replay(database, toolset_id, [(original.tools[position].id, edit)])
        tools[position] = new
        kept, fresh = open_toolset(database, toolset_id).report, report_on(design(*tools))
        assert (kept.axes, kept.tokens) == (fresh.axes, fresh.tokens)
        assert [kept.tool(index) for index in range(3)] == [fresh.tool(index) for index in range(3)]
