"""Times each feature through page, API and command, at three sizes, beside agent-friend.

Usage: python -m benchmarks.timings TOOLS.json...
"""

import json
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from typing import TypeAlias

from agent_friend.grade import grade_tools
from playwright.sync_api import sync_playwright

from benchmarks.studio import COMMAND, Studio, design_of, running
from toolstudio.schema.json_values import JsonObject

Figures: TypeAlias = Iterator[tuple[str, float]]

SIZES = (10, 100, 1_000)
PAGES = (
    *("", "/prompts", "/overlap", "/budget", "/clients", "/mock", "/review", "/history"),
    *("/listing", "/responses", "/export/mcp", "/work", "/shared/arguments", "/hints"),
)
EXPORTS = ("mcp", "python", "openai-chat-strict", "markdown")
# From a keystroke until the page has taken in the server's reply and drawn it.
KEYSTROKE = """async () => {
  const text = document.getElementById("/definition/description");
  await new Promise((resolve) => setTimeout(resolve, 120));
  const start = performance.now();
  text.value += " word";
  text.dispatchEvent(new Event("input", { bubbles: true }));
  do await new Promise(requestAnimationFrame);
  while (document.getElementById("save-state").dataset.state !== "saved");
  return performance.now() - start;
}"""


def milliseconds(action: Callable[[], object], runs: int = 3) -> float:
    def once() -> float:
        start = time.perf_counter()
        action()
        return (time.perf_counter() - start) * 1000

    return median(once() for _ in range(runs))


def through_the_studio(studio: Studio, design: JsonObject) -> Figures:
    yield "Server start", studio.seconds_to_start * 1000
    pasted = {"text": json.dumps(design)}
    yield "Page: import preview", milliseconds(partial(studio.post, "/import", data=pasted))
    yield "API: import", milliseconds(partial(studio.add, design))
    toolset = studio.add(design)
    yield "Page: overview, first time", milliseconds(partial(studio.get, toolset), 1)
    tool = dict(design["tools"][0])

    def save() -> None:
        tool["description"] = f"{tool.get('description', '')} word"
        url = f"/api{toolset}/tools/{tool['name']}"
        studio.client.put(url, json=tool, headers={"If-Match": "*"}).raise_for_status()

    def once_after_an_edit(url: str) -> float:
        save()
        return milliseconds(partial(studio.get, url), 1)

    def after_an_edit(url: str) -> float:
        return median(once_after_an_edit(url) for _ in range(3))

    yield "API: save and rescore", milliseconds(save, 31)
    editor = studio.editors(toolset)[0]
    yield "Browser: keystroke to score", keystroke(studio, editor)
    yield "Page: editor", after_an_edit(editor)
    yield "Server memory with it open, MB", studio.megabytes
    for path in PAGES:
        yield f"Page: {path[1:].partition('?')[0] or 'overview'}", after_an_edit(toolset + path)
    yield "API: report", after_an_edit(f"/api{toolset}/report")
    for name in EXPORTS:
        url = f"/api{toolset}/export/{name}"
        yield f"API: export {name}", milliseconds(partial(studio.get, url))
    listing = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}
    mock = f"{toolset.replace('toolsets', 'mock')}/mcp"
    yield "Mock: list the tools", milliseconds(partial(studio.post, mock, json=listing))
    yield from changing_every_tool(studio, toolset, design)
    yield "Server memory after all this, MB", studio.megabytes


def changing_every_tool(studio: Studio, toolset: str, design: JsonObject) -> Figures:
    """Each can be done only once, since the second time there is less to do."""
    edit = {"action": "replace", "find": "_", "replacement": "-", "places": "tool-names"}
    steps = {"preview": "/bulk/preview", "its figures": "/bulk/impact", "apply": "/bulk"}
    for label, path in steps.items():
        send = partial(studio.post, toolset + path, data=edit)
        yield f"Renaming every tool: {label}", milliseconds(send, 1)
    tools = [tool | {"title": "Changed in the file"} for tool in design["tools"]]
    merge = partial(studio.post, f"/api{toolset}/imports", json={"tools": tools})
    yield "API: merge a change to every tool", milliseconds(merge, 1)


def keystroke(studio: Studio, editor: str) -> float:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_extra_http_headers({"Authorization": studio.client.headers["Authorization"]})
        page.goto(str(studio.client.base_url.join(editor)))
        return float(median(page.evaluate(KEYSTROKE) for _ in range(15)))


def through_commands(path: Path, edited: Path) -> Figures:
    def run(*arguments: str | Path) -> None:
        done = subprocess.run([COMMAND, *arguments], capture_output=True, check=False)
        if done.returncode > 1:
            raise RuntimeError(done.stderr)

    yield "Command: --help", milliseconds(partial(run, "--help"))
    yield "Command: check", milliseconds(partial(run, "check", path, "--format=json"))
    yield "Command: fix", milliseconds(partial(run, "fix", path))
    yield "Command: route", milliseconds(partial(run, "route", path))
    yield "Command: diff", milliseconds(partial(run, "diff", path, edited))
    yield "Command: export mcp", milliseconds(partial(run, "export", path, "--to=mcp"))


def with_a_tenth_edited(design: JsonObject) -> JsonObject:
    tools = [*design["tools"]]
    tools[::10] = [tool | {"description": "Shows one order."} for tool in tools[::10]]
    return design | {"tools": tools}


def figures_for(design: JsonObject) -> Figures:
    with tempfile.TemporaryDirectory() as folder:
        with running(Path(folder)) as studio:
            yield from through_the_studio(studio, design)
        path, edited = Path(folder, "design.json"), Path(folder, "edited.json")
        path.write_text(json.dumps(design))
        edited.write_text(json.dumps(with_a_tenth_edited(design)))
        yield from through_commands(path, edited)
    yield "agent-friend: grade, in process", milliseconds(partial(grade_tools, design["tools"]))


def main(paths: list[Path]) -> None:
    columns = [dict(figures_for(design_of(paths, size))) for size in SIZES]
    print("| | " + " | ".join(f"{size:,} tools" for size in SIZES) + " |\n|---|---|---|---|")
    for label in columns[0]:
        print(f"| {label} | " + " | ".join(f"{column[label]:,.0f}" for column in columns) + " |")


if __name__ == "__main__":
    main(list(map(Path, sys.argv[1:])))
