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
    from pydantic import ValidationError

    from app.services.settings import Settings
    from app.web.application import create_app
    from app.web.security import LOOPBACK

    try:
        settings = Settings(**{k: v for k, v in flags.items() if v is not None})  # type: ignore[arg-type]
    except ValidationError as error:
        name, reason = error.errors()[0]["loc"][0], error.errors()[0]["msg"]
        raise BadInput(
            Message("The setting `{name}` is wrong: {reason}", name=name, reason=reason)
        ) from error
    listener = _listen(settings.host, settings.port)
    app = create_app(settings)
    url = _url(settings.host, settings.port)
    notify(Message("Tool Studio is at {url}, with its data in {path}", url=url, path=settings.db))
    if settings.host not in LOOPBACK:
        notify(Message("There is no sign-in: anyone who can reach this address can edit."))
    if not no_browser:
        Thread(target=webbrowser.open, args=[url], daemon=True).start()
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


def _url(host: str, port: int) -> str:
    reachable = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{reachable}]:{port}" if ":" in reachable else f"http://{reachable}:{port}"
