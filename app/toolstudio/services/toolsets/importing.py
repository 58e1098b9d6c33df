"""Importing into a toolset that exists: seeing what would change, and then changing it."""

from dataclasses import dataclass

from toolstudio.db import revisions, toolsets
from toolstudio.design import limits
from toolstudio.design.tool import Tool
from toolstudio.design.toolset import Design
from toolstudio.formats.conversion import Imported
from toolstudio.formats.merge_import import match_tools, merge_import
from toolstudio.formats.reimport import restore_lost_details
from toolstudio.services.auth.access import Access
from toolstudio.services.idempotency import idempotent
from toolstudio.services.review.comparison import RevisionComparison
from toolstudio.services.review.reviews import require_draft_version
from toolstudio.services.toolsets.scoring import score_design


@dataclass(frozen=True)
class ImportSelection:
    imported: Imported
    tools: list[Tool]
    removes_others: bool

    def restored_by(self, design: Design) -> "ImportSelection":
        imported, chosen = (
            restore_lost_details(design, self.imported),
            {tool.id for tool in self.tools},
        )
        tools = [tool for tool in imported.design.tools if tool.id in chosen]
        return ImportSelection(imported, tools, self.removes_others)

    def applied_to(self, design: Design) -> Design:
        result = merge_import(design, self.imported, self.tools, self.removes_others)
        limits.check_tool_count(len(result.tools))
        limits.check_prompt_count(len(result.settings.prompts))
        return result


@dataclass(frozen=True)
class ImportPreview:
    draft_version: str
    comparison: RevisionComparison
    # The names of the toolset's tools that the file lacks.
    others: list[str]


def preview(access: Access, choice: ImportSelection) -> ImportPreview:
    with access.database.reading() as session:
        draft_version, number = (
            toolsets.get(session, access.id).draft_version,
            revisions.latest(session, access.id).number,
        )
        old = revisions.design(session, access.id, number)
    choice = choice.restored_by(old)
    new = choice.applied_to(old)
    before, after = score_design(access.id, old), score_design(access.id, new)
    unchanged = {entry.id for entry in {*before.entries} & {*after.entries}}
    differing = ({t.id: t for t in side.tools if t.id not in unchanged} for side in (old, new))
    in_file = {tool.id for tool in match_tools(old.tools, choice.imported.design.tools).values()}
    others = [tool.name for tool in old.tools if tool.id not in in_file]
    return ImportPreview(
        draft_version, RevisionComparison(number, number + 1, before, after, *differing), others
    )


@idempotent
def apply(access: Access, draft_version: str, choice: ImportSelection) -> None:
    """As a revision of its own. Tools keep their ids, and so their comments."""
    with access.drafting() as draft:
        require_draft_version(draft.toolset, draft_version)
        old = revisions.design(draft.session, access.id, draft.seal())
        draft.replace_design(choice.restored_by(old).applied_to(old))
        draft.seal()
