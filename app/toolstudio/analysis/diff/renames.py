"""Reports a renamed field as one change, where two schemas show a removal and an addition."""

from collections.abc import Callable, Iterable

from toolstudio.analysis.diff.change import Change, Impact
from toolstudio.design.merge.field_names import with_fields_renamed
from toolstudio.design.references.moves import Moves
from toolstudio.design.tool import Tool, document_pointer, finding_pointer
from toolstudio.i18n.message import Message
from toolstudio.schema import pointers


def renamed(removal: Change, name: str) -> Message:
    """The wording also holds if the guess is wrong, and one field only took another's place."""
    return Message("`{field}` became `{name}`.", field=removal.message.values["field"], name=name)


def with_renames(
    old: Tool, new: Tool, compare: Callable[[Tool, Tool], Iterable[Change]]
) -> list[Change]:
    """What else changed in a renamed field is reported under its new name."""
    changes = list(compare(old, new))
    moves, renames, names = Moves(old.document, new.document), [], {}
    for removal in (change for change in changes if change.kind.endswith("field-removed")):
        was = document_pointer(removal.pointer)
        now = moves.renamed_fields.get(was)
        if now and pointers.parent(now) == pointers.parent(was):
            names[was] = pointers.last_key(now)
            kind, message = removal.kind.replace("removed", "renamed"), renamed(removal, names[was])
            renames.append(Change(kind, Impact.BREAKING, finding_pointer(now), message))
    return [*renames, *compare(with_fields_renamed(old, names), new)] if renames else changes
