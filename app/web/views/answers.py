"""What the editor shows of a tool's answers: their size, their two formats, and their errors."""

from functools import cached_property
from typing import NamedTuple

from app.contract.notes import ErrorCase, members
from app.contract.rehearsal import rehearse
from app.contract.replies import as_json, as_text
from app.contract.tool import Contract
from app.responses.boundaries import Boundary, boundaries, usual_arguments
from app.spec.jsontext import JsonObject, pretty
from app.tokens import responses, tokenizer
from app.web.views.trial import Trial


class Rendering(NamedTuple):
    text: str
    tokens: int


def rendering(text: str) -> Rendering:
    return Rendering(text, tokenizer.count(text))


class Answers:
    def __init__(self, tool: Contract) -> None:
        self.tool = tool

    @cached_property
    def usual_arguments(self) -> JsonObject:
        return usual_arguments(self.tool)

    @cached_property
    def typical(self) -> tuple[int | None, bool]:
        return responses.typical(self.tool)

    @cached_property
    def both_formats(self) -> tuple[Rendering, Rendering] | None:
        """One result as JSON and as text."""
        result = responses.typical_result(self.tool)
        return None if result is None else (rendering(as_json(result)), rendering(as_text(result)))

    def preview(self, case: ErrorCase) -> str:
        """With the arguments of an example that fails so, if there is one."""
        failing = (e.arguments for e in self.tool.examples if e.error == case.code)
        return self.tool.fail(case, members(next(failing, self.usual_arguments))).text

    @cached_property
    def boundaries(self) -> list[Boundary]:
        saved = [example.arguments for example in self.tool.examples]
        return [each for each in boundaries(self.tool) if each.arguments not in saved]

    @property
    def refusal(self) -> str | None:
        """How a call that breaks the schema is answered."""
        refused = next((each for each in boundaries(self.tool) if each.is_refused), None)
        return rehearse(self.tool, refused.arguments).reply.text if refused else None

    @property
    def trial(self) -> Trial:
        return Trial(self.tool, pretty(self.usual_arguments))
