"""Judges a model's choice for one prompt: the tool, valid arguments and the expected arguments."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, replace

from toolstudio.analysis.text.mentions import identifiers
from toolstudio.design.prompts import Prompt
from toolstudio.errors import BadInput
from toolstudio.runtime.contract import Contract
from toolstudio.runtime.mock_responses import mock_response
from toolstudio.runtime.served_tool import ArgumentsRefused
from toolstudio.schema.json_parser import parse
from toolstudio.schema.json_values import Json, JsonObject, same


@dataclass(frozen=True)
class ModelCall:
    name: str
    # As the model wrote them, which need not be JSON.
    arguments: str
    # In a run of several turns: the turn that it was made in, and what the mock replied.
    turn: int = 1
    reply: str = ""
    is_error: bool = False


@dataclass(frozen=True)
class Judgement:
    """The result of each check. A check that does not apply to the prompt is None."""

    right_tool: bool | None = None
    valid_arguments: bool | None = None
    expected_arguments: bool | None = None
    # These two are judged only in a run of several turns.
    reached_tool: bool | None = None
    recovered: bool | None = None

    @property
    def passes(self) -> bool:
        return bool(self.right_tool) and False not in astuple(self)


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


def judge_turns(
    prompt: Prompt, calls: Sequence[ModelCall], turns: int, tools: Mapping[str, Contract]
) -> Judgement:
    """Judges a conversation of `turns` turns. The last has no calls if the model only spoke.

    What follows an error may rightly stray from the prompt's tools, so it counts only as recovery.
    """
    failed = [call for call in calls if call.is_error]
    until_error = [call for call in calls if not failed or call.turn <= failed[0].turn]
    own = [call for call in calls if call.name == prompt.expect and call.name in tools]
    recoveries = [
        _recovers(error, [call for call in calls if call.turn == error.turn + 1], prompt, tools)
        for error in failed
        if error.turn < turns and error.name in tools
    ]
    return replace(
        judge(prompt, until_error, tools),
        expected_arguments=judge(prompt, own, tools).expected_arguments,
        reached_tool=any(_is_valid(c, tools[c.name]) for c in own) if prompt.expect else None,
        recovered=all(recoveries) if recoveries else None,
    )


def _recovers(
    error: ModelCall, following: list[ModelCall], prompt: Prompt, tools: Mapping[str, Contract]
) -> bool:
    """Whether the turn after an error did what the error's text allows."""
    tool, arguments = tools[error.name], parse_arguments(error)
    advised = (identifiers(error.reply) & tools.keys()) - {error.name}
    was_valid = _is_valid(error, tool)
    if not following:
        # Telling the user is right, unless the model was told what to correct or to call.
        return was_valid and not advised
    example = mock_response(tool, arguments).example
    case = tool.errors.get(example.error) if example else None

    def repeats(call: ModelCall) -> bool:
        sent, before = (_arguments_with_defaults(each, tool) for each in (call, error))
        return call.name == error.name and same(sent, before)

    allowed = (prompt.acceptable | advised | {error.name}) & tools.keys()
    return all(c.name in allowed and _is_valid(c, tools[c.name]) for c in following) and (
        bool(case and case.retryable) or not any(map(repeats, following))
    )


def parse_arguments(call: ModelCall) -> Json:
    try:
        # Some servers send nothing for a tool without arguments.
        return parse(call.arguments or "{}")
    except BadInput:
        return None


def _is_valid(call: ModelCall, tool: Contract) -> bool:
    try:
        return isinstance(tool.accept(parse_arguments(call)), dict)
    except ArgumentsRefused:
        return False


def _arguments_with_defaults(call: ModelCall, tool: Contract) -> Json:
    """Fills in defaults, so that leaving an argument out counts the same as sending its default."""
    return tool.accept(parse_arguments(call)) if _is_valid(call, tool) else parse_arguments(call)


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
