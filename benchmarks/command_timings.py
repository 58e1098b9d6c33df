"""Times every command, each in a new process."""

import json
import os
import re
import resource
import shlex
import subprocess
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import TypeAlias

from benchmarks.studio import COMMAND, running, with_a_tenth_edited
from benchmarks.table import Figure, milliseconds
from toolstudio.cli.main import main
from toolstudio.schema.json_values import JsonObject

Times: TypeAlias = tuple[float, float]

# What follows each command's name. Any other, such as `move` to PostgreSQL, shows as not timed.
_ARGUMENTS = {
    "--help": "",
    "check": "design.json --format=json",
    "check --no-cache": "design.json --format=json",
    "fix": "design.json",
    "export": "design.json --to=mcp",
    "diff": "design.json edited.json",
    "route": "design.json",
    "pull": "{mock} --header 'Authorization: Bearer {token}'",
    "apply": "edited.json server.py",
    "push": "edited.json {toolset} --dry-run",
    # It ends as soon as it is connected, since its input is closed.
    "proxy": "design.json {mock} --header 'Authorization: Bearer {token}'",
    "user": "link ada",
    "token": "add ada",
    "backup": "copy-{run}.db",
}
# Beyond this many milliseconds one run is steady enough, and three would make the whole too long.
_LONG = 1_000


def figures(folder: Path, design: JsonObject, rows: re.Pattern[str]) -> Iterator[Figure]:
    # The start of `serve` is timed with the server.
    names = ["--help", "check --no-cache", *(name for name in main.commands if name != "serve")]
    labels = {name: f"Command: `{name}`" for name in names}
    if not (wanted := [name for name, label in labels.items() if rows.search(label)]):
        return
    (folder / "design.json").write_text(json.dumps(design))
    (folder / "edited.json").write_text(json.dumps(with_a_tenth_edited(design)))
    with running(folder) as studio:
        toolset = str(studio.client.base_url.join(studio.add(design)))
        token = studio.client.headers["Authorization"].split()[1]
        values = {"toolset": toolset, "mock": toolset.replace("toolsets", "mock") + "/mcp"}
        environment = {"TOOLSTUDIO_DB": "studio.db", "TOOLSTUDIO_TOKEN": token}

        def run(line: str, number: int = 0) -> Times:
            # Each run of a command has a cache of its own, which is empty the first time.
            cache = {"TOOLSTUDIO_CACHE": f"cache-{number}"}
            return _run(line.format(token=token, run=number, **values), folder, environment | cache)

        if "apply" in wanted:
            run("export design.json --to=decorators --output=server.py")
        for name in wanted:
            if name not in _ARGUMENTS:
                yield Figure(labels[name], "not timed")
                continue
            line = f"{name} {_ARGUMENTS[name]}"
            times = [run(line)]
            times += [run(line, number) for number in (1, 2) if times[0][0] < _LONG]
            yield Figure(labels[name], *map(median, zip(*times, strict=True)))
            if name == "check":
                times = [run(line) for _ in range(3)]
                yield Figure(f"{labels[name]}, again", *map(median, zip(*times, strict=True)))


def _run(line: str, folder: Path, environment: dict[str, str]) -> Times:
    """Returns the time on the clock, and the processor time of it and of any process it started."""

    def run() -> None:
        done = subprocess.run(
            [COMMAND, *shlex.split(line)],
            cwd=folder,
            env=os.environ | environment,
            input=b"",
            capture_output=True,
            check=False,
        )
        # With 1, a command reports that it found something.
        if done.returncode not in (0, 1) or b"Traceback" in done.stderr:
            raise RuntimeError(f"{line}: {done.stderr.decode()}")

    before = _processor_milliseconds()
    return milliseconds(run, runs=1), _processor_milliseconds() - before


def _processor_milliseconds() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return (used.ru_utime + used.ru_stime) * 1000
