from collections.abc import Callable
from typing import TypeVar

import click

from toolstudio.cli.console import notify, print_document, translate
from toolstudio.i18n.message import Message

Command = TypeVar("Command", bound=Callable[..., None])


def server_options(command: Command) -> Command:
    """Adds the parameters that say which server to connect to, and how."""
    target = click.argument("target", nargs=-1, required=True, metavar="URL | -- COMMAND...")
    headers = click.option(
        "-H",
        "--header",
        "headers",
        multiple=True,
        metavar='"NAME: VALUE"',
        help=translate(Message("Send this HTTP header. May be repeated.")),
    )
    timeout = click.option(
        "--timeout",
        type=click.FloatRange(0, min_open=True),
        default=30,
        help=translate(Message("Give up after this many seconds. By default, 30.")),
    )
    return target(headers(timeout(command)))


@click.command(
    help=translate(
        Message("Print a running server's tools as a design file. Give a URL, or -- and a command.")
    )
)
@server_options
def pull(target: tuple[str, ...], headers: tuple[str, ...], timeout: float) -> None:
    from toolstudio.connection import address_of
    from toolstudio.formats import design_file
    from toolstudio.services.toolsets.pull import from_server

    imported = from_server(address_of(target, headers), timeout)
    for notice in imported.notices:
        notify(notice)
    print_document(design_file.write(imported.design, is_pulled=True))
