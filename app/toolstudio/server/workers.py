"""Serves the application from this process, or from several that share one socket."""

import gc
import logging
import multiprocessing
import os
import signal
import socket
from functools import partial
from threading import Thread

import uvicorn
from starlette.types import ASGIApp
from uvicorn.supervisors import Multiprocess

from toolstudio.services import allocator
from toolstudio.services.config import ServerConfig

# A worker that is silent for this long is replaced. A busy one may be silent for some seconds.
_HUNG_SECONDS = 60


def run(config: ServerConfig, listener: socket.socket) -> None:
    # Without this, the processes that we start would import modules from the current folder.
    os.environ["PYTHONSAFEPATH"] = "1"
    settings = uvicorn.Config(
        partial(_load_app, config),
        factory=True,
        workers=config.workers,
        timeout_worker_healthcheck=_HUNG_SECONDS,
        log_config=None,
        log_level="warning",
        access_log=False,
        ws="none",
    )
    if config.workers == 1:
        uvicorn.Server(settings).run([listener])
    else:
        Multiprocess(settings, [listener]).run()


def _load_app(config: ServerConfig) -> ASGIApp:
    # Scoring makes many small objects and hardly any cycles, so the collector can run rarely.
    gc.set_threshold(50_000)
    allocator.limit_free_memory()
    logging.basicConfig(format="%(asctime)s [%(process)d] %(levelname)s %(message)s")
    from toolstudio.server.application import create_app

    app = create_app(config)
    # Everything loaded so far is permanent. Freezing it keeps garbage collection pauses short.
    gc.freeze()
    if parent := multiprocessing.parent_process():
        Thread(target=_stop_after, args=[parent], daemon=True).start()
    return app


def _stop_after(parent: multiprocessing.process.BaseProcess) -> None:
    """A worker that outlived a killed server would keep its port from the next one."""
    parent.join()
    signal.raise_signal(signal.SIGTERM)
