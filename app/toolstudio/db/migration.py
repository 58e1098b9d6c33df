"""Brings a database's tables up to this version of the studio."""

import re

from sqlalchemy import Connection, inspect, text

from toolstudio.db.location import Location, shown
from toolstudio.db.tables import all_tables
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message
from toolstudio.paths import ROOT

_FIRST_TABLES = {"alembic_version", "toolset", "tool"}
_STORED_REVISION = text("SELECT version_num FROM alembic_version")


def migrate(connection: Connection, location: Location) -> None:
    """The caller holds the write lock, so that processes which start together take turns."""
    tables, path = set(inspect(connection).get_table_names()), shown(location)
    if tables and not tables >= _FIRST_TABLES:
        message = Message("`{path}` is another program's database. Choose a new or an empty one.")
        raise BadInput(message.with_values({"path": path}))
    if not tables or connection.scalar(_STORED_REVISION) != latest_revision():
        _upgrade(connection, path, is_empty=not tables)


def latest_revision() -> str:
    """Revisions are numbered in order. Reading them as text spares most starts loading Alembic."""
    sources = (path.read_text("utf-8") for path in (ROOT / "migrations/versions").glob("*.py"))
    return str(max(re.findall(r'^revision = "(.*)"', "\n".join(sources), re.MULTILINE)))


def _upgrade(connection: Connection, path: str, is_empty: bool) -> None:
    from alembic import command
    from alembic.config import Config
    from alembic.util import CommandError

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(ROOT / "migrations").replace("%", "%%"))
    if is_empty and connection.dialect.name != "sqlite":
        # The first migrations hold SQL that only SQLite understands.
        all_tables().create_all(connection)
        return command.stamp(config, "head")
    try:
        command.upgrade(config, "head")
    except CommandError as error:
        raise BadInput(
            Message("The database `{path}` is from a newer Tool Studio. Upgrade first.", path=path)
        ) from error
