import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from hypothesis import given, settings
from hypothesis import strategies as st
from sqlmodel import create_engine

from tests.designs import design, tool
from tests.strategies import TOOLS
from toolstudio.analysis.rubric.report import report_on
from toolstudio.db import revisions
from toolstudio.db.database import Database
from toolstudio.db.enums import Role
from toolstudio.db.migration import latest_revision
from toolstudio.db.tables import all_tables
from toolstudio.design.edits import Put
from toolstudio.design.naming import new_id
from toolstudio.design.serialized import serialize
from toolstudio.errors import BadInput
from toolstudio.paths import ROOT
from toolstudio.services.auth import accounts
from toolstudio.services.auth.access import grant
from toolstudio.services.toolsets import editing, toolsets
from toolstudio.services.toolsets.scoring import open_toolset


@pytest.fixture
def database(store):
    with closing(Database(store.location)) as opened:
        yield opened


def stored(database, original):
    user = accounts.add(database, new_id())
    return grant(database, user, toolsets.create(database, user, serialize(original)), Role.OWNER)


def test_the_migrations_build_what_the_models_describe(tmp_path):
    path = tmp_path / "new folder" / "studio 100%?.db"
    with closing(Database(path)) as database, database.reading() as session:
        assert (
            compare_metadata(MigrationContext.configure(session.connection()), all_tables()) == []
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
    access = stored(database, original)

    def mark(number):
        editing.edit(access, original.tools[0].id, lambda _: [Put(f"/notes/{number}", 1)])

    with ThreadPoolExecutor(10) as pool:
        list(pool.map(mark, range(40)))
    assert len(toolsets.load(access).tools[0].notes.stored) == 40


@settings(max_examples=25)
@given(
    st.lists(TOOLS, min_size=3, max_size=3),
    st.lists(st.tuples(st.integers(0, 2), TOOLS), max_size=3),
)
def test_the_report_after_edits_equals_a_fresh_one(database, tools, replacements):
    original = design(*tools)
    access = stored(database, original)
    open_toolset(access)
    for position, new in replacements:
        edit = [Put("/definition", new, tools[position])]
        with access.drafting() as draft:
            editing.replay(draft, [(original.tools[position].id, edit)])
        tools[position] = new
        assert [each.definition for each in toolsets.load(access).tools] == tools
        kept, fresh = open_toolset(access).report, report_on(toolsets.load(access))
        assert (kept.axes, kept.tokens) == (fresh.axes, fresh.tokens)
        assert [kept.tool(index) for index in range(3)] == [fresh.tool(index) for index in range(3)]


def test_toolsets_from_before_accounts_get_a_history_and_go_to_the_first_admin(tmp_path):
    path, config = tmp_path / "studio.db", Config()
    config.set_main_option("script_location", str(ROOT / "migrations"))
    engine = create_engine(f"sqlite:///{path}")
    with engine.begin() as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, "0001")
        connection.exec_driver_sql("INSERT INTO toolset VALUES ('t', '{}', '2027-01-01', NULL)")
        for name, position in [("b", 2), ("a", 1)]:
            row = name, position, name, name, json.dumps(tool(name))
            insert = "INSERT INTO tool VALUES ('t', ?, ?, NULL, ?, ?, ?, '{}', NULL, NULL)"
            connection.exec_driver_sql(insert, row)
    engine.dispose()
    with closing(Database(path)) as database, database.reading() as session:
        access = grant(database, accounts.add(database, "ada", is_admin=True), "t", Role.OWNER)
        assert [each.name for each in toolsets.load(access).tools] == ["a", "b"]
        assert revisions.design(session, "t", 1) == toolsets.load(access)


@pytest.mark.parametrize("table", ["orders", "alembic_version"])
def test_another_programs_database_is_refused_and_left_as_it_is(tmp_path, table):
    path = tmp_path / "shop.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.execute(f"CREATE TABLE {table} (version_num)")
    before = path.read_bytes()
    with pytest.raises(BadInput, match="another program's"):
        Database(path)
    assert path.read_bytes() == before


def test_the_latest_revision_is_the_one_that_alembic_upgrades_to():
    """Otherwise a database that is behind could be taken for up to date."""
    assert ScriptDirectory(ROOT / "migrations").get_heads() == [latest_revision()]
