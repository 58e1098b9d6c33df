"""What is particular to PostgreSQL. `make test-postgres` runs these."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from click.testing import CliRunner
from fastapi.testclient import TestClient
from hypothesis import given, settings
from hypothesis import strategies as st

from tests import teamwork
from tests.databases import SqliteStore
from tests.designs import tool
from tests.endpoint import KEY, wait_until
from tests.routes import CALL
from tests.studio import Studio
from tests.world import World
from toolstudio.cli.main import main
from toolstudio.db.database import Database
from toolstudio.db.tables import all_tables
from toolstudio.errors import BadInput
from toolstudio.server.application import create_app
from toolstudio.services.auth import signin
from toolstudio.services.config import ServerConfig

pytestmark = pytest.mark.usefixtures("postgres")


@pytest.mark.parametrize(
    ("held", "wanted", "waits"),
    [(["a"], ["a"], True), (["a"], [], True), ([], ["a"], True), (["a"], ["b"], False)],
)
def test_a_writer_waits_only_for_the_locks_that_it_needs(studio, store, held, wanted, waits):
    def write():
        with closing(other), other.writing(*wanted):
            pass

    def is_waiting():
        return store.connection.execute("SELECT 1 FROM pg_locks WHERE NOT granted").fetchone()

    other = Database(store.location)
    with ThreadPoolExecutor() as pool, studio.database.writing(*held):
        second = pool.submit(write)
        wait_until(lambda: second.done() or is_waiting())
        assert second.done() != waits


def test_a_slow_write_and_its_queue_hold_up_nothing_else(studio, toolset):
    access, other = studio.access(toolset), studio.create(tool())

    def wait_in_the_queue():
        with access.writing():
            pass

    with ThreadPoolExecutor(15) as pool, access.writing():
        queue = [pool.submit(wait_in_the_queue) for _ in range(15)]
        studio.colleague("bob").token()
        studio.describe(other, "Saved meanwhile.")
        studio.client.post(f"/mock/{access.id}/mcp", json=CALL).raise_for_status()
        assert not any(each.done() for each in queue)


@settings(max_examples=20)
@given(st.text("\x00\uffff01가%\\", min_size=1))
def test_any_text_comes_back_as_it_was_written(studio, toolset, text):
    teamwork.comment(studio, toolset, body=text)
    assert teamwork.threads(studio, toolset)[-1].comments[0].body == text


def test_odd_addresses_and_long_names_are_no_faults(studio):
    name = "".join(map(chr, range(0xAC00, 0xAC00 + 5_000))) + "\x00"
    toolset = studio.create(tool(name))
    assert studio.tools(toolset)[0]["name"] == name
    for url in ("/toolsets/%00", f"/api{toolset}/tools/%00", f"{toolset}/history/{2**40}"):
        assert studio.client.get(url).status_code == 404


def test_the_studio_says_when_the_database_is_down_and_recovers(studio, toolset, postgres):
    postgres.control("stop")
    try:
        replies = [studio.client.get(url) for url in (toolset, "/api/toolsets")]
        replies.append(studio.visitor().post("/signin", name="ada", password="wrong"))
    finally:
        postgres.control("start")
    for reply in replies:
        assert reply.status_code == 503
        assert "is not answering" in reply.text
        assert str(postgres.port) not in reply.text
    studio.describe(toolset, "Back again.")


def test_a_key_is_stored_only_with_a_secret_that_every_machine_has(studio, config, endpoint):
    config.secret = None
    refusal = studio.post("/model", url=endpoint.url, model="stand-in", key=KEY)
    assert "TOOLSTUDIO_SECRET" in refusal.text


def test_another_programs_database_is_refused(postgres):
    with postgres.store(template="template0") as store:
        store.connection.execute("CREATE TABLE orders (id int)")
        with pytest.raises(BadInput, match="another program's") as refusal:
            Database(store.location)
    assert "hunter2" not in str(refusal.value)


def test_a_database_that_cannot_hold_korean_is_refused(postgres):
    with (
        postgres.store(template="template0 ENCODING 'LATIN1' LOCALE 'C'") as store,
        pytest.raises(BadInput, match="UTF8"),
    ):
        Database(store.location)


def test_a_page_says_so_when_the_database_goes_down_in_the_middle(studio, postgres, monkeypatch):
    identify = signin.identify
    monkeypatch.setattr(
        signin, "identify", lambda *given: (identify(*given), postgres.control("stop"))[0]
    )
    try:
        reply, health = studio.client.get("/"), studio.client.get("/healthz")
    finally:
        postgres.control("start")
    assert (reply.status_code, "is not answering" in reply.text) == (503, True)
    assert (health.status_code, studio.client.get("/healthz").status_code) == (503, 200)


def rows_of(location):
    with closing(Database(location)) as database, database.reading() as session:
        return {
            name: set(session.connection().execute(table.select()))
            for name, table in all_tables().tables.items()
        }


def test_a_studio_moves_whole_and_goes_on_working(tmp_path, store, endpoint):
    old = SqliteStore(tmp_path / "old.db")

    def move():
        return CliRunner().invoke(
            main, ["move", store.setting], env={"TOOLSTUDIO_DB": str(old.location)}
        )

    app = create_app(ServerConfig(db=old.location))
    with TestClient(app, base_url="http://127.0.0.1") as client:
        before = Studio(client, app.state.database).sign_in("ada", admin=True)
        before.send("/model", url=endpoint.url, model="stand-in", key=KEY)
        toolset = World(before, old, endpoint).toolset
        teamwork.comment(before, toolset, body="A NUL: \x00", command_id="first")
    with closing(Database(store.location)) as started:
        signin.start_link(started)
    with closing(Database(old.location)) as running, running.reading() as session:
        session.connection().exec_driver_sql("SELECT * FROM tool")
        assert "Stop the server" in move().stderr
    moved = move()
    assert (moved.exit_code, "old.db.secret" in moved.stderr) == (0, True)
    assert rows_of(store.location) == rows_of(old.location)
    assert "holds a studio already" in move().stderr

    secret = (tmp_path / "old.db.secret").read_text()
    app = create_app(ServerConfig(db=store.location, secret=secret))
    with TestClient(app, base_url="http://127.0.0.1", cookies=before.client.cookies) as client:
        after = Studio(client, app.state.database)
        after.user = before.user
        teamwork.comment(after, toolset, command_id="second")
        after.send("/model/test")
    assert endpoint.requests[-1][0]["Authorization"] == f"Bearer {KEY}"
