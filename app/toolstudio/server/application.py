"""Creates the FastAPI application, with its middleware and routes."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from threading import Thread

from fastapi import FastAPI
from starlette.concurrency import run_in_threadpool
from starlette.middleware.body_limit import RequestBodyLimitMiddleware

from toolstudio.api import checks, comments, editing, mock
from toolstudio.api import routes as api
from toolstudio.clients import tokenizer
from toolstudio.db.database import Database
from toolstudio.design.limits import MAX_BYTES
from toolstudio.http.command_ids import COMMAND_ID, COMMAND_ID_IN_HEADER, FORM_LIMITS
from toolstudio.http.save_queue import SaveQueue
from toolstudio.mcp import endpoint as mcp
from toolstudio.paths import ROOT
from toolstudio.server import errors
from toolstudio.server.authentication import AuthenticationMiddleware
from toolstudio.server.security import SecurityMiddleware
from toolstudio.server.static_files import StudioFiles
from toolstudio.services.config import ServerConfig
from toolstudio.services.evaluation.runs import RunJob
from toolstudio.services.jobs import worker
from toolstudio.services.jobs.queue import JobRunner
from toolstudio.services.models.drafts import DraftJob
from toolstudio.services.toolsets.scoring import score_last_edited
from toolstudio.services.webhooks.deliveries import DeliveryJob
from toolstudio.web.routers import ROUTERS

_JOBS = (RunJob, DraftJob, DeliveryJob)


def _warm_up(database: Database) -> None:
    """This takes up to a second or two, which the first page need not wait for."""
    tokenizer.encoding()
    score_last_edited(database)


@asynccontextmanager
async def lifespan(app: FastAPI) -> AsyncIterator[None]:
    Thread(target=_warm_up, args=[app.state.database], daemon=True).start()
    worker.prepare()
    jobs = JobRunner(app.state.database, app.state.config, _JOBS)
    jobs.start()
    yield
    await run_in_threadpool(jobs.stop)
    app.state.database.close()


def create_app(config: ServerConfig) -> FastAPI:
    app = FastAPI(
        title="Tool Studio",
        version=version("tool-studio"),
        openapi_url=None,
        lifespan=lifespan,
        form_limits=FORM_LIMITS,
    )
    app.state.database = Database(config.db)
    app.state.config, app.state.save_queue = config, SaveQueue()
    # The last one added runs first.
    app.add_middleware(AuthenticationMiddleware)
    # SecurityMiddleware checks the declared length. This also stops a body that declares none.
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=MAX_BYTES)
    app.add_middleware(SecurityMiddleware, config=config)
    errors.add_error_handlers(app)
    app.mount("/static", StudioFiles(directory=ROOT / "static"))
    app.router.routes.extend([*mock.routes, mcp.route])
    for router in (api.router, editing.router, checks.router, comments.router):
        app.include_router(router, dependencies=[COMMAND_ID_IN_HEADER])
    for router in ROUTERS:
        app.include_router(router, dependencies=[COMMAND_ID], include_in_schema=False)
    return app
