"""The hosts that may be called, each toolset's webhooks, and what they have sent."""

from datetime import datetime

from sqlmodel import Field, SQLModel, String

from toolstudio.db.enums import DeliveryFailure, DeliveryState, WebhookFormat
from toolstudio.db.tables.columns import now, part_of
from toolstudio.design.naming import new_id


class WebhookHostRow(SQLModel, table=True):
    __tablename__ = "webhook_host"

    # A scheme, a host and any port, such as `https://hooks.slack.com`.
    origin: str = Field(primary_key=True)


class WebhookRow(SQLModel, table=True):
    __tablename__ = "webhook"

    id: str = Field(default_factory=new_id, primary_key=True)
    toolset_id: str = part_of("toolset", index=True)
    # The owner who last saved it. It sends only while they can see the toolset.
    author_id: str = Field(foreign_key="user.id")
    label: str
    # The only part of the URL that may be shown.
    origin: str
    encrypted_url: str
    encrypted_secret: str
    format: WebhookFormat = Field(sa_type=String)
    language: str
    # The types of the events that it is sent, separated by spaces.
    events: str
    is_on: bool
    # Where its owner reached the studio. Links start with this unless `TOOLSTUDIO_URL` is set.
    studio_url: str
    # The `claim` of the job that is sending its deliveries, if one is.
    claimed_by: str | None = None
    created_at: datetime = Field(default_factory=now)


class DeliveryRow(SQLModel, table=True):
    __tablename__ = "webhook_delivery"

    id: str = Field(default_factory=new_id, primary_key=True)
    webhook_id: str = part_of("webhook", index=True)
    # An `Announcement` as JSON.
    announcement: str
    state: DeliveryState = Field(default=DeliveryState.DUE, sa_type=String)
    attempts: int = 0
    # The last attempt has either the status of an answer or a failure.
    status: int | None = None
    failure: DeliveryFailure | None = Field(default=None, sa_type=String)
    retry_at: datetime | None = None
    created_at: datetime = Field(default_factory=now)
