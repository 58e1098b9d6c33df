"""What is left for each response, once the catalog and the history are paid for."""

from typing import TypeVar

from toolstudio.schema.json_values import (
    Json,
    same,
)
from toolstudio.schema.model import (
    JsonModel,
    Member,
)

Default = TypeVar("Default", bound=int | None)
_KEYS = ("context", "history", "calls", "response", "catalog")
_LARGEST = 10**9


def _count(key: str, default: Default, least: int = 1) -> Member[int | Default]:
    def read(value: Json) -> int | Default:
        return value if type(value) is int and least <= value <= _LARGEST else default

    return Member(key, read)


class Budget(JsonModel):
    POINTER = "/budget"

    context = _count("context", 200_000)
    history = _count("history", 20_000, least=0)
    calls = _count("calls", 8)
    # The most that one response should take, however much room there is.
    response = _count("response", 4_000)
    # In place of the measured cost, as when other servers' tools are loaded too.
    catalog = _count("catalog", None, least=0)

    def ceiling(self, measured_catalog: int, history: int) -> int:
        catalog = measured_catalog if self.catalog is None else self.catalog
        return max(self.context - catalog - history, 0) // self.calls

    @property
    def unusable(self) -> list[str]:
        """The keys whose stored value is not a usable number, so that the default stands in."""
        known = ((key, value) for key, value in self.stored.items() if key in _KEYS)
        return [key for key, value in known if not same(value, getattr(self, key))]
