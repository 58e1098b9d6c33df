"""Importing into a toolset that exists: seeing what would change, and then changing it."""

from dataclasses import dataclass

from app.formats.conversion import Imported
from app.formats.merging import counterparts, merged
from app.formats.restoring import restored
from app.services.access import Access
from app.services.analysis import scored_design
from app.services.comparison import Comparison
from app.services.reviews import require_seen
from app.spec import limits
from app.spec.design import Design, Tool
from app.spec.prompts import prompts_of
from app.store import revisions, toolsets


@dataclass(frozen=True)
class Choice:
    imported: Imported
    tools: list[Tool]
    removes_others: bool

    def restored_by(self, design: Design) -> "Choice":
        imported, chosen = restored(design, self.imported), {tool.id for tool in self.tools}
        tools = [tool for tool in imported.design.tools if tool.id in chosen]
        return Choice(imported, tools, self.removes_others)

    def applied_to(self, design: Design) -> Design:
        result = merged(design, self.imported, self.tools, self.removes_others)
        limits.check_tool_count(len(result.tools))
        limits.check_prompt_count(len(prompts_of(result.header)))
        return result


@dataclass(frozen=True)
class Preview:
    stamp: str
    comparison: Comparison
    # The names of the toolset's tools that the file lacks.
    others: list[str]


def preview(access: Access, choice: Choice) -> Preview:
    with access.database.reading() as session:
        stamp, number = (
            toolsets.get(session, access.id).stamp,
            revisions.latest(session, access.id).number,
        )
        old = revisions.design(session, access.id, number)
    choice = choice.restored_by(old)
    new = choice.applied_to(old)
    before, after = scored_design(access.id, old), scored_design(access.id, new)
    unchanged = {entry.id for entry in {*before.entries} & {*after.entries}}
    differing = ({t.id: t for t in side.tools if t.id not in unchanged} for side in (old, new))
    in_file = {tool.id for tool in counterparts(old.tools, choice.imported.design.tools).values()}
    others = [tool.name for tool in old.tools if tool.id not in in_file]
    return Preview(stamp, Comparison(number, number + 1, before, after, *differing), others)


def apply(access: Access, stamp: str, choice: Choice) -> None:
    """As a revision of its own. Tools keep their ids, and so their comments."""
    with access.drafting() as draft:
        require_seen(draft.toolset, stamp)
        old = revisions.design(draft.session, access.id, draft.seal())
        draft.become(choice.restored_by(old).applied_to(old))
        draft.seal()
