import socket
import webbrowser
from contextlib import closing
from threading import Thread

import click

from toolstudio.cli.address import record_address
from toolstudio.cli.console import notify, translate
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message


@click.command(help=translate(Message("Open the studio in the browser.")))
@click.option("--host", help=translate(Message("The address to listen on. By default, 127.0.0.1.")))
@click.option("--port", type=int, help=translate(Message("By default, 8750.")))
@click.option(
    "--workers", type=int, help=translate(Message("How many processes serve. By default, 1."))
)
@click.option("--no-browser", is_flag=True, help=translate(Message("Do not open a browser.")))
def serve(no_browser: bool, **flags: str | int | None) -> None:
    from toolstudio.db.database import Database
    from toolstudio.db.location import shown
    from toolstudio.server import workers
    from toolstudio.services.auth.signin import start_link
    from toolstudio.services.config import load_config, unknown_variables

    config = load_config(**flags)
    for name in unknown_variables():
        notify(Message("There is no setting `{name}`, so it is ignored.", name=name))
    listener = _listen(config.host, config.port)
    with closing(Database(config.db)) as database:
        secret = start_link(database)
    record_address(config)
    url, path = config.address, shown(config.db)
    notify(Message("Tool Studio is at {url}, with its data in {path}", url=url, path=path))
    if secret:
        url += f"/start#{secret}"
        notify(
            Message(
                "Until an admin can sign in another way, this link signs in once: {url}", url=url
            )
        )
    if not no_browser:
        Thread(target=webbrowser.open, args=[url], daemon=True).start()
    workers.run(config, listener)


def _listen(host: str, port: int) -> socket.socket:
    """Opens the socket early, so that the browser's first request waits instead of failing."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        raise BadInput(
            Message(
                "Cannot listen on {host}:{port}: {reason}. Try another `--port`.",
                host=host,
                port=port,
                reason=error.strerror,
            )
        ) from error
    # Otherwise a reply's body waits some 40 ms for the acknowledgement of its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
