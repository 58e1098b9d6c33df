"""Statements that every request or every edit runs, and so are prepared when their module loads.

SQLAlchemy writes their SQL and converts their values, but they go straight to the driver. The
ORM's way there and back takes ten times as long as such a statement itself.
"""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any, Generic, TypeVar, cast

from sqlalchemy import ClauseElement, Connection, Dialect, Select
from sqlalchemy.engine.interfaces import DBAPICursor
from sqlalchemy.sql.compiler import SQLCompiler
from sqlmodel import Session, SQLModel

Record = TypeVar("Record")


class _Compiled:
    """A statement for one kind of database."""

    def __init__(self, statement: ClauseElement, dialect: Dialect) -> None:
        compiled = cast(SQLCompiler, statement.compile(dialect=dialect))
        binds = {name: bind for bind, name in compiled.bind_names.items()}
        self.sql, self._dialect = compiled.string, dialect
        # The values that are part of the statement, such as its limit.
        self._constants = {name: bind.value for name, bind in binds.items() if not bind.required}
        self._writers = [
            (name, write)
            for name, bind in binds.items()
            if (write := bind.type.dialect_impl(dialect).bind_processor(dialect))
        ]
        self._columns = list(statement.selected_columns) if isinstance(statement, Select) else []
        self._readers: list[tuple[int, Callable[[Any], Any]]] | None = None

    def parameters(self, values: dict[str, object]) -> dict[str, object]:
        parameters = self._constants | values
        for name, write in self._writers:
            parameters[name] = write(parameters[name])
        return parameters

    def rows(self, cursor: DBAPICursor) -> Sequence[Sequence[Any]]:
        if not self._columns:
            return []
        if self._readers is None:
            self._readers = self._readers_for([column[1] for column in cursor.description])
        if not self._readers:
            return cursor.fetchall()
        rows = list(map(list, cursor.fetchall()))
        for position, read in self._readers:
            for row in rows:
                row[position] = read(row[position])
        return rows

    def _readers_for(self, type_codes: list[object]) -> list[tuple[int, Callable[[Any], Any]]]:
        types = [column.type.dialect_impl(self._dialect) for column in self._columns]
        return [
            (position, read)
            for position, code in enumerate(type_codes)
            if (read := types[position].result_processor(self._dialect, code))
        ]


class Statement:
    def __init__(self, statement: ClauseElement) -> None:
        self._compiled = cache(partial(_Compiled, statement))

    def run(self, session: Session, **values: object) -> Sequence[Sequence[Any]]:
        # Otherwise the statement would not see what was changed through the ORM.
        session.flush()
        connection = cast(Connection, session.bind)
        compiled, cursor = self._compiled(connection.dialect), connection.connection.cursor()
        cursor.execute(compiled.sql, compiled.parameters(values))
        return compiled.rows(cursor)


class RecordQuery(Generic[Record]):
    def __init__(self, record: Callable[..., Record], query: Select[*tuple[Any, ...]]) -> None:
        """`record` is given the columns of each row."""
        self._record, self._statement = record, Statement(query)

    def all(self, session: Session, **values: object) -> list[Record]:
        return [self._record(*row) for row in self._statement.run(session, **values)]

    def first(self, session: Session, **values: object) -> Record | None:
        return next(iter(self.all(session, **values)), None)


def select_fields(table: type[SQLModel], fields: Sequence[str]) -> Select[Any]:
    return Select(*(getattr(table, name) for name in fields))
