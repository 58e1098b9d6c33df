"""What the editor shows of a tool's responses: their size, their two formats, and their errors."""

from functools import cached_property
from typing import NamedTuple

from toolstudio.analysis import response_size
from toolstudio.clients import tokenizer
from toolstudio.design.responses.boundary_calls import BoundaryCall, boundary_calls, usual_arguments
from toolstudio.runtime.contract import Contract
from toolstudio.runtime.mock_responses import mock_response
from toolstudio.runtime.notes import ErrorCase
from toolstudio.runtime.replies import format_json
from toolstudio.runtime.tables import format_text
from toolstudio.schema.json_values import JsonObject, as_object, pretty
from toolstudio.web.try_call.views import TryForm


class Rendering(NamedTuple):
    text: str
    tokens: int


def rendering(text: str) -> Rendering:
    return Rendering(text, tokenizer.count(text))


class ResponseView:
    def __init__(self, tool: Contract) -> None:
        self.tool = tool

    @cached_property
    def usual_arguments(self) -> JsonObject:
        return usual_arguments(self.tool)

    @cached_property
    def typical(self) -> tuple[int | None, bool]:
        return response_size.typical(self.tool)

    @cached_property
    def both_formats(self) -> tuple[Rendering, Rendering] | None:
        """One result as JSON and as text."""
        result = response_size.typical_result(self.tool)
        return (
            None
            if result is None
            else (rendering(format_json(result)), rendering(format_text(result)))
        )

    def preview(self, case: ErrorCase) -> str:
        """The error as the model reads it, using an example's arguments if one has this error."""
        failing = (e.arguments for e in self.tool.examples if e.error == case.code)
        return self.tool.fail(case, as_object(next(failing, self.usual_arguments))).text

    @cached_property
    def boundaries(self) -> list[BoundaryCall]:
        saved = [example.arguments for example in self.tool.examples]
        return [each for each in boundary_calls(self.tool) if each.arguments not in saved]

    @property
    def refusal(self) -> str | None:
        """How a call that breaks the schema is answered."""
        refused = next((each for each in boundary_calls(self.tool) if each.is_refused), None)
        return mock_response(self.tool, refused.arguments).reply.text if refused else None

    @property
    def try_form(self) -> TryForm:
        return TryForm(self.tool, pretty(self.usual_arguments))
