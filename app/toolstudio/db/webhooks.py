"""Queries on webhooks, their deliveries and the hosts that they may call."""

from collections.abc import Sequence

from sqlmodel import Session, col, delete, func, select

from toolstudio.db.enums import DeliveryState
from toolstudio.db.tables.webhooks import DeliveryRow, WebhookHostRow, WebhookRow
from toolstudio.errors import NotFound
from toolstudio.i18n.message import Message

RECENT_DELIVERIES = 20
_NEWEST_FIRST = col(DeliveryRow.created_at).desc()


def hosts(session: Session) -> dict[str, int]:
    """The allowed origins, each with the number of webhooks that call it."""
    users = select(func.count()).where(WebhookRow.origin == WebhookHostRow.origin).scalar_subquery()
    return dict(session.exec(select(WebhookHostRow.origin, users).order_by("origin")).all())


def is_allowed(session: Session, origin: str) -> bool:
    return session.get(WebhookHostRow, origin) is not None


def allow(session: Session, origin: str) -> None:
    session.merge(WebhookHostRow(origin=origin))


def disallow(session: Session, origin: str) -> None:
    session.exec(delete(WebhookHostRow).where(col(WebhookHostRow.origin) == origin))


def of_toolset(session: Session, toolset_id: str) -> Sequence[WebhookRow]:
    query = select(WebhookRow).where(WebhookRow.toolset_id == toolset_id)
    return session.exec(query.order_by(col(WebhookRow.created_at))).all()


def find(session: Session, webhook_id: str) -> WebhookRow | None:
    return session.get(WebhookRow, webhook_id)


def get(session: Session, toolset_id: str, webhook_id: str) -> WebhookRow:
    row = find(session, webhook_id)
    if row is None or row.toolset_id != toolset_id:
        raise NotFound(Message("There is no such webhook. It may have been removed."))
    return row


def add(session: Session, row: WebhookRow | DeliveryRow) -> None:
    session.add(row)


def remove(session: Session, row: WebhookRow) -> None:
    session.delete(row)


def find_delivery(session: Session, webhook_id: str, delivery_id: str) -> DeliveryRow | None:
    row = session.get(DeliveryRow, delivery_id)
    return row if row and row.webhook_id == webhook_id else None


def oldest_due(session: Session, webhook_id: str) -> DeliveryRow | None:
    query = select(DeliveryRow).filter_by(webhook_id=webhook_id, state=DeliveryState.DUE)
    return session.exec(query.order_by(col(DeliveryRow.created_at)).limit(1)).first()


def recent_deliveries(session: Session, webhook_id: str) -> Sequence[DeliveryRow]:
    query = select(DeliveryRow).filter_by(webhook_id=webhook_id).order_by(_NEWEST_FIRST)
    return session.exec(query.limit(RECENT_DELIVERIES)).all()


def forget_old_deliveries(session: Session, webhook_id: str) -> None:
    """One that will still be tried is kept, however old."""
    own = select(DeliveryRow.id).filter_by(webhook_id=webhook_id).order_by(_NEWEST_FIRST)
    is_old = col(DeliveryRow.id).in_(own.offset(RECENT_DELIVERIES))
    is_over = col(DeliveryRow.state).in_([DeliveryState.DELIVERED, DeliveryState.FAILED])
    session.exec(delete(DeliveryRow).where(is_old, is_over))
