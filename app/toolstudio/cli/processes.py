"""Shares out the analysis of a large toolset among the processor's cores."""

import os
import pickle
import signal
import sys
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from math import ceil
from typing import BinaryIO

from toolstudio.analysis.rubric.options import AnalysisOptions
from toolstudio.analysis.rubric.tool_analysis import ToolAnalysis, analyse_tools
from toolstudio.design.tool import Tool

# With fewer, another process costs more than it saves.
_LEAST_TOOLS_EACH = 100
_MOST_PROCESSES = 8
_PARTS = 32


def analyse_on_all_cores(tools: Sequence[Tool], options: AnalysisOptions) -> list[ToolAnalysis]:
    """A forked process starts with all that this one has loaded, so only results are copied."""
    processes = min(_usable_cores(), len(tools) // _LEAST_TOOLS_EACH, _MOST_PROCESSES)
    if processes < 2:
        return analyse_tools(tools, options)
    size = ceil(len(tools) / _PARTS)

    def analyse(part: int) -> list[ToolAnalysis]:
        return analyse_tools(tools[part * size : (part + 1) * size], options)

    # This loads the tokenizer, once for all the processes.
    analyse_tools(tools[:1], options)
    with ExitStack() as stack:
        # Each process takes the next part when it is free, since some tools take far longer.
        parts = stack.enter_context(_shared_numbers(_PARTS))
        pickled = (pickle.dumps((part, analyse(part))) for part in parts)
        pipes = []
        # The system may allow no more processes.
        with suppress(OSError):
            for _ in range(processes - 1):
                pipes.append(stack.enter_context(_forked(pickled)))
        done = {part: analyse(part) for part in parts}
        for pipe in pipes:
            done.update(_unpickled(pipe))
    # The parts of a process that failed are done here, where they work or raise their error.
    return [analysis for part in range(_PARTS) for analysis in done.get(part) or analyse(part)]


def _usable_cores() -> int:
    # Forking is safe only on Linux, and only while no other thread may hold a lock.
    if sys.platform != "linux" or threading.active_count() > 1:
        return 1
    return len(os.sched_getaffinity(0))


@contextmanager
def _shared_numbers(count: int) -> Iterator[Iterator[int]]:
    """Each number goes to just one of the processes that ask, since it is a byte in a pipe."""
    reading, writing = os.pipe()
    os.write(writing, bytes(range(count)))
    os.close(writing)
    with os.fdopen(reading, "rb", buffering=0) as pipe:
        yield map(ord, iter(lambda: pipe.read(1), b""))


@contextmanager
def _forked(output: Iterable[bytes]) -> Iterator[BinaryIO]:
    """Runs through `output` in a new process, and yields the pipe that it then writes it to."""
    reading, writing = os.pipe()
    if (child := os.fork()) == 0:
        try:
            os.close(reading)
            with os.fdopen(writing, "wb") as pipe:
                pipe.write(b"".join(output))
        finally:
            os._exit(0)
    os.close(writing)
    try:
        with os.fdopen(reading, "rb") as pipe:
            yield pipe
    finally:
        # A program that ignores `SIGCHLD` passes that on, and its children then vanish as they end.
        with suppress(ProcessLookupError, ChildProcessError):
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)


def _unpickled(pipe: BinaryIO) -> Iterator[tuple[int, list[ToolAnalysis]]]:
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            yield pickle.load(pipe)
