import click

from app.cli.console import notify, print_document, say
from app.spec.errors import BadInput
from app.spec.message import Message


@click.command(
    help=say(
        Message("Print a running server's tools as a design file. Give a URL, or -- and a command.")
    )
)
@click.argument("target", nargs=-1, required=True, metavar="URL | -- COMMAND...")
@click.option(
    "-H",
    "--header",
    "headers",
    multiple=True,
    metavar='"NAME: VALUE"',
    help=say(Message("Send this HTTP header. May be repeated.")),
)
@click.option(
    "--timeout",
    type=click.FloatRange(0, min_open=True),
    default=30,
    help=say(Message("Give up after this many seconds. By default, 30.")),
)
def pull(target: tuple[str, ...], headers: tuple[str, ...], timeout: float) -> None:
    from app.formats import design_file
    from app.services import pull as servers

    if len(target) == 1 and "://" in target[0]:
        imported = servers.from_url(target[0], servers.header_lines(headers), timeout)
    elif headers:
        raise BadInput(Message("Headers are for a URL. A command gets your environment."))
    else:
        imported = servers.from_command(target, timeout)
    for notice in imported.notices:
        notify(notice)
    print_document(design_file.write(imported.design))
