"""The hosts that webhooks may call. There are none until an admin names them."""

import re

import httpx2

from toolstudio.db import webhooks
from toolstudio.db.database import Database
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message
from toolstudio.services.auth import accounts
from toolstudio.services.auth.records import User

_HOST = re.compile(r"[\w.:-]{1,253}", re.ASCII)
_NOT_AN_ADDRESS = Message(
    "That is not an `http://` or `https://` address with one host name. A `*` cannot be used."
)


def origin_of(address: str) -> str:
    """The scheme, host and port that a request would go to, read by the client that sends it."""
    try:
        # The first reading keeps a default port if the scheme is in capitals.
        url = httpx2.URL(str(httpx2.URL(address)))
    except (httpx2.InvalidURL, UnicodeError):
        # The library's error may quote the address, which is a secret.
        raise BadInput(_NOT_AN_ADDRESS) from None
    has_host = _HOST.fullmatch(url.raw_host.decode()) and 0 <= (url.port or 0) < 2**16
    if url.scheme not in ("http", "https") or not has_host:
        raise BadInput(_NOT_AN_ADDRESS)
    return f"{url.scheme}://{url.netloc.decode()}"


def allowed(database: Database) -> dict[str, int]:
    """The origins, each with the number of webhooks that call it."""
    with database.reading() as session:
        return webhooks.hosts(session)


def allow(database: Database, admin: User, host: str) -> None:
    """A bare name means HTTPS. Of a whole URL, only the origin is kept."""
    origin = origin_of(host if "://" in host else f"https://{host}")
    with accounts.writing_as_admin(database, admin) as session:
        webhooks.allow(session, origin)


def disallow(database: Database, admin: User, origin: str) -> None:
    with accounts.writing_as_admin(database, admin) as session:
        webhooks.disallow(session, origin)
