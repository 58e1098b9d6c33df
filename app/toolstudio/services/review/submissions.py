"""A program's edit: it is tried, suggested or applied, and answered with what it changes."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import chain, islice

from toolstudio.analysis.rubric.report_json import FindingJson, finding_json
from toolstudio.bulk.edit import BulkEdit
from toolstudio.bulk.tools import ContentEdit
from toolstudio.design.edits import TOOLSET
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message, Translate
from toolstudio.services.auth.access import Access
from toolstudio.services.idempotency import idempotent
from toolstudio.services.review import suggestions
from toolstudio.services.toolsets import bulk_edits
from toolstudio.services.toolsets.bulk_edits import BulkPreview
from toolstudio.services.toolsets.scoring import ScoredToolset

# An edit is worked out inside its command, so that a repeat is answered and not refused as stale.
EditSource = Callable[[], BulkEdit]
_MOST_FINDINGS = 50


@dataclass(frozen=True)
class EditOutcome:
    # The tools that it changes.
    tools: list[str]
    cautions: list[str]
    # The changes that break callers.
    breaks: list[str]
    # Each of these two has the keys `old` and `new`.
    score: dict[str, float]
    tokens: dict[str, dict[str, int]]
    # The new score of each changed tool, by its name. It is 0 if models never see the tool.
    tool_scores: dict[str, float]
    questions_won: list[str]
    questions_lost: list[str]
    # The first of the findings that the changed tools, or else the settings, have afterwards.
    findings: list[FindingJson]
    # The revision that it made, or 0 if it changed nothing in the draft.
    revision: int = 0
    # The id of the suggestion that it became, or empty.
    suggestion: str = ""

    @classmethod
    def of(cls, preview: BulkPreview, translate: Translate) -> "EditOutcome":
        comparison = preview.comparison
        old, new = comparison.old.report, comparison.new.report
        won, lost = comparison.prompts_won_and_lost
        owners = [*comparison.new_tools] or [TOOLSET]
        found = (open_findings_of(comparison.new, owner, translate) for owner in owners)
        return cls(
            tools=[tool.name for tool in (comparison.old_tools | comparison.new_tools).values()],
            cautions=list(map(translate, preview.result.cautions)),
            breaks=[translate(it.message) for it in comparison.changes if it.impact.breaks],
            score={"old": old.score, "new": new.score},
            tokens={"old": old.tokens_with_instructions, "new": new.tokens_with_instructions},
            tool_scores={
                tool.name: new.tool_scores[comparison.new.positions[tool.id]] or 0
                for tool in comparison.new_tools.values()
            },
            questions_won=[each.prompt.text for each in won],
            questions_lost=[each.prompt.text for each in lost],
            findings=list(islice(chain.from_iterable(found), _MOST_FINDINGS)),
        )


def open_findings_of(toolset: ScoredToolset, owner: str, translate: Translate) -> list[FindingJson]:
    tool = None if owner == TOOLSET else toolset.report.tool(toolset.positions[owner])
    name, scored = tool.name if tool else None, (tool or toolset.report).scored_findings
    return [finding_json(name, each, translate) for each in scored if not each.waiver]


def try_out(access: Access, source: EditSource, translate: Translate) -> EditOutcome:
    return EditOutcome.of(bulk_edits.preview(access, source(), translate), translate)


@idempotent
def suggest(access: Access, source: EditSource, translate: Translate, reason: str) -> EditOutcome:
    if not isinstance(edit := source(), ContentEdit):
        raise BadInput(Message("Only an edit that carries its own content can be suggested."))
    preview = bulk_edits.preview(access, edit, translate)
    if preview.comparison.is_empty:
        raise BadInput(Message("There is nothing to change."))
    outcome = EditOutcome.of(preview, translate)
    return replace(outcome, suggestion=suggestions.add(access, edit, reason))


@idempotent
def apply(access: Access, source: EditSource, translate: Translate) -> EditOutcome:
    preview = bulk_edits.preview(access, edit := source(), translate)
    outcome = EditOutcome.of(preview, translate)
    with access.drafting() as draft:
        if draft.toolset.draft_version == access.toolset.draft_version:
            revision = bulk_edits.store_result(draft, preview.result)
        else:
            revision = bulk_edits.apply_in(draft, edit, translate, preview.fingerprint)
    return replace(outcome, revision=revision or 0)
