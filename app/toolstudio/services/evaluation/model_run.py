"""Puts a design's prompts to a model, and judges what it calls. Only the mock ever answers."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from toolstudio.analysis.rubric.options import AnalysisOptions
from toolstudio.analysis.selection import judging
from toolstudio.analysis.selection.judging import Judgement, ModelCall
from toolstudio.clients.registry import TOKEN_COUNTERS
from toolstudio.design.prompts import Prompt
from toolstudio.design.toolset import Design
from toolstudio.design.validity import require_valid
from toolstudio.errors import BadInput
from toolstudio.formats import scope
from toolstudio.formats.model_apis import functions
from toolstudio.i18n.message import Message
from toolstudio.i18n.notices import Notices
from toolstudio.providers.client import CONVERSATIONS, LONGEST_WAIT, REPLY_TOKENS, ModelClient
from toolstudio.providers.endpoint import ModelEndpoint
from toolstudio.providers.failures import Failure, RequestFailed
from toolstudio.runtime.mock_responses import mock_response
from toolstudio.runtime.replies import Reply

MOST_TURNS = 4
_RETRIES, _MOST_FAILURES_IN_A_ROW, _MOST_CALLS_A_TURN = 3, 3, 20
# Every later request would fail in the same way.
_FINAL = (Failure.REFUSED, Failure.QUOTA, Failure.REDIRECTED)
# One of these may be chance. Several in a row mean that the endpoint is down or set up wrongly.
_OF_THE_ENDPOINT = (Failure.LIMITED, Failure.STATUS, Failure.TIMEOUT, Failure.UNREACHABLE)
# Only an API's own search tool would find a deferred tool, and a run has none.
_NOT_SENT = ("defer_loading", "output_schema")
QUESTIONS = {
    "right_tool": Message("Right tool"),
    "valid_arguments": Message("Valid arguments"),
    "expected_arguments": Message("Expected arguments"),
    "reached_tool": Message("Reached the tool"),
    "recovered": Message("Recovered"),
}
FOLLOW_UP_COST = Message(
    "That also sends the mock's answers, which hold your examples and errors. "
    "Each further turn costs as much again."
)
_ALWAYS_SHOWN = ("right_tool", "valid_arguments", "expected_arguments")


@dataclass(frozen=True)
class ModelAnswer:
    calls: tuple[ModelCall, ...] = ()
    # What the model said last, or what the endpoint said was wrong.
    said: str = ""
    judgement: Judgement = field(default_factory=Judgement)
    # A key of `FAILURES`. Such an answer says nothing about the model's choice.
    failure: str = ""


def totals(answers: list[ModelAnswer]) -> dict[str, tuple[int, int]]:
    """For each of `QUESTIONS`, how many were right and of how many it was asked."""
    verdicts = {
        question: [getattr(answer.judgement, question) for answer in answers]
        for question in QUESTIONS
    }
    return {q: (all_.count(True), len(all_) - all_.count(None)) for q, all_ in verdicts.items()}


def questions_for(answers: list[ModelAnswer]) -> dict[str, Message]:
    """Leaves out the questions on several turns where they were never asked."""
    counts = totals(answers)
    return {q: label for q, label in QUESTIONS.items() if q in _ALWAYS_SHOWN or counts[q][1]}


class ModelRun:
    """One design's prompts, ready to be put to a model. Making it sends nothing."""

    def __init__(self, endpoint: ModelEndpoint, design: Design, follows_up: bool = False) -> None:
        """With `follows_up`, the mock answers the model's calls, and the model goes on."""
        design = scope.model_tools_only(design, Notices())
        self.endpoint, self.design, self.follows_up = endpoint, design, follows_up
        self.prompts = design.settings.assigned_prompts
        if not (self.prompts and design.tools):
            raise BadInput(Message("A run needs at least one tool and one assigned question."))
        require_valid(design)
        api = CONVERSATIONS[endpoint.api].TOOL_FORMAT
        adapted = list(functions.adapt_tools(api, design, Notices()))
        self._tools = [
            {key: value for key, value in tool.items() if key not in _NOT_SENT}
            for tool in api.document(adapted)
        ]
        self._designed_names = {it.heading["name"]: it.original["name"] for it in adapted}
        options = AnalysisOptions.of(design.settings)
        self._contracts = {t.name: options.contract(t) for t in design.tools}

    @property
    def cost(self) -> Message:
        """An estimate of one turn's tokens, without retries and as OpenAI would count them."""
        vendor = TOKEN_COUNTERS["openai"]
        catalog = sum(vendor.tool_tokens(tool.definition) for tool in self.design.tools)
        fixed = catalog + vendor.overhead + vendor.count(self.design.settings.instructions)
        return Message(
            "This sends the tools and {count:,} questions to `{model}` at `{host}`: "
            "about {tokens:,} tokens in, and at most {most:,} out.",
            count=len(self.prompts),
            model=self.endpoint.model,
            host=self.endpoint.address,
            tokens=sum(fixed + vendor.count(prompt.text) for prompt in self.prompts),
            most=self.endpoint.most_tokens(REPLY_TOKENS) * len(self.prompts),
        )

    def answers(
        self, wait: Callable[[float], None] = time.sleep, retries: int = _RETRIES, skip: int = 0
    ) -> Iterator[ModelAnswer]:
        """One request at a time, and none after a failure that the rest would get too.

        `wait` is called before every request, and may raise to end the run. The first `skip`
        questions are left out.
        """
        in_a_row = 0
        with ModelClient(self.endpoint, retries=retries, wait=wait) as client:
            for prompt in self.prompts[skip:]:
                try:
                    yield self._ask(client, prompt, wait)
                    in_a_row = 0
                except RequestFailed as error:
                    yield ModelAnswer(said=error.said, failure=error.failure)
                    in_a_row = in_a_row + 1 if error.failure in _OF_THE_ENDPOINT else 0
                    is_final = error.failure in _FINAL or (error.retry_in or 0) > LONGEST_WAIT
                    if is_final or in_a_row == _MOST_FAILURES_IN_A_ROW:
                        return

    def _ask(
        self, client: ModelClient, prompt: Prompt, wait: Callable[[float], None]
    ) -> ModelAnswer:
        instructions = self.design.settings.instructions
        conversation = client.conversation(instructions, prompt.text, self._tools)
        calls: list[ModelCall] = []
        for number in range(1, MOST_TURNS + 1):
            wait(0)
            turn = client.next_turn(conversation)
            made = [
                ModelCall(self._designed_names.get(call.name, call.name), call.arguments, number)
                for call in turn.calls
            ]
            if not self.follows_up or len(made) > _MOST_CALLS_A_TURN:
                calls += made
                break
            replies = list(map(self._mock_reply, made))
            conversation.answer(list(zip(turn.calls, replies, strict=True)))
            calls += (
                replace(call, reply=reply.text, is_error=reply.is_error)
                for call, reply in zip(made, replies, strict=True)
            )
            if not made or _is_decided(prompt, calls):
                break
        if self.follows_up:
            judgement = judging.judge_turns(prompt, calls, number, self._contracts)
        else:
            judgement = judging.judge(prompt, calls, self._contracts)
        return ModelAnswer(
            tuple(map(self._kept, calls)), self.endpoint.redacted(turn.text), judgement
        )

    def _mock_reply(self, call: ModelCall) -> Reply:
        if (tool := self._contracts.get(call.name)) is None:
            return Reply(f"There is no tool named {call.name[:200]}.", is_error=True)
        return mock_response(tool.for_one_call(), judging.parse_arguments(call)).reply

    def _kept(self, call: ModelCall) -> ModelCall:
        name, arguments, reply = map(
            self.endpoint.redacted, (call.name, call.arguments, call.reply)
        )
        return replace(call, name=name, arguments=arguments, reply=reply)


def _is_decided(prompt: Prompt, calls: list[ModelCall]) -> bool:
    """Whether another turn would be paid for and could change no verdict."""
    first_error = next((call.turn for call in calls if call.is_error), MOST_TURNS)
    if any(call.name not in prompt.acceptable for call in calls if call.turn <= first_error):
        return True
    last = [call for call in calls if call.turn == calls[-1].turn]
    return any(c.name == prompt.expect for c in last) and not any(c.is_error for c in last)
