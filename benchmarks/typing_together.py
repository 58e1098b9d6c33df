"""Twenty people type at once in 100 tools, while nothing else happens or something large does.

Usage: python -m benchmarks.typing_together TOOLS.json...
"""

import json
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import product
from pathlib import Path
from random import Random
from statistics import quantiles
from uuid import uuid4

from benchmarks.studio import Studio, design_of, running

PEOPLE, SECONDS = 20, 10
# Each without a pause. Like the editor, they wait for one save before sending the next.
KEYS_A_SECOND = (2, 5)


def type_in(studio: Studio, editor: str, until: float, pace: int) -> list[float]:
    listed = ""
    action, waits = {"action": "set", "pointer": "/definition/title", "text": ""}, []
    time.sleep(Random(editor).random() / pace)
    while (start := time.perf_counter()) < until:
        action["text"] += "a"
        reply = studio.post(
            editor,
            json={"command": action, "listed": listed},
            headers={"Idempotency-Key": uuid4().hex},
        ).json()
        action["base"], listed = reply["base"], reply["listed"]
        waits.append(time.perf_counter() - start)
        time.sleep(max(1 / pace - waits[-1], 0))
    return waits


def measure(studio: Studio, editors: list[str], pace: int, meanwhile: Callable[[], object]) -> str:
    until = time.perf_counter() + SECONDS
    with ThreadPoolExecutor(PEOPLE) as pool:
        typists = [pool.submit(type_in, studio, editor, until, pace) for editor in editors[:PEOPLE]]
        while time.perf_counter() < until:
            meanwhile()
        waits = [wait * 1000 for typist in typists for wait in typist.result()]
    cuts = quantiles(waits, n=20)
    return f"{len(waits)} saves, median {cuts[9]:.0f} ms, 95th percentile {cuts[18]:.0f} ms"


def main(paths: list[Path]) -> None:
    small, large = design_of(paths, 100), design_of(paths, 1_000)
    for tool in small["tools"]:
        tool.pop("title", None)
    with tempfile.TemporaryDirectory() as folder, running(Path(folder)) as studio:
        export = f"/api{studio.add(large)}/export/python"
        others: dict[str, Callable[[], object]] = {
            "Alone": partial(time.sleep, 0.1),
            "While 1,000 tools are imported": partial(
                studio.post, "/api/toolsets", content=json.dumps(large).encode()
            ),
            "While 1,000 tools are exported": partial(studio.get, export),
        }
        for pace, (label, meanwhile) in product(KEYS_A_SECOND, others.items()):
            editors = studio.editors(studio.add(small))
            studio.get(editors[0])
            print(f"{label}, {pace} keys a second: {measure(studio, editors, pace, meanwhile)}")


if __name__ == "__main__":
    main(list(map(Path, sys.argv[1:])))
