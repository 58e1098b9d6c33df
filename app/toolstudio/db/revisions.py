"""Queries on a toolset's history."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import bindparam, text
from sqlmodel import Session, col, func, select, tuple_
from sqlmodel.sql.sqltypes import UTCDateTime

from toolstudio.db.statements import RecordQuery, Statement, select_fields
from toolstudio.db.tables.history import ContributionRow, RevisionRow, VersionRow
from toolstudio.db.tools import ToolEntry, tool_of
from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.toolset import Design
from toolstudio.errors import NotFound
from toolstudio.i18n.message import Message
from toolstudio.schema.json_parser import parse

_KEY = tuple_(col(VersionRow.toolset_id), col(VersionRow.id), col(VersionRow.revision))
# PostgreSQL's integers hold nothing larger.
_LARGEST = 2**31


def _newest_first(toolset_id: Any) -> Any:
    query = select(RevisionRow).where(RevisionRow.toolset_id == toolset_id)
    return query.order_by(col(RevisionRow.number).desc())


class Head(NamedTuple):
    """The latest revision, without its documents."""

    number: int
    is_sealed: bool
    started_at: datetime


class LastContribution(NamedTuple):
    revision: int
    at: datetime


_LATEST = _newest_first(bindparam("toolset")).limit(1)
_HEAD = RecordQuery(
    Head,
    _LATEST.with_only_columns(RevisionRow.number, RevisionRow.is_sealed, RevisionRow.started_at),
)
_LAST_CONTRIBUTION = RecordQuery(
    LastContribution,
    select_fields(ContributionRow, LastContribution._fields)
    .where(col(ContributionRow.toolset_id) == bindparam("toolset"))
    .where(col(ContributionRow.author_id) == bindparam("author"))
    .order_by(col(ContributionRow.revision).desc())
    .limit(1),
)
_DIGEST = RecordQuery(
    str,
    select(VersionRow.digest)
    .where(VersionRow.toolset_id == bindparam("toolset"), VersionRow.id == bindparam("tool"))
    .where(col(VersionRow.revision) <= bindparam("number"))
    .order_by(col(VersionRow.revision).desc())
    .limit(1),
)
# As text, because SQLAlchemy builds `ON CONFLICT` apart for each database.
_CONTRIBUTE = Statement(
    text("""
    INSERT INTO contribution (toolset_id, author_id, revision, at)
    VALUES (:toolset, :author, :number, :at)
    ON CONFLICT (toolset_id, author_id, revision) DO UPDATE SET at = excluded.at
""").bindparams(bindparam("at", type_=UTCDateTime()))
)
_COPY_VERSION = Statement(
    text("""
    INSERT INTO version (toolset_id, id, revision, name, digest, definition, notes)
    SELECT toolset_id, id, :number, name, digest, definition, notes
    FROM tool WHERE toolset_id = :toolset AND id = :id
    ON CONFLICT (toolset_id, id, revision) DO UPDATE SET
        name = excluded.name, digest = excluded.digest,
        definition = excluded.definition, notes = excluded.notes
""")
)


def digest_in(session: Session, toolset_id: str, tool_id: str, number: int) -> str | None:
    """That of the tool's last version up to this revision, if it had one by then."""
    return _DIGEST.first(session, toolset=toolset_id, tool=tool_id, number=number)


def head(session: Session, toolset_id: str) -> Head:
    [found] = _HEAD.all(session, toolset=toolset_id)
    return found


def last_contribution(session: Session, toolset_id: str, author_id: str) -> LastContribution | None:
    return _LAST_CONTRIBUTION.first(session, toolset=toolset_id, author=author_id)


def contribute(
    session: Session, toolset_id: str, author_id: str, number: int, at: datetime
) -> None:
    _CONTRIBUTE.run(session, toolset=toolset_id, author=author_id, number=number, at=at)


def latest(session: Session, toolset_id: str) -> RevisionRow:
    row: RevisionRow = session.exec(_LATEST, params={"toolset": toolset_id}).one()
    return row


def get(session: Session, toolset_id: str, number: int) -> RevisionRow:
    row = session.get(RevisionRow, (toolset_id, number)) if 0 < number < _LARGEST else None
    if row is None:
        raise NotFound(Message("There is no revision {number}.", number=number))
    return row


def between(session: Session, toolset_id: str, first: int, last: int) -> list[RevisionRow]:
    query = _newest_first(toolset_id).where(col(RevisionRow.number).between(first, last))
    return list(session.exec(query))


def contributions(
    session: Session, toolset_id: str, first: int, last: int
) -> Sequence[ContributionRow]:
    query = select(ContributionRow).where(
        ContributionRow.toolset_id == toolset_id, col(ContributionRow.revision).between(first, last)
    )
    return session.exec(query.order_by(col(ContributionRow.at))).all()


def changed_tool_names(
    session: Session, toolset_id: str, first: int, last: int
) -> Sequence[tuple[int, str]]:
    """Each revision's number with the name of each tool that it changed."""
    query = select(VersionRow.revision, VersionRow.name).where(
        VersionRow.toolset_id == toolset_id, col(VersionRow.revision).between(first, last)
    )
    return session.exec(query).all()


def keep_versions(session: Session, toolset_id: str, number: int, ids: Collection[str]) -> None:
    """Copies these tools into the revision, replacing any copies that it already holds."""
    for tool_id in ids:
        _COPY_VERSION.run(session, toolset=toolset_id, number=number, id=tool_id)


def _as_of(session: Session, toolset_id: str, number: int, column: Any) -> str:
    get(session, toolset_id, number)
    query = select(column).where(
        RevisionRow.toolset_id == toolset_id, RevisionRow.number <= number, column.is_not(None)
    )
    return str(session.exec(query.order_by(col(RevisionRow.number).desc()).limit(1)).one())


def settings(session: Session, toolset_id: str, number: int) -> ToolsetSettings:
    return ToolsetSettings(parse(_as_of(session, toolset_id, number, RevisionRow.header)))


def _current_in(toolset_id: str, number: int) -> Any:
    newest = (
        select(VersionRow.toolset_id, VersionRow.id, func.max(VersionRow.revision))
        .where(VersionRow.toolset_id == toolset_id, VersionRow.revision <= number)
        .group_by(VersionRow.toolset_id, VersionRow.id)
    )
    return _KEY.in_(newest)


def entries(session: Session, toolset_id: str, number: int) -> list[ToolEntry]:
    order = _as_of(session, toolset_id, number, RevisionRow.tool_ids).split()
    query = select(VersionRow.id, VersionRow.name, VersionRow.digest)
    found = session.connection().execute(query.where(_current_in(toolset_id, number)))
    by_id = {row[0]: ToolEntry._make(row) for row in found}
    return [by_id[tool_id] for tool_id in order]


def versions(
    session: Session, toolset_id: str, number: int, ids: Collection[str]
) -> list[VersionRow]:
    """These tools as they were in revision `number`, in the order of `ids`."""
    query = select(VersionRow).where(_current_in(toolset_id, number), col(VersionRow.id).in_(ids))
    by_id = {row.id: row for row in session.exec(query)}
    return [by_id[tool_id] for tool_id in ids]


def design(session: Session, toolset_id: str, number: int) -> Design:
    ids = [entry.id for entry in entries(session, toolset_id, number)]
    tools = list(map(tool_of, versions(session, toolset_id, number, ids)))
    return Design(settings(session, toolset_id, number), tools)


def first_design(session: Session, toolset_id: str, ids: Sequence[str]) -> Design:
    """Returns the settings and each of these tools as they were first stored."""
    oldest = (
        select(VersionRow.toolset_id, VersionRow.id, func.min(VersionRow.revision))
        .where(VersionRow.toolset_id == toolset_id)
        .group_by(VersionRow.toolset_id, VersionRow.id)
    )
    by_id = {row.id: row for row in session.exec(select(VersionRow).where(_KEY.in_(oldest)))}
    return Design(settings(session, toolset_id, 1), [tool_of(by_id[tool_id]) for tool_id in ids])
