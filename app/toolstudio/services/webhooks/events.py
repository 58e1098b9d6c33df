"""What webhooks tell of. The fields of these classes are the JSON that receivers rely on."""

from datetime import datetime
from typing import Annotated, Literal, TypeAlias

from pydantic import AfterValidator, BaseModel, Field

from toolstudio.db.tables.columns import now
from toolstudio.i18n.message import Message
from toolstudio.services.auth.access import Access

# The events that an owner can choose.
EVENT_LABELS = {
    "review.proposed": Message("Proposals"),
    "review.decided": Message("Decisions"),
    "user.mentioned": Message("Mentions"),
    "release.published": Message("Releases"),
}


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


class BaseEvent(BaseModel):
    # What the person wrote. The specification advises bodies of under 20 kB.
    text: Annotated[str, AfterValidator(lambda text: shortened(text, 4_000))] = ""

    def headline(self, name: Message) -> Message:
        raise NotImplementedError

    @property
    def page(self) -> str:
        """Where to read more, relative to the toolset's address."""
        return "/review"


class Proposed(BaseEvent):
    type: Literal["review.proposed"] = "review.proposed"
    revision: int
    reviewers: list[str]

    def headline(self, name: Message) -> Message:
        reviewers = ", ".join(self.reviewers)
        return Message("{name} asks {reviewers} for a review.", name=name, reviewers=reviewers)


class Decided(BaseEvent):
    type: Literal["review.decided"] = "review.decided"
    revision: int
    approves: bool

    def headline(self, name: Message) -> Message:
        if self.approves:
            return Message("{name} approved the proposal.", name=name)
        return Message("{name} has asked for changes.", name=name)


class Mentioned(BaseEvent):
    type: Literal["user.mentioned"] = "user.mentioned"
    mentioned: list[str]
    # None for a mention in a proposal or in a reviewer's remark.
    thread_id: str | None

    def headline(self, name: Message) -> Message:
        return Message("{name} mentioned {people}.", name=name, people=", ".join(self.mentioned))

    @property
    def page(self) -> str:
        return f"/comments#thread-{self.thread_id}" if self.thread_id else super().page


class Released(BaseEvent):
    type: Literal["release.published"] = "release.published"
    version: str
    revision: int

    def headline(self, name: Message) -> Message:
        return Message("{name} released version {version}.", name=name, version=self.version)

    @property
    def page(self) -> str:
        return f"/releases/{self.version}"


class Tested(BaseEvent):
    type: Literal["webhook.tested"] = "webhook.tested"

    def headline(self, name: Message) -> Message:
        return Message("{name} sent a test.", name=name)

    @property
    def page(self) -> str:
        return "/webhooks"


WebhookEvent: TypeAlias = Proposed | Decided | Mentioned | Released | Tested


class Announcement(BaseModel):
    """An event, with who caused it, where and when."""

    event: WebhookEvent = Field(discriminator="type")
    toolset_id: str
    toolset_name: str
    user_name: str
    # The label of the token that acted for the user. None if they acted in person.
    agent: str | None
    at: datetime = Field(default_factory=now)

    @classmethod
    def of(cls, access: Access, event: WebhookEvent) -> "Announcement":
        return cls(
            event=event,
            toolset_id=access.id,
            toolset_name=shortened(access.settings.name, 100),
            user_name=access.user.name,
            agent=access.user.agent,
        )

    @property
    def headline(self) -> Message:
        wording = Message("{name}") if self.agent is None else Message("{name}’s agent")
        return self.event.headline(wording.with_values({"name": self.user_name}))

    def link(self, studio_url: str) -> str:
        return f"{studio_url}/toolsets/{self.toolset_id}{self.event.page}"
