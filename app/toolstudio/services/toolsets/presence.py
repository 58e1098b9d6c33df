"""Who else has a tool open. Every visible page checks in, and most check-ins only read."""

from collections import defaultdict
from contextlib import suppress
from datetime import timedelta

from toolstudio.db import presence, tools
from toolstudio.db.tables.columns import now
from toolstudio.errors import Unavailable
from toolstudio.services.auth.access import Access

# The gap between the two leaves room for a few polls, so that nobody flickers in and out.
RENEW_AFTER, GONE_AFTER = timedelta(seconds=20), timedelta(seconds=35)


def check_in(access: Access, tool_id: str, arrives: bool) -> dict[str, list[str]]:
    """Returns the names of the other people, by the id of the tool that they are in.

    `tool_id` is empty on the list of tools. Someone who `arrives` has left their earlier tools. If
    one of those is still open in another window, that window's next check-in brings it back.
    """
    with access.database.reading() as session:
        sightings = presence.since(session, access.id, now() - GONE_AFTER)
    own = {it.tool_id: it.seen_at for it in sightings if it.user_id == access.user.id}
    is_due = tool_id not in own or now() - own[tool_id] > RENEW_AFTER
    if (tool_id and is_due) or (arrives and own.keys() - {tool_id}):
        # A page must go on hearing of edits even if the disk is full.
        with suppress(Unavailable):
            _record(access, tool_id, arrives)
    others = defaultdict(list)
    for each in sightings:
        if each.user_id != access.user.id:
            others[each.tool_id].append(each.user_name)
    return others


def _record(access: Access, tool_id: str, arrives: bool) -> None:
    with access.database.writing(f"presence {access.user.id}") as session:
        if arrives:
            presence.clear(session, access.id, access.user.id)
        if tool_id:
            row = tools.get(session, access.id, tool_id, deleted=True)
            presence.put(session, access.id, access.user.id, row.id)
