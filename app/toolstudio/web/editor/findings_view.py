"""A tool's findings, as the score panel lists them."""

from toolstudio.analysis.rubric import fixes
from toolstudio.analysis.rubric.report import ScoredFinding
from toolstudio.analysis.rubric.rule import Finding
from toolstudio.services.toolsets.scoring import OpenTool
from toolstudio.web import urls
from toolstudio.web.components import findings


class FindingsView:
    def __init__(self, opened: OpenTool, scored: list[ScoredFinding], may_edit: bool) -> None:
        self._toolset, self._tool = opened.toolset, opened.tool
        self._scored, self._may_edit = scored, may_edit
        self.sections, self.guesses = findings.sections(scored), findings.guesses(scored)
        self.waived = [each for each in scored if each.waiver]

    @property
    def key(self) -> str:
        """All that the list depends on."""
        own = [(*_shown(it), self.can_fix(it.finding)) for it in self._scored]
        shared = list(map(_shown, self._toolset.report.scored_findings))
        where = self._toolset.id, self._tool.id, self._tool.is_for_model, self._may_edit
        return repr((where, own, shared))

    def can_fix(self, finding: Finding) -> bool:
        if finding.rule.fix is None:
            return False
        in_tool = fixes.edit_for(self._tool, finding, self._toolset.names)
        return bool(in_tool or fixes.settings_edit_for(self._toolset.settings, finding))

    def fix_url(self, finding: Finding) -> str:
        which = {"rule": finding.rule.id, "pointer": finding.pointer}
        return urls.preview_fix(self._toolset.id, self._tool.id, **which)


def _shown(scored: ScoredFinding) -> tuple[object, ...]:
    it = scored.finding
    return it.rule.id, it.severity, it.pointer, it.values, it.clients, scored.cost, scored.waiver
