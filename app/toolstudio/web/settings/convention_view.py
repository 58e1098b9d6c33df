"""How each kind of answer looks under a convention, and which tools depart from it."""

from dataclasses import dataclass

from toolstudio.bulk.language import in_language_of
from toolstudio.db.tools import ToolEntry
from toolstudio.design.notes import ToolNotes
from toolstudio.design.responses import convention
from toolstudio.i18n.message import Message, Translate
from toolstudio.runtime.contract import Contract
from toolstudio.runtime.notes import Convention, ErrorCase
from toolstudio.runtime.replies import Rows
from toolstudio.schema.json_parser import parse
from toolstudio.schema.json_values import pretty
from toolstudio.services.toolsets.scoring import ScoredToolset

_UNDESIGNED = ("convention-not-followed", "output-undesigned", "output-only-in-prose")


@dataclass(frozen=True)
class ConventionView:
    names: Convention
    toolset: ScoredToolset
    translate: Translate
    success, failure, meanings = convention.SUCCESS, convention.FAILURE, convention.MEANINGS

    @property
    def samples(self) -> list[tuple[Message, str]]:
        tool, rows = Contract({}, ToolNotes(), self.names, coerces=False), ["…", "…"]
        parts = (self.translate(self.meanings[role]) for role in ("reason", "what_to_do"))
        case = ErrorCase("not_found", next(parts), next_step=next(parts))
        return [
            (Message("Success"), pretty(tool.wrap_rows(Rows(rows, 212, source="…", as_of="…")))),
            (Message("Empty"), pretty(tool.wrap_rows(Rows([], source="…", as_of="…")))),
            (Message("Failure"), pretty(parse(tool.fail(case).text))),
        ]

    def has_usual_names(self, language: str) -> bool:
        usual = convention.usual_names(language)
        return all(getattr(self.names, role) == name for role, name in usual.items())

    @property
    def paragraph(self) -> str:
        translate = in_language_of(self.toolset.design.tools) or self.translate
        return convention.paragraph(self.names, translate)

    @property
    def is_explained(self) -> bool:
        return convention.is_explained(self.toolset.settings.instructions, self.names)

    @property
    def departing(self) -> list[ToolEntry]:
        return [
            entry
            for index, entry in enumerate(self.toolset.entries)
            if any(f.rule.id in _UNDESIGNED for f in self.toolset.report.unwaived(index))
        ]
