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

Result = TypeVar("Result")
# After so long without work the process ends, and gives its memory back.
IDLE_SECONDS = 15.0
_ending: asyncio.Task[None] | None = None


def prepare() -> None:
    """On the server's event loop. The process itself starts when it is first needed."""
    to_process.current_default_process_limiter().total_tokens = 1


def run(function: Callable[..., Result], *arguments: object) -> Result:
    """From a request's thread, which waits for the result."""
    try:
        return from_thread.run(_send, function, arguments)
    except BrokenWorkerProcess as error:
        stopped = Message("The work was stopped, perhaps for lack of memory. Try again.")
        raise Unavailable(stopped) from error


async def _send(function: Callable[..., Result], arguments: tuple[object, ...]) -> Result:
    global _ending
    try:
        return await to_process.run_sync(_do, function, arguments)
    finally:
        if _ending:
            _ending.cancel()
        _ending = asyncio.create_task(_end_when_idle())


async def _end_when_idle() -> None:
    await asyncio.sleep(IDLE_SECONDS)
    # As one more job, so that it cannot strike in the middle of another.
    with suppress(BrokenWorkerProcess):
        await to_process.run_sync(os._exit, 0)


def _do(function: Callable[..., Result], arguments: tuple[object, ...]) -> Result:
    _lower_priority()
    return function(*arguments)


@cache
def _lower_priority() -> None:
    if hasattr(os, "nice"):
        os.nice(10)
