"""Writes a result as text, for a tool that answers with no structured content."""

from typing import Any

from toolstudio.runtime.replies import format_json

_SMALL_TABLE, _CELLS_PER_VALUE = 10_000, 20


def format_text(value: Any) -> str:
    """A list of objects becomes a tab-separated table, which names each column only once."""
    if isinstance(value, str):
        return value
    if not isinstance(value, dict):
        return _format_table(value) if _is_tabular(value) else format_json(value)
    return "\n".join(
        f"{_format_cell(key)}:\n{_format_table(part)}\n"
        if _is_tabular(part)
        else f"{_format_cell(key)}: {_format_cell(part)}"
        for key, part in value.items()
    ).rstrip("\n")


def _is_tabular(value: Any) -> bool:
    if not (isinstance(value, list) and any(value) and all(isinstance(r, dict) for r in value)):
        return False
    # Rows that share few keys would make a vast table of empty cells.
    cells = len(value) * len({key for row in value for key in row})
    return cells <= _SMALL_TABLE or cells <= _CELLS_PER_VALUE * sum(map(len, value))


def _format_table(rows: list[dict[str, Any]]) -> str:
    columns = list(dict.fromkeys(key for row in rows for key in row))
    lines = [columns, *([row.get(column, "") for column in columns] for row in rows)]
    return "\n".join("\t".join(map(_format_cell, line)) for line in lines)


def _format_cell(value: Any) -> str:
    """Quotes a value that holds a tab or a line break, which would start a new column or row."""
    return value if isinstance(value, str) and value.isprintable() else format_json(value)
