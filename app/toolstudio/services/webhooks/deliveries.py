"""Stores a delivery with its event, and sends it in the background until it arrives."""

import random
from datetime import timedelta
from http import HTTPStatus
from typing import ClassVar

from pydantic import Field
from sqlmodel import Session

from toolstudio.db import toolsets, webhooks
from toolstudio.db.enums import DeliveryFailure, DeliveryState
from toolstudio.db.tables.columns import now
from toolstudio.db.tables.webhooks import DeliveryRow, WebhookRow
from toolstudio.design.naming import new_id
from toolstudio.i18n.translator import translator_for
from toolstudio.schema.json_values import compact
from toolstudio.services import encryption
from toolstudio.services.auth.access import Access
from toolstudio.services.jobs.queue import Job, Lease, enqueue
from toolstudio.services.webhooks import hosts, sender
from toolstudio.services.webhooks.events import Announcement, Tested, WebhookEvent
from toolstudio.services.webhooks.payloads import PAYLOADS
from toolstudio.services.webhooks.sender import AttemptOutcome

# The pauses between one attempt and the next.
RETRY_DELAYS = [
    timedelta(seconds=5),
    *(timedelta(minutes=count) for count in (1, 5, 30)),
    *(timedelta(hours=count) for count in (2, 5, 16)),
]
_NOT_RETRIED = (
    DeliveryFailure.NOT_ALLOWED,
    DeliveryFailure.SWITCHED_OFF,
    DeliveryFailure.AUTHOR_GONE,
)


def announce(session: Session, access: Access, event: WebhookEvent) -> None:
    """Call it in the event's own transaction, so that there is never one without the other."""
    for hook in webhooks.of_toolset(session, access.id):
        if hook.is_on and event.type in hook.events.split():
            add(session, hook, Announcement.of(access, event))


def add(session: Session, hook: WebhookRow, announcement: Announcement) -> None:
    delivery = DeliveryRow(webhook_id=hook.id, announcement=announcement.model_dump_json())
    webhooks.add(session, delivery)
    webhooks.forget_old_deliveries(session, hook.id)
    schedule(session, hook, delivery)


def schedule(
    session: Session, hook: WebhookRow, delivery: DeliveryRow, delay: timedelta = timedelta()
) -> None:
    delivery.state = DeliveryState.WAITING if delay else DeliveryState.DUE
    delivery.retry_at = now() + delay if delay else None
    job = DeliveryJob(toolset_id=hook.toolset_id, webhook_id=hook.id, delivery_id=delivery.id)
    enqueue(session, job, delay)


class DeliveryJob(Job):
    """Makes one delivery due, and sends all of its webhook's that are, the oldest first.

    If another job is sending for the webhook, it leaves them to that one. So a receiver that hangs
    takes up one thread, however much is waiting for it.
    """

    MOST_AT_ONCE: ClassVar[int] = 100

    toolset_id: str
    webhook_id: str
    delivery_id: str
    # A job that starts again after a crash finds its own claim, and goes on.
    claim: str = Field(default_factory=new_id)

    def run(self, lease: Lease) -> None:
        with lease.writing(self.toolset_id) as session:
            own = webhooks.find_delivery(session, self.webhook_id, self.delivery_id)
            if own and own.state == DeliveryState.WAITING:
                own.state = DeliveryState.DUE
            taken = self._take_next(session)
        while taken:
            attempt = _attempt(lease, *taken)
            with lease.writing(self.toolset_id) as session:
                self._record(session, taken[1].id, attempt)
                taken = self._take_next(session)

    def finish(self, session: Session) -> None:
        if (hook := webhooks.find(session, self.webhook_id)) and hook.claimed_by == self.claim:
            hook.claimed_by = None

    def _take_next(self, session: Session) -> tuple[WebhookRow, DeliveryRow] | None:
        hook = webhooks.find(session, self.webhook_id)
        if hook is None or hook.claimed_by not in (None, self.claim):
            return None
        delivery = webhooks.oldest_due(session, hook.id)
        hook.claimed_by = self.claim if delivery else None
        return (hook, delivery) if delivery else None

    def _record(self, session: Session, delivery_id: str, attempt: AttemptOutcome) -> None:
        hook = webhooks.find(session, self.webhook_id)
        delivery = webhooks.find_delivery(session, self.webhook_id, delivery_id)
        if hook is None or delivery is None:
            return
        delivery.attempts += 1
        delivery.status, delivery.failure = attempt.status, attempt.failure
        delivery.state = DeliveryState.DELIVERED if attempt.succeeded else DeliveryState.FAILED
        if attempt.status == HTTPStatus.GONE:
            hook.is_on = False
        elif delay := _retry_delay(delivery, attempt):
            schedule(session, hook, delivery, delay)


def _retry_delay(delivery: DeliveryRow, attempt: AttemptOutcome) -> timedelta | None:
    is_over = attempt.succeeded or attempt.failure in _NOT_RETRIED or _is_test(delivery)
    if is_over or delivery.attempts > len(RETRY_DELAYS):
        return None
    # Deliveries that failed together should not all come back together.
    return max(RETRY_DELAYS[delivery.attempts - 1], attempt.retry_after) * random.uniform(1, 1.1)


def _is_test(delivery: DeliveryRow) -> bool:
    return isinstance(announcement_of(delivery).event, Tested)


def announcement_of(delivery: DeliveryRow) -> Announcement:
    return Announcement.model_validate_json(delivery.announcement)


def _attempt(lease: Lease, hook: WebhookRow, delivery: DeliveryRow) -> AttemptOutcome:
    if not (hook.is_on or _is_test(delivery)):
        return AttemptOutcome(failure=DeliveryFailure.SWITCHED_OFF)
    url = encryption.decrypt(lease.config, hook.encrypted_url)
    secret = encryption.decrypt(lease.config, hook.encrypted_secret)
    if url is None or secret is None:
        return AttemptOutcome(failure=DeliveryFailure.UNREADABLE)
    with lease.database.reading() as session:
        if not webhooks.is_allowed(session, hosts.origin_of(url)):
            return AttemptOutcome(failure=DeliveryFailure.NOT_ALLOWED)
        # The receiver may be their own, and they must not go on reading what the team writes.
        if not toolsets.membership(session, hook.toolset_id, hook.author_id):
            return AttemptOutcome(failure=DeliveryFailure.AUTHOR_GONE)
    announcement = announcement_of(delivery)
    link = announcement.link(lease.config.address if lease.config.url else hook.studio_url)
    payload = PAYLOADS[hook.format](announcement, link, translator_for([hook.language]).translate)
    return sender.send(url, secret, f"msg_{delivery.id}", compact(payload).encode())
