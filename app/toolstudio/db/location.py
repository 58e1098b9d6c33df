"""Where a database is: the path of a SQLite file, or the URL of a PostgreSQL database."""

import re
from pathlib import Path
from typing import TypeAlias

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message

Location: TypeAlias = Path | URL

_ANY_URL = re.compile(r"([\w+]{2,}):/")
_POSTGRES_SCHEMES = ("postgresql", "postgres", "postgresql+psycopg")
# It does not quote the URL, which may hold a password.
_NO_DATABASE = Message(
    "A database is a file's path, or a URL such as `postgresql://USER:PASSWORD@HOST:5432/NAME`. "
    "Percent-encode any `@` or `/` in the password."
)


def parse_location(text: str) -> Location:
    if (scheme := _ANY_URL.match(text.strip())) is None:
        return Path(text).expanduser()
    try:
        url = make_url(text.strip())
    except (ArgumentError, ValueError):
        raise BadInput(_NO_DATABASE) from None
    if scheme[1].lower() not in _POSTGRES_SCHEMES or "@" in f"{url.host}{url.database}":
        raise BadInput(_NO_DATABASE)
    return url.set(drivername="postgresql")


def shown(location: Location) -> str:
    """Without a password, which may also be among a URL's parameters."""
    return str(location.set(query={}) if isinstance(location, URL) else location)


def require_file(path: Path) -> None:
    """For a command that reads a database, since opening a wrong path would make an empty one."""
    if not path.is_file():
        raise BadInput(Message("There is no database at `{path}`.", path=path))
