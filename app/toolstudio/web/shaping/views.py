"""What the shaping dialog's controls hold, from what was typed or from the stored binding."""

from collections.abc import Container, Mapping

from toolstudio.design.notes import ToolNotes
from toolstudio.design.responses.shaping import field_from
from toolstudio.design.responses.upstream_response import UpstreamResponse, likeliest_list, lists_in
from toolstudio.runtime.contract import Contract
from toolstudio.runtime.notes import Convention
from toolstudio.schema import pointers
from toolstudio.schema.json_values import Json

# The values of the list of rows: a prefix for each list's pointer, and the choice of none.
_ROWS_AT, _ONE_RECORD = "rows:", "whole"
_USUAL_CAP = 5


class ShapingForm:
    def __init__(self, response: Json, typed: Mapping[str, str]) -> None:
        self.typed, self.lists = typed, dict(lists_in(response))
        guess = likeliest_list(response)
        self.guessed_rows = _ONE_RECORD if guess is None else _ROWS_AT + guess
        options: dict[str, str | None] = {_ROWS_AT + at: at for at in self.lists}
        if isinstance(response, dict):
            options[_ONE_RECORD] = None
        rows = options.get(self._choice("rows", options, self.guessed_rows))
        upstream = self.upstream = UpstreamResponse(response, rows)
        self.total = self._choice("total", {"", *upstream.counts}, upstream.likeliest_total)
        self.cursor = self._choice("cursor", {"", *upstream.cursors}, upstream.likeliest_cursor)

    @property
    def names(self) -> dict[str, str]:
        ticked = (each.key for each in self.upstream.columns if f"keep{each.key}" in self.typed)
        return {key: self.typed.get(f"name{key}", "").strip() for key in ticked}

    def _choice(self, name: str, options: Container[str], guess: str) -> str:
        """A person's choice lasts while it is possible. A guess is made again for each new text."""
        sent = self.typed.get(name, guess)
        return sent if sent != self.typed.get(f"guessed_{name}") and sent in options else guess


def stored_cap(tool: Contract) -> Json:
    is_shaped = ToolNotes(tool.notes).draft_binding.sample is not None
    rows = tool.fields.get(tool.list_field or "", {}) if is_shaped else {}
    return rows.get("maxItems", _USUAL_CAP)


def stored_choices(tool: Contract, response: Json) -> dict[str, str]:
    """Returns the controls' values for the result as it is designed now, renames included."""
    binding, names = ToolNotes(tool.notes).draft_binding, tool.convention or Convention()
    if binding.sample is None:
        return {}
    rows = binding.sources.get(pointers.child("/properties", tool.list_field or ""))
    typed = {"rows": _ONE_RECORD if rows is None else _ROWS_AT + rows}
    upstream = ShapingForm(response, typed).upstream
    for column in upstream.columns:
        if field := field_from(tool, upstream.rows_pointer + column.key):
            name = pointers.last_key(field)
            typed[f"keep{column.key}"] = "on"
            typed[f"name{column.key}"] = "" if name == column.name else name
    beside = {column.key: name for name, column in upstream.beside.items()}
    total = binding.sources.get(pointers.child("/properties", names.total)) or ""
    return typed | {"total": beside.get(total, ""), "cursor": beside.get(binding.cursor, "")}
