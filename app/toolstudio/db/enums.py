"""The fixed sets of values that some columns hold."""

from enum import StrEnum


class Role(StrEnum):
    """A member's role in a toolset. Each role includes the rights of those listed before it."""

    REVIEWER = "reviewer"
    EDITOR = "editor"
    OWNER = "owner"


class CredentialKind(StrEnum):
    SESSION = "session"
    TOKEN = "token"
    # A token that opens one toolset's mock server and nothing else.
    MOCK = "mock"
    INVITE = "invite"
    # A one-time sign-in link for one user.
    LINK = "link"
    # The sign-in link that the server prints when it starts.
    START = "start"
    # Lets a user link the identity that they bring back from the OpenID Connect provider.
    PERMIT = "permit"


class TokenScope(StrEnum):
    """What a token may do. Each scope includes those listed before it."""

    READ = "read"
    SUGGEST = "suggest"
    EDIT = "edit"


class SuggestionState(StrEnum):
    OPEN = "open"
    ACCEPTED = "accepted"
    REJECTED = "rejected"
    # Its author has suggested something else for the same places since.
    REPLACED = "replaced"


class ReviewEvent(StrEnum):
    """Why a notice about a review is in someone's inbox."""

    MENTIONED = "mentioned"
    # The draft went back to the last release, which closed their proposal.
    REVERTED = "reverted"


class RunState(StrEnum):
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"
    INTERRUPTED = "interrupted"


class WebhookFormat(StrEnum):
    SLACK = "slack"
    JSON = "json"


class DeliveryState(StrEnum):
    # It is sent as soon as its webhook's earlier deliveries have been.
    DUE = "due"
    # An attempt failed, and it is too early for the next.
    WAITING = "waiting"
    DELIVERED = "delivered"
    FAILED = "failed"


class DeliveryFailure(StrEnum):
    """Why an attempt got no answer."""

    UNREACHABLE = "unreachable"
    TIMED_OUT = "timed out"
    NOT_ALLOWED = "not allowed"
    UNREADABLE = "unreadable"
    SWITCHED_OFF = "switched off"
    AUTHOR_GONE = "author gone"
