import click

from toolstudio.cli.console import notify, read_design, read_file, translate
from toolstudio.cli.pull import server_options
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message


@click.command(
    help=translate(
        Message(
            "Serve DESIGN over stdio in front of a running server. Give a URL, or -- and a command."
        )
    )
)
@click.argument("design")
@server_options
def proxy(design: str, target: tuple[str, ...], headers: tuple[str, ...], timeout: float) -> None:
    import anyio

    from toolstudio.connection import address_of
    from toolstudio.services.proxy.server import serve

    if design == "-":
        raise BadInput(Message("The client talks on standard input, so DESIGN must be a file."))
    served = read_design(design, read_file(design)).design
    anyio.run(serve, served, address_of(target, headers), timeout, notify)
