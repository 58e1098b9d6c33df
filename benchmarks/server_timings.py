"""Times a running studio: its start, every request, a keystroke, and the memory that they leave."""

import re
import shutil
import time
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import sync_playwright

from benchmarks import requests
from benchmarks.requests import Request
from benchmarks.table import Figure, milliseconds
from tests.databases import SqliteStore
from tests.endpoint import Endpoint, wait_for_runs
from tests.identity_provider import CLIENT, SECRET, IdentityProvider
from tests.studio import Server
from tests.world import World
from toolstudio.schema.json_values import JsonObject

_SECONDS_TO_OPEN = 2
# From a keystroke until the page has taken in the server's reply and drawn it.
_KEYSTROKE = """async () => {
  const text = document.getElementById("/definition/description");
  await new Promise((resolve) => setTimeout(resolve, 120));
  const start = performance.now();
  text.value += " word";
  text.dispatchEvent(new Event("input", { bubbles: true }));
  do await new Promise(requestAnimationFrame);
  while (document.getElementById("save-state").dataset.state !== "saved");
  return performance.now() - start;
}"""


def figures(folder: Path, design: JsonObject, rows: re.Pattern[str]) -> Iterator[Figure]:
    with Endpoint() as endpoint, IdentityProvider() as provider, Server(folder) as server:
        server.client.timeout = 300
        server.sign_in("ada", admin=True).send("/model", url=endpoint.url, model="stand-in")
        world = World(server, SqliteStore(folder / "studio.db"), endpoint)
        requests.fill(world, design)
        server.kill()
        server.start()
        time.sleep(_SECONDS_TO_OPEN)
        overview = milliseconds(lambda: server.read(world.toolset), runs=1)
        yield Figure(f"Overview of the last edited, {_SECONDS_TO_OPEN} s after a start", overview)
        # A start analyses the toolset that was edited last, and the next must find nothing cached.
        server.create()
        server.kill()
        start = partial(
            server.start,
            TOOLSTUDIO_OIDC_ISSUER=provider.url,
            TOOLSTUDIO_OIDC_CLIENT_ID=CLIENT,
            TOOLSTUDIO_OIDC_CLIENT_SECRET=SECRET,
        )
        yield Figure("Server start", milliseconds(start, runs=1))
        world.secrets["start"] = server.start_link().partition("#")[2]
        yield from _Timer(world, design, rows).figures()


class _Timer:
    def __init__(self, world: World, design: JsonObject, rows: re.Pattern[str]) -> None:
        self.world, self.design, self.rows = world, design, rows
        self.server, self.edited = world.owner, dict(design["tools"][1])

    def figures(self) -> Iterator[Figure]:
        world = self.world
        # As when a person opens the studio, which gives the tokenizer time to load.
        self.server.read("/")
        time.sleep(1)
        yield self._memory("after the start")
        overview = milliseconds(lambda: self.server.read(world.toolset), runs=1)
        yield Figure("Overview, nothing analysed yet", overview)
        yield Figure("API: save and rescore", milliseconds(self._edit, runs=31))
        if self.rows.search(label := "Browser: keystroke to score"):
            yield Figure(label, self._keystroke())
        yield self._memory("with the editor open")
        yield from self._each(requests.of_every_route(world, "GET"))
        yield self._memory("after every page and export")
        yield from self._each(requests.of_every_route(world, "(?!GET)"))
        yield from self._each(requests.of_every_mcp_tool(world))
        yield from self._each(requests.on_every_tool(world, self.design))
        yield self._memory("after every change too")

    def _each(self, all_requests: Iterable[Request]) -> Iterator[Figure]:
        """Sends each just after an edit, and then again. What it stored is taken back."""
        self._edit()
        for request in (each for each in all_requests if self.rows.search(each.label)):
            if request.method != "GET":
                self.world.save()
            first = self._send(request)
            # Nothing of an export is cached, and there are many.
            again = None if "/export/" in request.url else self._send(request)
            yield Figure(request.label, first, again, may_fold=request.label.startswith("`"))
            self._edit()

    def _send(self, request: Request) -> float | str:
        reply = requests.send(self.world, request)
        if request.method != "GET":
            wait_for_runs(self.server.database)
            self.world.restore()
        if reply.is_error or b'"isError":true' in reply.content[-200:]:
            return f"refused ({reply.status_code})"
        return reply.elapsed.total_seconds() * 1000

    def _edit(self) -> None:
        self.edited["title"] = f"Edited at {time.monotonic_ns()}"
        url = f"/api{self.world.toolset}/tools/{self.edited['name']}"
        self.server.client.put(url, json=self.edited, headers={"If-Match": "*"}).raise_for_status()

    def _keystroke(self) -> float:
        editor = f"{self.world.toolset}/tools/{self.world.values['real_tool_id']}/define"
        with sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            page.set_extra_http_headers(self.server.token())
            page.goto(self.server.url + editor)
            return float(median(page.evaluate(_KEYSTROKE) for _ in range(15)))

    def _memory(self, when: str) -> Figure:
        server = psutil.Process(self.server.process.pid)
        own, helping = (
            sum(each.memory_info().rss for each in processes) / 2**20
            for processes in ([server], server.children())
        )
        return Figure(f"Memory {when}, MB (of which the second process)", own + helping, helping)
