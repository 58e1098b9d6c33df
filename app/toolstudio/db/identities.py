"""Queries on the accounts that people have at the OpenID Connect provider."""

from sqlmodel import Session, col, select

from toolstudio.db.tables.people import IdentityRow


def get(session: Session, issuer: str, subject: str) -> IdentityRow | None:
    return session.get(IdentityRow, (issuer, subject))


def linked(session: Session, issuer: str, user_id: str | None = None) -> list[IdentityRow]:
    """Those that sign someone in: one user's or, by default, everyone's."""
    query = select(IdentityRow).where(IdentityRow.issuer == issuer, col(IdentityRow.is_linked))
    if user_id:
        query = query.where(IdentityRow.user_id == user_id)
    return list(session.exec(query))


def any_linked(session: Session, user_ids: list[str]) -> bool:
    query = select(IdentityRow).where(
        col(IdentityRow.user_id).in_(user_ids), col(IdentityRow.is_linked)
    )
    return session.exec(query).first() is not None


def put(session: Session, issuer: str, subject: str, user_id: str, label: str) -> None:
    session.merge(IdentityRow(issuer=issuer, subject=subject, user_id=user_id, label=label))
