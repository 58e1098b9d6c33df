"""How each kind of answer looks under a convention, and which tools depart from it."""

from dataclasses import dataclass

from app.contract.notes import Convention, ErrorCase
from app.contract.replies import Rows
from app.contract.tool import Contract
from app.responses import convention
from app.services.analysis import Scored
from app.spec.jsontext import parse, pretty
from app.spec.message import Message, Say
from app.store.tools import Entry

_UNDESIGNED = ("convention-not-followed", "output-undesigned", "output-only-in-prose")


@dataclass(frozen=True)
class ConventionView:
    names: Convention
    toolset: Scored
    say: Say
    success, failure, meanings = convention.SUCCESS, convention.FAILURE, convention.MEANINGS

    @property
    def samples(self) -> list[tuple[Message, str]]:
        tool, rows = Contract({}, {}, self.names, coerces=False), ["…", "…"]
        parts = (self.say(self.meanings[role]) for role in ("reason", "what_to_do"))
        case = ErrorCase("not_found", next(parts), next_step=next(parts))
        return [
            (Message("Success"), pretty(tool.enveloped(Rows(rows, 212, source="…", as_of="…")))),
            (Message("Empty"), pretty(tool.enveloped(Rows([], source="…", as_of="…")))),
            (Message("Failure"), pretty(parse(tool.fail(case).text))),
        ]

    @property
    def paragraph(self) -> str:
        return convention.paragraph(self.names, self.say)

    @property
    def is_explained(self) -> bool:
        return convention.is_explained(self.toolset.header.instructions, self.names)

    @property
    def departing(self) -> list[Entry]:
        return [
            entry
            for index, entry in enumerate(self.toolset.entries)
            if any(f.rule.id in _UNDESIGNED for f in self.toolset.report.standing(index))
        ]
