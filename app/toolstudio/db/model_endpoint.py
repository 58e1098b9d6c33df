"""Queries on the endpoint that an admin has set."""

from sqlmodel import Session

from toolstudio.db.tables.models import EndpointRow


def get(session: Session) -> EndpointRow | None:
    return session.get(EndpointRow, 1)


def put(session: Session, settings: str, encrypted_key: str) -> None:
    session.merge(EndpointRow(settings=settings, encrypted_key=encrypted_key))


def remove(session: Session) -> None:
    if row := get(session):
        session.delete(row)
