"""What is left for each response, once the catalog and the history are paid for."""

from dataclasses import dataclass, fields

from toolstudio.design.settings import ToolsetSettings
from toolstudio.schema.json_values import as_object

_LARGEST = 10**9


@dataclass(frozen=True)
class Budget:
    context: int = 200_000
    history: int = 20_000
    calls: int = 8
    # The most that one response should take, however much room there is.
    response: int = 4_000
    # In place of the measured cost, as when other servers' tools are loaded too.
    catalog: int | None = None

    def ceiling(self, measured_catalog: int, history: int) -> int:
        catalog = measured_catalog if self.catalog is None else self.catalog
        return max(self.context - catalog - history, 0) // self.calls


def is_usable(name: str, value: object) -> bool:
    least = 0 if name in ("history", "catalog") else 1
    return type(value) is int and least <= value <= _LARGEST


def budget_of(settings: ToolsetSettings) -> Budget:
    stored = as_object(settings.fields.get("budget"))
    given = {field.name: stored.get(field.name, "") for field in fields(Budget)}
    return Budget(**{name: value for name, value in given.items() if is_usable(name, value)})
