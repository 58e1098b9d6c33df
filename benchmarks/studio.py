"""A studio in a process of its own, and toolsets of any size to fill it with."""

import json
import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import httpx2

from toolstudio.formats.detect import read_bytes
from toolstudio.schema.json_values import JsonObject

COMMAND = Path(sys.executable).parent / "toolstudio"
_PROMPTS = 30


def design_of(paths: Iterable[Path], count: int) -> JsonObject:
    """The files' tools, spread evenly or repeated under new names, with some golden prompts."""
    pool = [tool for path in paths for tool in read_bytes(path.read_bytes()).design.tools]
    picked = [pool[n * max(len(pool) // count, 1) % len(pool)] for n in range(count)]
    tools = [it.definition | {"name": f"{it.name[:40]}_{n}"} for n, it in enumerate(picked)]
    prompts = [
        {"text": tool.get("description", "")[:80], "expect": tool["name"]}
        for tool in tools[:_PROMPTS]
    ]
    return {"tools": tools, "goldenPrompts": prompts}


def with_a_tenth_edited(design: JsonObject) -> JsonObject:
    tools = [*design["tools"]]
    tools[::10] = [tool | {"description": "Shows one order."} for tool in tools[::10]]
    return design | {"tools": tools}


@dataclass(frozen=True)
class Studio:
    client: httpx2.Client

    def get(self, url: str) -> httpx2.Response:
        return self.client.get(url).raise_for_status()

    def post(self, url: str, **content: Any) -> httpx2.Response:
        return self.client.post(url, **content).raise_for_status()

    def add(self, design: JsonObject) -> str:
        return f"/toolsets/{self.post('/api/toolsets', content=json.dumps(design)).json()['id']}"

    def editors(self, toolset: str) -> list[str]:
        notes = self.get(f"/api{toolset}/export/design").json()["toolNotes"]
        return [f"{toolset}/tools/{each['id']}/define" for each in notes]


@contextmanager
def running(folder: Path, workers: int = 1) -> Iterator[Studio]:
    environment = os.environ | {"TOOLSTUDIO_DB": str(folder / "studio.db")}
    subprocess.run(
        [COMMAND, "user", "add", "ada"], env=environment, capture_output=True, check=True
    )
    token = subprocess.check_output([COMMAND, "token", "add", "ada"], env=environment, text=True)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    client = httpx2.Client(
        base_url=f"http://127.0.0.1:{port}",
        headers={"Authorization": f"Bearer {token.strip()}"},
        follow_redirects=True,
        timeout=120,
    )
    command = [str(COMMAND), "--no-browser", f"--port={port}", f"--workers={workers}"]
    with client, subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) as server:
        try:
            while server.poll() is None and not _is_ready(client):
                time.sleep(0.02)
            yield Studio(client)
        finally:
            server.terminate()


def _is_ready(client: httpx2.Client) -> bool:
    try:
        return client.get("/healthz").is_success
    except httpx2.ConnectError:
        return False
