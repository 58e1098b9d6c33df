"""Starts saves in the order that they came, each when the one before has ended or is slow.

Threads that share one interpreter only slow each other down. The queue is for speed alone: it is
the database's write lock that keeps saves apart.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import Depends, Request

# A slow save, such as the first in a large toolset, holds up the next for no longer than this.
_LONGEST_SECONDS = 0.05


class SaveQueue:
    def __init__(self) -> None:
        self._last_is_over: asyncio.Event | None = None

    @asynccontextmanager
    async def take(self) -> AsyncIterator[None]:
        before, is_over = self._last_is_over, asyncio.Event()
        self._last_is_over = is_over
        try:
            if before:
                await before.wait()
            asyncio.get_running_loop().call_later(_LONGEST_SECONDS, is_over.set)
            yield
        finally:
            is_over.set()


async def _wait_in_queue(request: Request) -> AsyncIterator[None]:
    async with request.app.state.save_queue.take():
        yield


IN_SAVE_QUEUE = Depends(_wait_in_queue, scope="function")
