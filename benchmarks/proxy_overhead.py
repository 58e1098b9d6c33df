"""Times calls to a small server over stdio, directly and through `toolstudio proxy`."""

import asyncio
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import mcp

from benchmarks.studio import COMMAND

_SERVER = [sys.executable, "-B", str(Path(__file__).parents[1] / "tests/data/servers/desk.py")]
_ARGUMENTS = {"q": "printer", "tenant": "acme", "limit": 5}
_WARM_UP, _CALLS = 100, 1_000


def _client(command: list[str]) -> mcp.Client:
    server = mcp.StdioServerParameters(command=command[0], args=command[1:])
    return mcp.Client(server, validate_tool_results=False)


async def _milliseconds(client: mcp.Client) -> float:
    start = time.perf_counter()
    await client.call_tool("search", _ARGUMENTS)
    return 1_000 * (time.perf_counter() - start)


async def _time_both(proxied: list[str]) -> list[tuple[float, float]]:
    """The two take turns, so that a busy moment of the machine slows both."""
    async with _client(_SERVER) as direct, _client(proxied) as through:
        calls = range(_WARM_UP + _CALLS)
        times = [(await _milliseconds(direct), await _milliseconds(through)) for _ in calls]
    return times[_WARM_UP:]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        design = Path(folder) / "design.json"
        design.write_bytes(subprocess.check_output([COMMAND, "pull", "--", *_SERVER]))
        proxied = [str(COMMAND), "proxy", str(design), "--", *_SERVER]
        both = zip(*asyncio.run(_time_both(proxied)), strict=True)
        for label, times in zip(("Direct", "Through the proxy"), both, strict=True):
            median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
            print(f"{label}: median {median:.2f} ms, 95th percentile {slow:.2f} ms")


if __name__ == "__main__":
    main()
