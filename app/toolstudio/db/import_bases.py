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
    return dict(session.exec(query.order_by(col(ImportBaseRow.revision).desc())).all())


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


def forget(session: Session, toolset_id: str, first: int, last: int) -> None:
    """For revisions that are undone, or what their imports brought would pass for deleted."""
    is_undone = col(ImportBaseRow.revision).between(first, last)
    session.exec(
        delete(ImportBaseRow).where(col(ImportBaseRow.toolset_id) == toolset_id, is_undone)
    )
