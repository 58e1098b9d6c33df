"""Judges a model's choice for one prompt: the tool, valid arguments and the expected arguments."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from toolstudio.design.prompts import Prompt
from toolstudio.errors import BadInput
from toolstudio.runtime.contract import Contract
from toolstudio.runtime.served_tool import ArgumentsRefused
from toolstudio.schema.json_parser import parse
from toolstudio.schema.json_values import Json, JsonObject


@dataclass(frozen=True)
class ModelCall:
    name: str
    # As the model wrote them, which need not be JSON.
    arguments: str


@dataclass(frozen=True)
class Judgement:
    """The result of each check. A check that does not apply to the prompt is None."""

    right_tool: bool | None = None
    valid_arguments: bool | None = None
    expected_arguments: bool | None = None

    @property
    def passes(self) -> bool:
        return bool(self.right_tool) and False not in (
            self.valid_arguments,
            self.expected_arguments,
        )


def judge(prompt: Prompt, calls: Sequence[ModelCall], tools: Mapping[str, Contract]) -> Judgement:
    called = {call.name for call in calls}
    right_tool = called <= prompt.acceptable and bool(called) == bool(prompt.expect)
    known = [call for call in calls if call.name in tools]
    valid = all(_is_valid(call, tools[call.name]) for call in known) if known else None
    own = [call for call in known if call.name == prompt.expect]
    if not (own and prompt.arguments):
        return Judgement(right_tool, valid)
    sent = (_arguments_with_defaults(call, tools[call.name]) for call in own)
    return Judgement(right_tool, valid, any(_includes(each, prompt.arguments) for each in sent))


def _parse_arguments(call: ModelCall) -> Json:
    try:
        # Some servers send nothing for a tool without arguments.
        return parse(call.arguments or "{}")
    except BadInput:
        return None


def _is_valid(call: ModelCall, tool: Contract) -> bool:
    try:
        return isinstance(tool.accept(_parse_arguments(call)), dict)
    except ArgumentsRefused:
        return False


def _arguments_with_defaults(call: ModelCall, tool: Contract) -> Json:
    """Fills in defaults, so that leaving an argument out counts the same as sending its default."""
    return tool.accept(_parse_arguments(call)) if _is_valid(call, tool) else _parse_arguments(call)


def _includes(sent: Json, expected: JsonObject) -> bool:
    return isinstance(sent, dict) and all(
        key in sent and _matches(sent[key], value) for key, value in expected.items()
    )


def _matches(sent: Json, expected: Json) -> bool:
    if isinstance(expected, dict):
        return _includes(sent, expected)
    if isinstance(expected, list) and isinstance(sent, list):
        return len(sent) == len(expected) and all(map(_matches, sent, expected))
    return bool(sent == expected) and isinstance(sent, bool) == isinstance(expected, bool)
