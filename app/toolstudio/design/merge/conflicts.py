"""Fields that both the studio and the file have changed, and how a person settles them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from toolstudio.design.merge.values import Settle, Versions
from toolstudio.i18n.message import Message
from toolstudio.schema import pointers
from toolstudio.schema.json_values import Json


class Side(StrEnum):
    STUDIO = "studio"
    FILE = "file"


@dataclass(frozen=True)
class FieldConflict:
    # The tool's name in the studio. It is empty for the toolset's settings.
    tool: str
    pointer: str
    versions: Versions
    # None until someone has settled it.
    winner: Side | None
    # Whether it was settled by itself, and not along with all the others.
    is_decided: bool

    @property
    def id(self) -> str:
        return self.tool + self.pointer

    @property
    def place(self) -> str:
        """The pointer as people read it, such as `inputSchema › city › description`."""
        keys = pointers.keys(self.pointer.removeprefix("/definition").removeprefix("/notes"))
        return " › ".join(key for key in keys if key != "properties")


@dataclass(frozen=True)
class GuessedRename:
    """A tool such as `find`, or a field such as `find.query`, that the file seems to rename."""

    old: str
    new: str

    @property
    def id(self) -> str:
        return f"{self.old} → {self.new}"

    @property
    def notice(self) -> Message:
        return Message("`{old}` was taken to be `{new}` now.", old=self.old, new=self.new)


@dataclass(frozen=True)
class Decisions:
    # By the conflict's id.
    winners: Mapping[str, Side] = field(default_factory=dict)
    # Who wins all the other conflicts.
    otherwise: Side | None = None
    # The ids of the guessed renames that are in truth a removal and an addition.
    overruled: frozenset[str] = frozenset()

    def settling(self, tool: str, found: list[FieldConflict]) -> Settle:
        """Each conflict is added to `found`. One that is not settled keeps the studio's value."""

        def settle(pointer: str, versions: Versions) -> Json:
            winner = self.winners.get(tool + pointer, self.otherwise)
            found.append(
                FieldConflict(tool, pointer, versions, winner, tool + pointer in self.winners)
            )
            return versions.theirs if winner is Side.FILE else versions.ours

        return settle
