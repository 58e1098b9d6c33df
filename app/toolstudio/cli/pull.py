import click

from toolstudio.cli.console import notify, print_document, translate
from toolstudio.i18n.message import Message


@click.command(
    help=translate(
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
    help=translate(Message("Send this HTTP header. May be repeated.")),
)
@click.option(
    "--timeout",
    type=click.FloatRange(0, min_open=True),
    default=30,
    help=translate(Message("Give up after this many seconds. By default, 30.")),
)
def pull(target: tuple[str, ...], headers: tuple[str, ...], timeout: float) -> None:
    from toolstudio.connection import address_of
    from toolstudio.formats import design_file
    from toolstudio.services.toolsets.pull import from_server

    imported = from_server(address_of(target, headers), timeout)
    for notice in imported.notices:
        notify(notice)
    print_document(design_file.write(imported.design, is_pulled=True))
