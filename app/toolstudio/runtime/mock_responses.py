"""Answers a call with no code behind it: from the design's examples, or with sample data."""

from contextlib import suppress
from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any

from toolstudio.runtime.example_choice import rank_examples
from toolstudio.runtime.notes import Convention, ErrorCase, Outcome
from toolstudio.runtime.replies import Reply, Rows
from toolstudio.runtime.samples import NoSample, sample
from toolstudio.runtime.served_notes import Example, ServedNotes
from toolstudio.runtime.served_tool import ArgumentsRefused, InvalidResult, ServedTool
from toolstudio.schema.json_values import JsonObject, as_object


class ResponseSource(StrEnum):
    REFUSAL = "refusal"
    # The answer is from an example with the same arguments, or from the most similar example.
    EXAMPLE = "example"
    NEAREST = "nearest"
    SAMPLE = "sample"
    # The design does not say enough to answer from.
    NOTHING = "nothing"


@dataclass(frozen=True)
class MockResponse:
    reply: Reply
    source: ResponseSource
    example: Example | None = None
    result: Any = None

    @property
    def outcome(self) -> Outcome:
        if self.source is ResponseSource.REFUSAL:
            return Outcome.REFUSED
        return self.example.outcome if self.example else Outcome.ACCEPTED


def mock_response(tool: ServedTool, arguments: Any) -> MockResponse:
    try:
        accepted = tool.accept(arguments)
    except ArgumentsRefused as refusal:
        return MockResponse(tool.fail(refusal.case), ResponseSource.REFUSAL)
    examples = {example.name: example for example in ServedNotes(tool.notes).examples}
    for plain, is_same in rank_examples(tool, accepted, map(_as_plain, examples.values())):
        example = examples[plain["name"]]
        source = ResponseSource.EXAMPLE if is_same else ResponseSource.NEAREST
        with suppress(ArgumentsRefused, InvalidResult, NoSample):
            reply, result = _respond_as_example(tool, example)
            return MockResponse(reply, source, example, result)
    return _respond_without_example(tool)


def prepare_replies(tool: ServedTool) -> JsonObject:
    """Returns every reply that a valid call can get, so that a project need not make samples."""
    examples = []
    for example in ServedNotes(tool.notes).examples:
        reply = None
        with suppress(ArgumentsRefused, InvalidResult, NoSample):
            reply = asdict(_respond_as_example(tool.for_one_call(), example)[0])
        examples.append(_as_plain(example) | {"reply": reply})
    otherwise = _respond_without_example(tool.for_one_call()).reply
    return {"examples": examples, "otherwise": asdict(otherwise)}


def _as_plain(example: Example) -> JsonObject:
    keys = ("name", "arguments", "outcome", "result", "error")
    return {key: getattr(example, key) for key in keys}


def _respond_without_example(tool: ServedTool) -> MockResponse:
    if tool.schema is None:
        text = f"The arguments were valid. What {tool.name} returns has not been designed yet."
        return MockResponse(Reply(text), ResponseSource.NOTHING)
    try:
        result = sample_result(tool)
        return MockResponse(tool.succeed(result), ResponseSource.SAMPLE, result=result)
    except (InvalidResult, NoSample):
        wrong = (
            "The arguments were valid, but no sample data was found that fits the output schema."
        )
        advice = "Tell the user that this tool's design needs an example result."
        return MockResponse(
            tool.fail(ErrorCase("no_sample", wrong, "", advice, False)), ResponseSource.NOTHING
        )


def _respond_as_example(tool: ServedTool, example: Example) -> tuple[Reply, Any]:
    """Returns the reply and the result of an example whose arguments are accepted."""
    if example.outcome is Outcome.FAILING:
        if example.error not in tool.errors:
            raise NoSample
        return tool.fail(tool.errors[example.error], tool.accept(example.arguments)), None
    result = example.result
    if result is None:
        result = empty_result(tool) if example.outcome is Outcome.EMPTY else sample_result(tool)
    return tool.succeed(result), result


def sample_result(tool: ServedTool) -> Any:
    if tool.schema is None:
        raise NoSample
    made = sample(tool.output)
    rows = as_object(made).get(tool.rows_field or "")
    if isinstance(rows, list) and rows:
        with suppress(InvalidResult):
            tool.succeed(recounted := _with_row_counts(tool, made, rows))
            return recounted
    tool.succeed(made)
    return made


def empty_result(tool: ServedTool) -> Any:
    names = tool.convention or Convention()
    if tool.schema is None or tool.schema.get("type") == "string":
        return names.when_empty
    made = sample(tool.output, is_lean=True)
    if not isinstance(made, list) and tool.list_field is None:
        # The rows may be nested, or be in several lists.
        full = sample(tool.output)
        if not _has_a_list(full):
            raise NoSample
        return _without_rows(full)
    # Nullable fields, such as an average, are taken to have no value when there are no rows.
    nulls = {
        name: None
        for name, field in tool.fields.items()
        if name in as_object(made) and _may_be_null(field)
    }
    return [] if isinstance(made, list) else _with_row_counts(tool, as_object(made) | nulls, [])


def _has_a_list(value: Any) -> bool:
    return isinstance(value, list) or any(map(_has_a_list, as_object(value).values()))


def _without_rows(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _without_rows(member) for name, member in value.items()}
    return [] if isinstance(value, list) else value


def _may_be_null(field: dict[str, Any]) -> bool:
    options = field.get("anyOf") if isinstance(field.get("anyOf"), list) else [field]
    return any("null" in str(as_object(option).get("type")) for option in options or ())


def _with_row_counts(tool: ServedTool, made: dict[str, Any], rows: list[Any]) -> Any:
    """Puts `rows` into a sample result, with a total and a has-more flag that agree with them."""
    names = tool.convention or Convention()
    stated = {names.source: made[names.source]} if names.source in made else {}
    # The time of day would make each export differ from the last.
    wrapped = as_object(tool.wrap_rows(Rows(rows, extra=stated)))
    return made | {name: value for name, value in wrapped.items() if name != names.as_of}
