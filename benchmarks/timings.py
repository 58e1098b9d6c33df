"""Times every page, route, MCP tool, export and command, and prints a table in Markdown."""

import re
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import click
from agent_friend.grade import grade_tools

from benchmarks import command_timings, server_timings
from benchmarks.studio import design_of
from benchmarks.table import Figure, markdown, milliseconds
from toolstudio.schema.json_values import JsonObject

_LEGEND = """
Times are in milliseconds. A request is timed just after an edit, and in brackets when it is sent
again. A command has its processor time in brackets. `/…` stands for the toolset's address."""


def _figures(design: JsonObject, rows: re.Pattern[str]) -> Iterator[Figure]:
    for timings in (server_timings, command_timings):
        with tempfile.TemporaryDirectory() as folder:
            yield from timings.figures(Path(folder), design, rows)
    grade = partial(grade_tools, design["tools"])
    yield Figure("agent-friend: grade, in process", milliseconds(grade))


@click.command(help=f"{__doc__} The tools are taken from FILES.")
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--size", "sizes", multiple=True, default=(10, 100, 1_000), help="May be repeated.")
@click.option("--rows", default="", help="Only the rows that match this regular expression.")
@click.option("--fold-below", default=100.0, help="Leave out routes quicker than this many ms.")
def main(files: tuple[Path, ...], sizes: tuple[int, ...], rows: str, fold_below: float) -> None:
    pattern = re.compile(rows, re.IGNORECASE)
    columns = {
        size: [it for it in _figures(design_of(files, size), pattern) if pattern.search(it.label)]
        for size in sizes
    }
    print(*markdown(columns, fold_below), _LEGEND, sep="\n")


if __name__ == "__main__":
    main()
