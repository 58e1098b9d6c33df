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


async def _milliseconds(command: list[str]) -> list[float]:
    times = []
    server = mcp.StdioServerParameters(command=command[0], args=command[1:])
    async with mcp.Client(server, validate_tool_results=False) as client:
        for _ in range(_WARM_UP + _CALLS):
            start = time.perf_counter()
            await client.call_tool("search", _ARGUMENTS)
            times.append(1_000 * (time.perf_counter() - start))
    return times[_WARM_UP:]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        design = Path(folder) / "design.json"
        design.write_bytes(subprocess.check_output([COMMAND, "pull", "--", *_SERVER]))
        proxied = [str(COMMAND), "proxy", str(design), "--", *_SERVER]
        for label, command in (("Direct", _SERVER), ("Through the proxy", proxied)):
            times = asyncio.run(_milliseconds(command))
            median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
            print(f"{label}: median {median:.2f} ms, 95th percentile {slow:.2f} ms")


if __name__ == "__main__":
    main()
