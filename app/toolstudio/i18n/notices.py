"""Collects what a conversion or an edit has to tell the person who asked for it."""

from toolstudio.i18n.message import Message


class Notices:
    """Collects notices, and merges those with the same message into one that lists the places."""

    def __init__(self) -> None:
        self._places: dict[str, tuple[Message, dict[str, None]]] = {}

    def add(self, message: Message, place: str = "") -> None:
        _, places = self._places.setdefault(str(message), (message, {}))
        if place:
            places[place] = None

    def extend(self, other: "Notices") -> None:
        for message, places in other._places.values():
            for place in places or [""]:
                self.add(message, place)

    def messages(self, most_places: int = 40) -> list[Message]:
        return [
            _with_places(message, [*places], most_places)
            for message, places in self._places.values()
        ]


def _with_places(message: Message, places: list[str], most: int) -> Message:
    if not places:
        return message
    listed, more = ", ".join(places[:most]), len(places) - most
    if more > 0:
        return Message(
            "{message} ({places} and {more:,} more)",
            message=message,
            places=listed,
            more=more,
            # The sentence leaves these out, and a page shows them on request.
            other_places=", ".join(places[most:]),
        )
    return Message("{message} ({places})", message=message, places=listed)
