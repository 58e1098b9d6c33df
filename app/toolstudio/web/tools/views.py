"""What to tell someone after their tools were moved or restored."""

from toolstudio.i18n.message import Message

# Notices travel in a cookie, which holds about four kilobytes.
_LONGEST_LIST = 200


def rename_notices(new_names: dict[str, str]) -> list[Message]:
    if not new_names:
        return []
    listed = ", ".join(f"{old} → {new}" for old, new in new_names.items())
    shown = listed if len(listed) <= _LONGEST_LIST else f"{listed[:_LONGEST_LIST]}…"
    return [Message("Renamed, because the name was in use: {names}", names=shown)]
