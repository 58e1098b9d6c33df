"""Whom the @mentions in a comment, a proposal or a remark reach."""

from collections.abc import Iterable

from sqlmodel import Session

from toolstudio.db import members, users
from toolstudio.db.tables.people import UserRow
from toolstudio.i18n.message import Message
from toolstudio.services.auth.access import Access
from toolstudio.services.review import markdown
from toolstudio.services.webhooks.deliveries import announce
from toolstudio.services.webhooks.events import Mentioned

# The warning travels in a cookie, which holds 4 kB.
_MOST_NAMED = 8


def _audience(session: Session, access: Access) -> Iterable[UserRow]:
    return members.audience(session, access.id, access.toolset.is_open_to_team)


def _mentioned(text: str, people: Iterable[UserRow]) -> list[UserRow]:
    by_handle = {str(person.handle): person for person in people}
    return [by_handle[handle] for handle in sorted(markdown.mentioned(text, frozenset(by_handle)))]


def handles_in(session: Session, access: Access) -> frozenset[str]:
    """The handles of the users who can be mentioned in the toolset."""
    return frozenset(str(person.handle) for person in _audience(session, access))


def handles(access: Access) -> frozenset[str]:
    with access.database.reading() as session:
        return handles_in(session, access)


def recipient_ids(session: Session, access: Access, text: str) -> set[str]:
    return {person.id for person in _mentioned(text, _audience(session, access))}


def announce_new(
    session: Session, access: Access, text: str, thread_id: str | None = None, earlier: str = ""
) -> None:
    """Tells webhooks of the mentions in `text`, except those that its `earlier` version had."""
    audience = _audience(session, access)
    known = {person.id for person in _mentioned(earlier, audience)}
    if access.user.agent is None:
        known.add(access.user.id)
    if names := [person.name for person in _mentioned(text, audience) if person.id not in known]:
        announce(session, access, Mentioned(text=text, mentioned=names, thread_id=thread_id))


def warnings(access: Access, text: str) -> list[Message]:
    """Tells the writer which of the people whom they mentioned cannot see the toolset."""
    with access.database.reading() as session:
        told = recipient_ids(session, access, text)
        untold = [
            each.name for each in _mentioned(text, users.everyone(session)) if each.id not in told
        ]
    if not untold:
        return []
    names = ", ".join(untold[:_MOST_NAMED]) + "…" * (len(untold) > _MOST_NAMED)
    message = Message(
        "{names} cannot see this toolset, so your mention did not reach them. "
        "An owner can add members under Settings → Team."
    )
    return [message.with_values({"names": names})]
