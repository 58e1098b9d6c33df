"""A toolset's webhooks, which its owners manage."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from toolstudio.db import webhooks
from toolstudio.db.enums import DeliveryFailure, DeliveryState, Role, WebhookFormat
from toolstudio.db.tables.webhooks import DeliveryRow, WebhookRow
from toolstudio.errors import BadInput, Conflict, TooLarge
from toolstudio.i18n.message import Message
from toolstudio.i18n.translator import LANGUAGES
from toolstudio.services import encryption
from toolstudio.services.auth.access import Access
from toolstudio.services.config import ServerConfig
from toolstudio.services.idempotency import idempotent
from toolstudio.services.webhooks import deliveries, hosts, sender
from toolstudio.services.webhooks.events import EVENT_LABELS, Announcement, Tested

MOST_WEBHOOKS, LONGEST_LABEL = 10, 100


@dataclass(frozen=True)
class WebhookOptions:
    """What an owner may change later."""

    label: str
    language: str
    events: Collection[str]
    is_on: bool

    def columns(self) -> dict[str, Any]:
        if len(self.label) > LONGEST_LABEL:
            raise TooLarge(Message("A webhook's name may be at most 100 characters long."))
        if self.language not in LANGUAGES:
            raise BadInput(Message("`{field}` cannot have that value.", field="language"))
        if not (chosen := [name for name in EVENT_LABELS if name in self.events]):
            raise BadInput(Message("Choose at least one event."))
        return vars(self) | {"events": " ".join(chosen)}


@dataclass(frozen=True)
class Webhook:
    """It holds neither the URL nor the signing secret."""

    id: str
    origin: str
    format: WebhookFormat
    options: WebhookOptions

    @classmethod
    def of(cls, row: WebhookRow) -> "Webhook":
        options = WebhookOptions(row.label, row.language, row.events.split(), row.is_on)
        return cls(row.id, row.origin, row.format, options)


@dataclass(frozen=True)
class Delivery:
    id: str
    announcement: Announcement
    state: DeliveryState
    attempts: int
    status: int | None
    failure: DeliveryFailure | None
    retry_at: datetime | None

    @classmethod
    def of(cls, row: DeliveryRow) -> "Delivery":
        outcome = row.state, row.attempts, row.status, row.failure, row.retry_at
        return cls(row.id, deliveries.announcement_of(row), *outcome)


def list_webhooks(access: Access) -> list[Webhook]:
    """Every member may see where their words are sent."""
    with access.database.reading() as session:
        return [*map(Webhook.of, webhooks.of_toolset(session, access.id))]


@idempotent
def add(
    access: Access,
    config: ServerConfig,
    url: str,
    format: WebhookFormat,
    options: WebhookOptions,
    studio_url: str,
) -> str:
    """Returns the signing secret, which is never shown again."""
    origin, secret = hosts.origin_of(url), sender.new_secret()
    with access.writing(Role.OWNER) as session:
        if not webhooks.is_allowed(session, origin):
            message = Message("`{origin}` may not be called. An admin can allow it.")
            raise BadInput(message.with_values({"origin": origin}))
        if len(webhooks.of_toolset(session, access.id)) >= MOST_WEBHOOKS:
            raise TooLarge(Message("A toolset may have at most 10 webhooks."))
        row = WebhookRow(
            toolset_id=access.id,
            author_id=access.user.id,
            origin=origin,
            encrypted_url=encryption.encrypt(config, url),
            encrypted_secret=encryption.encrypt(config, secret),
            format=format,
            studio_url=studio_url,
            **options.columns(),
        )
        webhooks.add(session, row)
    return secret


def change(access: Access, webhook_id: str, options: WebhookOptions) -> None:
    with access.writing(Role.OWNER) as session:
        row = webhooks.get(session, access.id, webhook_id)
        row.sqlmodel_update(options.columns() | {"author_id": access.user.id})


@idempotent
def remove(access: Access, webhook_id: str) -> None:
    with access.writing(Role.OWNER) as session:
        webhooks.remove(session, webhooks.get(session, access.id, webhook_id))


@idempotent
def send_test(access: Access, webhook_id: str) -> None:
    with access.writing(Role.OWNER) as session:
        hook = webhooks.get(session, access.id, webhook_id)
        deliveries.add(session, hook, Announcement.of(access, Tested()))


@idempotent
def send_again(access: Access, webhook_id: str, delivery_id: str) -> None:
    with access.writing(Role.OWNER) as session:
        hook = webhooks.get(session, access.id, webhook_id)
        delivery = webhooks.find_delivery(session, hook.id, delivery_id)
        if delivery is None or delivery.state != DeliveryState.FAILED:
            raise Conflict(Message("Only a delivery that has failed can be sent again."))
        deliveries.schedule(session, hook, delivery)


def recent_deliveries(access: Access, webhook_id: str) -> list[Delivery]:
    access.require(Role.OWNER)
    with access.database.reading() as session:
        hook = webhooks.get(session, access.id, webhook_id)
        return [*map(Delivery.of, webhooks.recent_deliveries(session, hook.id))]
