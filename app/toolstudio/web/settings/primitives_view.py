"""The page of a toolset's resources, resource templates and MCP prompts."""

from collections import defaultdict
from typing import NamedTuple

from toolstudio.analysis.rubric.rule import Finding
from toolstudio.clients.registry import TOKEN_COUNTERS
from toolstudio.design.fingerprints import fingerprint
from toolstudio.design.primitive_edits import entry_pointer
from toolstudio.design.primitives import PRIMITIVES, Primitive
from toolstudio.schema.json_values import compact
from toolstudio.services.toolsets.scoring import ScoredToolset
from toolstudio.web.components.pagination import RowQuery, page_links

_ROWS_PER_PAGE = 50


class PrimitiveRow(NamedTuple):
    pointer: str
    primitive: Primitive


class PrimitivesView:
    kinds = tuple(PRIMITIVES.values())

    def __init__(self, toolset: ScoredToolset, vendor: str, query: RowQuery) -> None:
        self._settings, self._vendor = toolset.settings, TOKEN_COUNTERS[vendor]
        rows = [
            PrimitiveRow(f"/{kind.LIST}/{position}", primitive)
            for kind in self.kinds
            for position, primitive in enumerate(toolset.settings.primitives(kind))
        ]
        positions = {row.pointer: position for position, row in enumerate(rows)}
        wanted = min(positions.get(entry_pointer(query.at), query.skip), len(rows) - 1)
        self.skip = max(wanted - wanted % _ROWS_PER_PAGE, 0)
        self.links = page_links(len(rows), _ROWS_PER_PAGE, self.skip, {})
        self.rows = rows[self.skip : self.skip + _ROWS_PER_PAGE]
        self.findings: dict[str, list[Finding]] = defaultdict(list)
        for scored in (each for each in toolset.report.scored_findings if not each.waiver):
            self.findings[entry_pointer(scored.finding.pointer)].append(scored.finding)

    def rows_of(self, kind: type[Primitive]) -> list[PrimitiveRow]:
        return [row for row in self.rows if isinstance(row.primitive, kind)]

    def count(self, kind: type[Primitive]) -> int:
        return len(self._settings.primitives(kind))

    def tokens(self, kind: type[Primitive]) -> int:
        """The size of the list as JSON, for a client that does show it to the model."""
        listed = [each.stored for each in self._settings.primitives(kind)]
        return self._vendor.count(compact(listed)) if listed else 0

    def fingerprint(self, pointer: str) -> str:
        return fingerprint(self._settings.stored, pointer)
