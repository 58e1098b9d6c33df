"""Carries an edit of a linked argument or error to the other uses of its link."""

from collections.abc import Iterable, Iterator

from toolstudio.design.edits import Edit
from toolstudio.design.links.edits import set_keys, with_renames
from toolstudio.design.links.uses import Use, linked_uses, shared_keys, use_at
from toolstudio.design.references.moves import Moves
from toolstudio.design.tool import Tool, finding_pointer
from toolstudio.schema.json_values import ABSENT, Json, canonical

_NAME = "name"


class Spread:
    """What some changes did to linked uses.

    A new value reaches only the uses that had the same old value. So an edit never overwrites a
    text that its author has not seen, and a use that differs is left for its finding.
    """

    def __init__(self, changed: Iterable[Moves]) -> None:
        # For each link, the new values by their key and by what they replace.
        self.changes: dict[str | None, dict[tuple[str, str], Json]] = {}
        for old, new in (pair for moves in changed for pair in _still_linked(moves)):
            before = _values(old)
            for key, value in _values(new).items():
                if (replaced := _text(before[key])) != _text(value):
                    self.changes.setdefault(old.link, {}).setdefault((key, replaced), value)

    @property
    def links(self) -> list[str]:
        return [link for link in self.changes if link]

    def edit_for(self, tool: Tool) -> Edit:
        """A use keeps its name where the new one is taken."""
        edit: Edit = []
        names = {}
        for use in (use for use in linked_uses(tool) if use.link in self.changes):
            changes = self.changes[use.link]
            own = ((key, _text(value)) for key, value in _values(use).items())
            values = {key: changes[key, text] for key, text in own if (key, text) in changes}
            if _NAME in values:
                names[use.pointer] = values.pop(_NAME)
            edit += set_keys(use, values)
        return with_renames(tool, edit, names)[0]


def _still_linked(moves: Moves) -> Iterator[tuple[Use, Use]]:
    """Yields each linked use before and after, unless the change unlinked or retyped it."""
    tool = Tool.from_document(moves.new)
    for old in linked_uses(Tool.from_document(moves.old)):
        new = use_at(tool, moves.follow(old.pointer))
        # The notes may not have followed a rename yet.
        unmoved = tool.notes.links.get(finding_pointer(old.pointer))
        if new and new.name and new.kind == old.kind and old.link in (new.link, unmoved):
            yield old, new


def _values(use: Use) -> dict[str, Json]:
    return {_NAME: use.name} | {key: use.wording.get(key, ABSENT) for key in shared_keys(use.kind)}


def _text(value: Json) -> str:
    return "" if value is ABSENT else canonical(value)
