import gc
import os
import socket
import webbrowser
from threading import Thread

import click

from app.cli.console import notify, say
from app.spec.errors import BadInput
from app.spec.message import Message


@click.command(help=say(Message("Open the studio in the browser.")))
@click.option("--host", help=say(Message("The address to listen on. By default, 127.0.0.1.")))
@click.option("--port", type=int, help=say(Message("By default, 8750.")))
@click.option("--no-browser", is_flag=True, help=say(Message("Do not open a browser.")))
def serve(no_browser: bool, **flags: str | int | None) -> None:
    import uvicorn

    from app.services.settings import load_settings
    from app.services.signin import start_link
    from app.web.application import create_app

    settings = load_settings(**flags)
    listener = _listen(settings.host, settings.port)
    app = create_app(settings)
    url = settings.address
    notify(Message("Tool Studio is at {url}, with its data in {path}", url=url, path=settings.db))
    if secret := start_link(app.state.database):
        url += f"/start/{secret}"
        notify(Message("Until the admin sets a password, this link signs in once: {url}", url=url))
    if not no_browser:
        Thread(target=webbrowser.open, args=[url], daemon=True).start()
    # Or else the worker process would import whatever lies in the current folder.
    os.environ["PYTHONSAFEPATH"] = "1"
    # What is loaded by now stays, so no request need wait while the collector goes through it.
    gc.freeze()
    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    """Listening before the browser opens means that its first request waits rather than fails."""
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
