"""The `toolstudio` command. Each command imports what it needs when it runs, to start quickly."""

import gc
import io
import os
import sys
from typing import Any

import click

from toolstudio.cli.apply import apply
from toolstudio.cli.backup import backup
from toolstudio.cli.check import check
from toolstudio.cli.console import print_error, translate
from toolstudio.cli.diff import diff
from toolstudio.cli.export import export
from toolstudio.cli.fix import fix
from toolstudio.cli.move import move
from toolstudio.cli.people import token, user
from toolstudio.cli.proxy import proxy
from toolstudio.cli.pull import pull
from toolstudio.cli.push import push
from toolstudio.cli.route import route
from toolstudio.cli.serve import serve
from toolstudio.errors import StudioError
from toolstudio.i18n.message import Message

# These read files, print or write what they made of them, and end.
_BRIEF_COMMANDS = ("check", "fix", "export", "diff", "route")


class StudioGroup(click.Group):
    def __call__(self, *arguments: Any, **options: Any) -> Any:
        """Runs the group as the whole of a process, unlike `main`, which tests call too."""
        if len(sys.argv) < 2 or sys.argv[1] not in _BRIEF_COMMANDS:
            return self.main(*arguments, **options)
        # They make hardly any cycles, and to free every object at the end would take a fifth of
        # their time.
        gc.disable()
        try:
            return self.main(*arguments, **options)
        except SystemExit as stop:
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(int(stop.code or 0))

    def main(self, *arguments: Any, **options: Any) -> Any:
        # On Windows a pipe has a legacy encoding, which lacks some of the characters that we print.
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        return super().main(*arguments, **options)

    def parse_args(self, context: click.Context, arguments: list[str]) -> list[str]:
        """Runs `serve` when no command is named."""
        asks_the_group = arguments[:1] in (["--help"], ["--version"])
        if not arguments or (arguments[0].startswith("-") and not asks_the_group):
            arguments = ["serve", *arguments]
        return super().parse_args(context, arguments)

    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except StudioError as error:
            print_error(error)
            context.exit(2)


@click.group(
    cls=StudioGroup,
    commands=[
        serve,
        check,
        fix,
        export,
        diff,
        route,
        pull,
        apply,
        push,
        proxy,
        user,
        token,
        backup,
        move,
    ],
    help=translate(Message("Design MCP tools. Without a command, opens the studio.")),
)
@click.version_option(package_name="tool-studio")
def main() -> None:
    # Scoring makes many small objects and hardly any cycles, so the garbage collector can run
    # rarely.
    gc.set_threshold(50_000)
