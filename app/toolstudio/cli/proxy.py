import sys

import click

from toolstudio.cli.console import notify, profile_option, read_design, read_file, translate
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
@profile_option
@server_options
def proxy(
    design: str,
    profile: str | None,
    target: tuple[str, ...],
    headers: tuple[str, ...],
    timeout: float,
) -> None:
    import anyio

    from toolstudio.connection import address_of
    from toolstudio.design.profile_design import for_profile
    from toolstudio.services.proxy.server import serve

    if design == "-":
        raise BadInput(Message("The client talks on standard input, so DESIGN must be a file."))
    served = for_profile(read_design(design, read_file(design)).design, profile)
    # Each call takes some thirty turns of the event loop, and uvloop's are the quickest.
    loop = {"use_uvloop": sys.platform != "win32"}
    anyio.run(serve, served, address_of(target, headers), timeout, notify, backend_options=loop)
