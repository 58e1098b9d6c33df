import faulthandler
import gc
import shutil
import sys
from contextlib import closing

import pytest
from fastapi.testclient import TestClient
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

from tests.designs import TEXT, fields, tool
from tests.endpoint import Endpoint
from tests.studio import Studio
from tests.world import World
from toolstudio.db.database import Database
from toolstudio.server.application import create_app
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


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """Hundreds of tests need one, and copying it is much quicker than migrating each."""
    path = tmp_path_factory.mktemp("empty") / "studio.db"
    Database(path).close()
    return path


@pytest.fixture
def studio(tmp_path, empty_database):
    app = create_app(ServerConfig(db=shutil.copy(empty_database, tmp_path / "studio.db")))
    with TestClient(app, base_url="http://127.0.0.1") as client:
        yield Studio(client, app.state.database).sign_in("ada", admin=True)


@pytest.fixture
def endpoint():
    with Endpoint() as standing_in:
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
def world(studio, tmp_path, endpoint):
    studio.send("/model", url=endpoint.url, model="stand-in")
    made = World(studio, tmp_path / "studio.db", endpoint)
    with closing(made.saved):
        yield made
