"""A second process for long, pure work, which would otherwise hold up everyone who is typing."""

import os
import signal
from collections.abc import Callable
from contextlib import suppress
from threading import Thread
from typing import TypeVar

import psutil
from loky import BrokenProcessPool, ProcessPoolExecutor, get_reusable_executor

from app.spec.errors import Unavailable
from app.spec.message import Message

Result = TypeVar("Result")
# After this many idle seconds the process ends, and gives its memory back.
_PATIENCE = 300


class Worker:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    def run(self, function: Callable[..., Result], *arguments: object) -> Result:
        # Or else Python would import whatever lies in the folder that the studio was started in.
        os.environ["PYTHONSAFEPATH"] = "1"
        self._pool = get_reusable_executor(
            1, timeout=_PATIENCE, initializer=_begin, initargs=(os.getpid(),)
        )
        try:
            result: Result = self._pool.submit(function, *arguments).result()
        except BrokenProcessPool as error:
            stopped = Message("The work was stopped, perhaps for lack of memory. Try again.")
            raise Unavailable(stopped) from error
        return result

    def stop(self) -> None:
        if self._pool:
            self._pool.shutdown(kill_workers=True)


def _begin(server: int) -> None:
    # Ctrl+C and a service manager reach this process too, but it is for the server to end it.
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    Thread(target=_end_with, args=[server], daemon=True).start()


def _end_with(server: int) -> None:
    """A server that is killed cannot end its worker."""
    with suppress(psutil.NoSuchProcess):
        psutil.Process(server).wait()
    os._exit(0)


WORKER = Worker()
