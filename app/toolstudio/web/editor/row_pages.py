"""Splits a long schema form into pages, since a row takes several kilobytes of HTML."""

from toolstudio.web.components.findings import nearest
from toolstudio.web.components.pagination import RowQuery, page_links
from toolstudio.web.editor.schema_form import SchemaRow

ROWS_PER_PAGE = 100


class RowPage:
    def __init__(self, all_rows: list[SchemaRow], query: RowQuery) -> None:
        root, rows = all_rows[:1], all_rows[1:]
        positions = {row.pointer: position for position, row in enumerate(rows)}
        wanted = min(positions.get(nearest(query.at, positions), query.skip), len(rows) - 1)
        self.skip = max(wanted - wanted % ROWS_PER_PAGE, 0)
        self.links = page_links(len(rows), ROWS_PER_PAGE, self.skip, {})
        own = rows[self.skip : self.skip + ROWS_PER_PAGE]
        # The root is always shown, and so are the rows that this page's rows are nested in.
        shown = {node.pointer for row in root + own for node in row.node.lineage()}
        self.rows = [row for row in all_rows if row.pointer in shown]
        self.hidden = positions.keys() - shown
