from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from threading import Thread

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles
from starlette.middleware.body_limit import RequestBodyLimitMiddleware

from app import ROOT
from app.services import runs, worker
from app.services.passwords import Throttle
from app.services.settings import Settings
from app.spec.limits import MAX_BYTES
from app.store.database import Database
from app.tokens import tokenizer
from app.web import errors, mock, routes
from app.web.api import reference
from app.web.api import routes as api
from app.web.identity import Identify
from app.web.security import Guard
from app.web.turns import Turns


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    # Loading takes a moment, which the first page need not wait for.
    Thread(target=tokenizer.encoding, daemon=True).start()
    runs.interrupt_all(app.state.database)
    worker.prepare()
    yield
    app.state.database.close()


def create_app(configuration: Settings) -> FastAPI:
    app = FastAPI(
        title="Tool Studio",
        version=version("tool-studio"),
        openapi_url=None,
        lifespan=_lifespan,
        form_limits={"max_fields": 5_000, "max_part_size": MAX_BYTES},
    )
    app.state.database = Database(configuration.db)
    app.state.settings, app.state.throttle, app.state.turns = configuration, Throttle(), Turns()
    # The last one added runs first.
    app.add_middleware(Identify)
    # The guard refuses by the declared length, and names the limit. This stops a body without one.
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=MAX_BYTES)
    app.add_middleware(Guard, settings=configuration)
    errors.handle_on(app)
    app.mount("/static", StaticFiles(directory=ROOT / "static"))
    app.router.routes.append(mock.route)
    app.include_router(api.router)
    for feature in (*routes.FEATURES, reference):
        app.include_router(feature.router, include_in_schema=False)
    return app
