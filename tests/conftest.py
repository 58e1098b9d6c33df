import asyncio
import faulthandler
import gc
import os
import shutil
import sys
import threading
from contextlib import suppress

import pytest
from argon2 import PasswordHasher, profiles
from fastapi.testclient import TestClient
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers
from sqlalchemy import Engine, event

from tests.databases import PostgresServer, SqliteStore
from tests.designs import TEXT, fields, tool
from tests.endpoint import Endpoint
from tests.identity_provider import IdentityProvider
from tests.studio import Studio, free_port
from tests.world import World
from toolstudio.db.database import Database
from toolstudio.server.application import create_app, lifespan
from toolstudio.services.auth import passwords
from toolstudio.services.config import ServerConfig

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
# Hypothesis also draws the constants of whichever of our modules are loaded, which would make each
# test's examples depend on the tests that ran before it.
providers._get_local_constants = providers.Constants
# As the command does. With so much loaded, collecting often takes a good part of the run.
gc.set_threshold(50_000)
# Hashing is slow on purpose. The studios that tests start as processes still pay the real cost.
passwords._hasher = PasswordHasher.from_parameters(profiles.CHEAPEST)


def pytest_addoption(parser):
    parser.addoption("--postgres", action="store_true", help="Run the studio on PostgreSQL.")


def pytest_collection_modifyitems(config, items):
    """With `--postgres`, only the tests that use a database run. Without it, none needs one."""

    def is_wanted(item):
        if not config.getoption("postgres"):
            return "postgres" not in item.fixturenames
        uses_one = {"store", "postgres"} & {*item.fixturenames}
        return uses_one and not item.get_closest_marker("sqlite_only")

    config.hook.pytest_deselected(items=[item for item in items if not is_wanted(item)])
    items[:] = filter(is_wanted, items)


@event.listens_for(Engine, "begin")
def refuse_queries_on_the_event_loop(_):
    """One slow query there would hold up every request. This checks each route that is tested."""
    # The main thread is the test's own, where Playwright keeps a loop too.
    if threading.current_thread() is not threading.main_thread():
        with suppress(RuntimeError):
            assert not asyncio.get_running_loop(), "A query would block the event loop."


@pytest.fixture(scope="session", autouse=True)
def _own_environment(tmp_path_factory):
    for name in [name for name in os.environ if name.startswith("TOOLSTUDIO_")]:
        del os.environ[name]
    os.environ["TOOLSTUDIO_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """Hundreds of tests need one, and copying it is much quicker than migrating each."""
    path = tmp_path_factory.mktemp("empty") / "studio.db"
    Database(path).close()
    return path


@pytest.fixture(scope="session")
def postgres():
    with PostgresServer(free_port()) as server:
        yield server


@pytest.fixture
def store(request, tmp_path):
    """An empty database, of the kind that this run of the tests is on."""
    if request.config.getoption("postgres"):
        with request.getfixturevalue("postgres").store() as made:
            yield made
    else:
        empty = request.getfixturevalue("empty_database")
        yield SqliteStore(shutil.copy(empty, tmp_path / "studio.db"))


@pytest.fixture
def config(store):
    secret = None if isinstance(store, SqliteStore) else "a secret that is long enough for it"
    return ServerConfig(db=store.location, secret=secret)


@pytest.fixture(scope="session")
def prepared_routes(empty_database, tmp_path_factory):
    """FastAPI prepares each route when it is first used, which takes longer than most tests."""
    copy = shutil.copy(empty_database, tmp_path_factory.mktemp("routes"))
    app = create_app(ServerConfig(db=copy))
    app.state.database.close()
    return app.router.routes


@pytest.fixture
def studio(config, prepared_routes):
    app = create_app(config)
    # FastAPI's own lifespan would first search every route for dependencies that we do not have.
    app.router.routes, app.router.lifespan_context = prepared_routes, lifespan
    with TestClient(app, base_url="http://127.0.0.1") as client:
        yield Studio(client, app.state.database).sign_in("ada", admin=True)


@pytest.fixture
def endpoint():
    with Endpoint() as standing_in:
        yield standing_in


@pytest.fixture
def provider(studio):
    with IdentityProvider() as standing_in:
        standing_in.serve(studio)
        yield standing_in


@pytest.fixture
def hang_guard():
    """Ends the run with a traceback if a test hangs, even in code that cannot be interrupted."""
    faulthandler.dump_traceback_later(120, exit=True, file=sys.__stderr__)
    yield
    faulthandler.cancel_dump_traceback_later()


@pytest.fixture
def toolset(studio):
    city = TEXT | {"description": "A city."}
    address = fields(city=city, street=TEXT)
    order = tool("get_order", "Gets an order.", inputSchema=fields(id=TEXT, address=address))
    return studio.create(order, tool("list_orders", "Lists orders."), name="Orders")


@pytest.fixture
def bob(studio, toolset):
    return studio.colleague("bob", toolset, "reviewer")


@pytest.fixture
def world(studio, store, endpoint, provider):
    studio.send("/model", url=endpoint.url, model="stand-in")
    return World(studio, store, endpoint)
