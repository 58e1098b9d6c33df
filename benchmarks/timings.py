"""Times the pages, a live edit in Chromium, and the commands, on the tools of one file.

Usage: python -m benchmarks.timings TOOLS.json [COUNT]

With COUNT, the file's tools are repeated under new names until there are that many.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import median

import httpx2
from playwright.sync_api import sync_playwright

from app.formats.reading import read_bytes

STUDIO, PORT = Path(sys.executable).parent / "toolstudio", 8759
# From a keystroke until the page has taken in the server's reply and drawn it.
KEYSTROKE = """async () => {
  const text = document.getElementById("/definition/description");
  const start = performance.now();
  text.value += " word";
  text.dispatchEvent(new Event("input", { bubbles: true }));
  do await new Promise(requestAnimationFrame);
  while (document.getElementById("save-state").dataset.state !== "saved");
  return performance.now() - start;
}"""


def show(label: str, action: Callable[[], object], runs: int = 9) -> None:
    def once() -> float:
        start = time.perf_counter()
        action()
        return time.perf_counter() - start

    print(f"{label:28}{median(once() for _ in range(runs)) * 1000:7.0f} ms")


@contextmanager
def running(folder: Path) -> Iterator[httpx2.Client]:
    environment = os.environ | {"TOOLSTUDIO_DB": str(folder / "studio.db")}
    command = [str(STUDIO), "--no-browser", f"--port={PORT}"]
    subprocess.run([STUDIO, "user", "add", "ada"], env=environment, capture_output=True, check=True)
    token = subprocess.check_output([STUDIO, "token", "add", "ada"], env=environment, text=True)
    with subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) as server:
        client = httpx2.Client(
            base_url=f"http://127.0.0.1:{PORT}", follow_redirects=True, timeout=60
        )
        client.headers["Authorization"] = f"Bearer {token.strip()}"
        for _ in range(100):
            with suppress(httpx2.ConnectError):
                client.get("/healthz")
                break
            time.sleep(0.1)
        try:
            yield client
        finally:
            server.terminate()


def time_pages(client: httpx2.Client, path: Path) -> None:
    replies = []
    upload = {"file": (path.name, path.read_bytes())}
    show("import, to the overview", lambda: replies.append(client.post("/import", files=upload)), 1)
    toolset = replies[0].url.path
    first = client.get(f"{toolset}/export/design/download").json()["toolNotes"][0]["id"]
    editor = f"{toolset}/tools/{first}/define"
    show("overview", lambda: client.get(toolset).raise_for_status())
    show("editor", lambda: client.get(editor).raise_for_status())
    show("client matrix", lambda: client.get(f"{toolset}/clients").raise_for_status())
    download = f"{toolset}/export/python/download"
    show("download python", lambda: client.get(download).raise_for_status(), 3)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_extra_http_headers({"Authorization": client.headers["Authorization"]})
        page.goto(f"http://127.0.0.1:{PORT}{editor}")
        typical = median(page.evaluate(KEYSTROKE) for _ in range(21))
        print(f"{'keystroke to score':28}{typical:7.0f} ms")
    time_team(client, toolset)


def time_team(client: httpx2.Client, toolset: str) -> None:
    for page in ("review", "history", "history/trend", "history/compare?old=1&new=2"):
        show(page.partition("?")[0], partial(fetch, client, f"{toolset}/{page}"))
    show("API, report", partial(fetch, client, f"/api{toolset}/report"))
    tool = fetch(client, f"/api{toolset}/export/mcp").json()["tools"][0]

    def save() -> None:
        tool["description"] += " word"
        url = f"/api{toolset}/tools/{tool['name']}"
        client.put(url, json=tool, headers={"If-Match": "*"}).raise_for_status()

    show("API, save and rescore", save, 21)


def fetch(client: httpx2.Client, url: str) -> httpx2.Response:
    return client.get(url).raise_for_status()


def time_commands(path: Path) -> None:
    def command(*arguments: str | Path) -> Callable[[], object]:
        return lambda: subprocess.run([STUDIO, *arguments], capture_output=True, check=False)

    show("toolstudio check", command("check", path, "--format=json"), 3)
    show("toolstudio export, mcp", command("export", path, "--to=mcp"), 3)
    show("toolstudio --help", command("--help"))


def main(source: str, count: str = "") -> None:
    tools = [tool.definition for tool in read_bytes(Path(source).read_bytes()).design.tools]
    if count:
        repeated = enumerate(islice(cycle(tools), int(count)))
        tools = [tool | {"name": f"{tool['name']}_{number}"} for number, tool in repeated]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "tools.json")
        path.write_text(json.dumps(tools, ensure_ascii=False), encoding="utf-8")
        with running(Path(folder)) as client:
            time_pages(client, path)
        time_commands(path)


if __name__ == "__main__":
    main(*sys.argv[1:])
