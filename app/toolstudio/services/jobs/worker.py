"""A second process for long, pure work, which would otherwise hold up everyone who is typing."""

import asyncio
import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import TypeVar

from anyio import BrokenWorkerProcess, from_thread, to_process

from toolstudio.errors import Unavailable
from toolstudio.i18n.message import Message
from toolstudio.services import allocator

Result = TypeVar("Result")
# After so long without work the process ends, and gives its memory back.
IDLE_SECONDS = 15.0
_ending: asyncio.Task[None] | None = None


def prepare() -> None:
    """Limits the pool to one process.

    Call it on the event loop. The process starts on first use.
    """
    to_process.current_default_process_limiter().total_tokens = 1


def run(function: Callable[..., Result], *arguments: object) -> Result:
    """Runs a function in the worker process and waits. Call it from a request's thread."""
    try:
        return from_thread.run(_send, function, arguments)
    except BrokenWorkerProcess as error:
        stopped = Message("The work was stopped, perhaps for lack of memory. Try again.")
        raise Unavailable(stopped) from error


async def _send(function: Callable[..., Result], arguments: tuple[object, ...]) -> Result:
    global _ending
    try:
        return await to_process.run_sync(_run_in_worker, function, arguments)
    finally:
        if _ending:
            _ending.cancel()
        _ending = asyncio.create_task(_end_when_idle())


async def _end_when_idle() -> None:
    await asyncio.sleep(IDLE_SECONDS)
    # The exit is sent as a job, so that it cannot interrupt another job.
    with suppress(BrokenWorkerProcess):
        await to_process.run_sync(os._exit, 0)


def _run_in_worker(function: Callable[..., Result], arguments: tuple[object, ...]) -> Result:
    _set_up_process()
    return function(*arguments)


@cache
def _set_up_process() -> None:
    allocator.limit_free_memory()
    if hasattr(os, "nice"):
        os.nice(10)
