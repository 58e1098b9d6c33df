"""The proxy's standard input and output, in the shape that the SDK takes."""

import asyncio
import signal
import sys
from contextlib import suppress
from threading import Thread
from typing import Self


class ClientInput:
    """Yields each line. A signal ends it as the client would, so the server is stopped too.

    The SDK's own reader cannot be cancelled. With that, neither a signal nor a lost server could
    end the proxy before the client had sent another line.
    """

    def __init__(self) -> None:
        self._loop, self._lines = asyncio.get_running_loop(), asyncio.Queue[str]()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: self.close())
        Thread(target=self._read, daemon=True).start()

    def close(self) -> None:
        self._put("")

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> str:
        if line := await self._lines.get():
            return line
        raise StopAsyncIteration

    def _read(self) -> None:
        # Python aborts at its exit if a thread is still reading from `sys.stdin` itself.
        with open(sys.stdin.fileno(), encoding="utf-8", errors="replace", closefd=False) as lines:
            for line in lines:
                self._put(line)
        self.close()

    def _put(self, line: str) -> None:
        # The loop is closed once the proxy has stopped.
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._lines.put_nowait, line)


class ClientOutput:
    """Writes at once. The SDK's own writer goes to a thread and back twice for each message."""

    async def write(self, text: str) -> None:
        sys.stdout.buffer.write(text.encode())

    async def flush(self) -> None:
        sys.stdout.buffer.flush()
