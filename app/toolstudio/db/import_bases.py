"""Queries on what a toolset remembers of its imports."""

from sqlmodel import Session, col, delete, func, select, tuple_

from toolstudio.db.tables.imports import ImportBaseRow
from toolstudio.design.serialized import ImportBase

# Each is as large as its file. Older ones serve only to restore a revision from before them.
_KEPT_FOR_EACH_SOURCE = 10


def latest(session: Session, toolset_id: str, format_name: str) -> dict[str, str]:
    """Returns the document of each source in this format, by the source's id."""
    is_ours = (col(ImportBaseRow.toolset_id) == toolset_id) & (ImportBaseRow.format == format_name)
    newest = select(ImportBaseRow.source_id, func.max(ImportBaseRow.revision)).where(is_ours)
    key = tuple_(col(ImportBaseRow.source_id), col(ImportBaseRow.revision))
    query = select(ImportBaseRow.source_id, ImportBaseRow.document).where(
        is_ours, key.in_(newest.group_by(ImportBaseRow.source_id))
    )
    found = session.exec(query.order_by(col(ImportBaseRow.revision).desc()))
    return {source_id: document for source_id, document in found if document}


def put(session: Session, toolset_id: str, revision: int, base: ImportBase) -> None:
    session.merge(ImportBaseRow(toolset_id=toolset_id, revision=revision, **base._asdict()))
    is_its = (col(ImportBaseRow.toolset_id) == toolset_id) & (
        ImportBaseRow.source_id == base.source_id
    )
    newest = (
        select(ImportBaseRow.revision).where(is_its).order_by(col(ImportBaseRow.revision).desc())
    )
    kept = session.exec(newest.limit(_KEPT_FOR_EACH_SOURCE)).all()
    session.exec(delete(ImportBaseRow).where(is_its, col(ImportBaseRow.revision) < kept[-1]))


def restore(session: Session, toolset_id: str, earlier: int, revision: int) -> None:
    """Stores each source's base as it was then. The later ones stay, in case they are restored."""
    query = select(ImportBaseRow).where(col(ImportBaseRow.toolset_id) == toolset_id)
    rows = session.exec(query.order_by(col(ImportBaseRow.revision))).all()
    then = {row.source_id: row.document for row in rows if row.revision <= earlier}
    formats = {row.source_id: row.format for row in rows if row.revision > earlier}
    for source_id, format_name in formats.items():
        base = ImportBase(source_id, format_name, then.get(source_id, ""))
        put(session, toolset_id, revision, base)


def forget(session: Session, toolset_id: str, revision: int) -> None:
    """For a revision that is undone, or what its import brought would pass for deleted."""
    is_undone = col(ImportBaseRow.revision) == revision
    session.exec(
        delete(ImportBaseRow).where(col(ImportBaseRow.toolset_id) == toolset_id, is_undone)
    )
