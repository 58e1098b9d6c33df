"""The `toolstudio` command. Each command imports what it needs when it runs, to start quickly."""

import gc
from typing import Any

import click

from app.cli.backup import backup
from app.cli.check import check
from app.cli.console import complain, say
from app.cli.diff import diff
from app.cli.export import export
from app.cli.people import token, user
from app.cli.pull import pull
from app.cli.route import route
from app.cli.serve import serve
from app.spec.errors import StudioError
from app.spec.message import Message


class Studio(click.Group):
    def parse_args(self, context: click.Context, arguments: list[str]) -> list[str]:
        """Without a command's name, `serve` is meant."""
        asks_the_group = arguments[:1] in (["--help"], ["--version"])
        if not arguments or (arguments[0].startswith("-") and not asks_the_group):
            arguments = ["serve", *arguments]
        return super().parse_args(context, arguments)

    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except StudioError as error:
            complain(error)
            context.exit(2)


@click.group(
    cls=Studio,
    commands=[serve, check, export, diff, route, pull, user, token, backup],
    help=say(Message("Design MCP tools. Without a command, opens the studio.")),
)
@click.version_option(package_name="tool-studio")
def main() -> None:
    # Scoring makes many small objects and hardly any cycles, so looking for them rarely pays.
    gc.set_threshold(50_000)
