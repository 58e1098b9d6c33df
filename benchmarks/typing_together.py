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
from pathlib import Path
from random import Random
from statistics import quantiles
from uuid import uuid4

from benchmarks.studio import Studio, design_of, running
from toolstudio.schema.json_values import JsonObject

PEOPLE, SECONDS = 20, 10
# Each without a pause. Like the editor, they wait for one save before sending the next.
KEYS_A_SECOND = 5
# Each open page also asks who else is there.
POLL_SECONDS = 3
WORKERS = (1, 2)


def type_in(studio: Studio, editor: str, until: float) -> list[float]:
    toolset, _, tool_id = editor.removesuffix("/define").partition("/tools/")
    listed, next_poll = "", time.perf_counter() + Random(editor).random() * POLL_SECONDS
    action, waits = {"action": "set", "pointer": "/definition/title", "text": ""}, []
    time.sleep(Random(editor).random() / KEYS_A_SECOND)
    while (start := time.perf_counter()) < until:
        action["text"] += "a"
        reply = studio.post(
            editor,
            json={"command": action, "listed": listed},
            headers={"Idempotency-Key": uuid4().hex},
        ).json()
        action["base"], listed = reply["base"], reply["listed"]
        waits.append(time.perf_counter() - start)
        if start > next_poll:
            studio.post(f"{toolset}/poll", json={"tool": tool_id})
            next_poll += POLL_SECONDS
        time.sleep(max(start + 1 / KEYS_A_SECOND - time.perf_counter(), 0))
    return waits


def measure(studio: Studio, editors: list[str], meanwhile: Callable[[], object]) -> str:
    until = time.perf_counter() + SECONDS
    with ThreadPoolExecutor(PEOPLE) as pool:
        typists = [pool.submit(type_in, studio, editor, until) for editor in editors[:PEOPLE]]
        while time.perf_counter() < until:
            meanwhile()
        waits = [wait * 1000 for typist in typists for wait in typist.result()]
    cuts = quantiles(waits, n=20)
    return f"{len(waits)} saves, median {cuts[9]:.0f} ms, 95th percentile {cuts[18]:.0f} ms"


def other_work(studio: Studio, large: JsonObject) -> dict[str, Callable[[], object]]:
    export = f"/api{studio.add(large)}/export/python"
    return {
        "Alone": partial(time.sleep, 0.1),
        "While 1,000 tools are imported": partial(
            studio.post, "/api/toolsets", content=json.dumps(large).encode()
        ),
        "While 1,000 tools are exported": partial(studio.get, export),
    }


def main(paths: list[Path]) -> None:
    small, large = design_of(paths, 100), design_of(paths, 1_000)
    for tool in small["tools"]:
        tool.pop("title", None)
    for workers in WORKERS:
        with tempfile.TemporaryDirectory() as folder, running(Path(folder), workers) as studio:
            for label, meanwhile in other_work(studio, large).items():
                editors = studio.editors(studio.add(small))
                # Each worker compiles its templates and scores the toolset on its first request.
                with ThreadPoolExecutor(PEOPLE) as pool:
                    list(pool.map(studio.get, editors[:PEOPLE]))
                print(f"Workers: {workers}. {label}: {measure(studio, editors, meanwhile)}")


if __name__ == "__main__":
    main(list(map(Path, sys.argv[1:])))
