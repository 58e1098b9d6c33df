"""Asks an OpenAI-compatible endpoint which tool it would call. No tool is ever executed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from toolstudio.analysis.rubric.context import AnalysisOptions
from toolstudio.analysis.selection.judging import Judgement, ModelCall, judge
from toolstudio.clients.registry import TOKEN_COUNTERS, tool_tokens
from toolstudio.design.prompts import Prompt
from toolstudio.design.toolset import Design
from toolstudio.errors import BadInput
from toolstudio.formats import scope
from toolstudio.formats.conversion import Notices
from toolstudio.formats.model_apis import functions
from toolstudio.formats.model_apis.openai import CHAT
from toolstudio.i18n.message import Message
from toolstudio.schema import pointers
from toolstudio.schema.json_parser import parse
from toolstudio.schema.json_values import Json, as_list, as_object, as_text, unquoted
from toolstudio.services.config import ServerConfig

_MOST_REPLY_TOKENS = 2_048
_RETRIES, _LONGEST_KEPT = 3, 2_000
# An error may quote a few characters of the key. In a model's words, so few are chance.
_KEY_PART_IN_ERRORS, _KEY_PART = 4, 12
FAILURES = {
    "refused": Message("The endpoint refused the key, the address or the model's name."),
    "limited": Message("The endpoint's rate limit did not lift."),
    "status": Message("The endpoint answered with an error."),
    "timeout": Message("The endpoint did not answer in time."),
    "unreachable": Message("The endpoint could not be reached."),
    "malformed": Message("The reply was not a chat completion."),
    "cut": Message("The reply was cut off."),
}
QUESTIONS = {
    "right_tool": Message("Right tool"),
    "valid_arguments": Message("Valid arguments"),
    "expected_arguments": Message("Expected arguments"),
}
_BY_STATUS = {401: "refused", 403: "refused", 404: "refused", 429: "limited"}


@dataclass(frozen=True)
class ModelAnswer:
    calls: tuple[ModelCall, ...] = ()
    # What the model said beside any calls, or what the endpoint said was wrong.
    said: str = ""
    judgement: Judgement = field(default_factory=Judgement)
    # A key of `FAILURES`. Such an answer says nothing about the model's choice.
    failure: str = ""


def totals(answers: list[ModelAnswer]) -> dict[str, tuple[int, int]]:
    """For each of the three questions, how many were right and of how many it was asked."""
    verdicts = {
        question: [getattr(answer.judgement, question) for answer in answers]
        for question in QUESTIONS
    }
    return {q: (all_.count(True), len(all_) - all_.count(None)) for q, all_ in verdicts.items()}


class ModelRun:
    """One design's prompts, ready to be put to the operator's model. Making it sends nothing."""

    def __init__(self, config: ServerConfig, design: Design) -> None:
        if not config.has_model:
            raise BadInput(Message("Set `TOOLSTUDIO_MODEL_URL` and `TOOLSTUDIO_MODEL` first."))
        design = scope.model_tools_only(design, Notices())
        self.config, self.design, self.prompts = config, design, design.settings.assigned_prompts
        if not (self.prompts and design.tools):
            raise BadInput(Message("A run needs at least one tool and one assigned question."))
        self._tools = parse(functions.write(CHAT, design).files[0].text)
        names = functions.portable_names(design, CHAT.not_in_name, CHAT.longest_name, Notices())
        self._designed_names = {sent: name for name, sent in names.items()}
        options = AnalysisOptions.of(design.settings)
        self._contracts = {t.name: options.contract(t) for t in design.tools}

    @property
    def cost(self) -> Message:
        """An estimate of the run's tokens, without retries and as OpenAI would count them."""
        vendor = TOKEN_COUNTERS["openai"]
        catalog = sum(tool_tokens(tool.definition)["openai"] for tool in self.design.tools)
        fixed = catalog + vendor.overhead + vendor.count(self.design.settings.instructions)
        return Message(
            "This sends the tools and {count:,} questions to `{model}` at `{host}`: "
            "about {tokens:,} tokens in, and at most {most:,} out.",
            count=len(self.prompts),
            model=self.config.model,
            host=self.config.model_url and self.config.model_url.host,
            tokens=sum(fixed + vendor.count(prompt.text) for prompt in self.prompts),
            most=_MOST_REPLY_TOKENS * len(self.prompts),
        )

    def answers(self) -> Iterator[ModelAnswer]:
        """One request at a time, and none after a refusal that the rest would get too."""
        # The SDK takes a second to import, which only this needs.
        from openai import OpenAI

        with OpenAI(
            base_url=str(self.config.model_url),
            # Given none, the SDK would send this endpoint the `OPENAI_API_KEY`.
            api_key=self._key or "none",
            timeout=self.config.model_timeout,
            max_retries=_RETRIES,
        ) as client:
            for prompt in self.prompts:
                yield (answer := self._ask(client, prompt))
                if answer.failure == "refused":
                    return

    @property
    def _key(self) -> str:
        return self.config.model_key.get_secret_value().strip()

    def _ask(self, client: Any, prompt: Prompt) -> ModelAnswer:
        import openai

        turns = [("system", self.design.settings.instructions), ("user", prompt.text)]
        try:
            reply = client.chat.completions.with_raw_response.create(
                model=self.config.model,
                messages=[{"role": role, "content": text} for role, text in turns if text],
                tools=self._tools,
                max_completion_tokens=_MOST_REPLY_TOKENS,
            )
            return self._judged(prompt, pointers.find(parse(reply.text), "/choices/0"))
        except openai.APIStatusError as error:
            failure = _BY_STATUS.get(error.status_code, "status")
            # A refusal is about the key, so nothing of it is kept.
            reason = "" if failure == "refused" else error.response.text
            said = f"HTTP {error.status_code} {self._redacted(reason, _KEY_PART_IN_ERRORS)}"
            return ModelAnswer(said=said.strip(), failure=failure)
        except openai.APITimeoutError:
            return ModelAnswer(failure="timeout")
        except openai.APIConnectionError:
            return ModelAnswer(failure="unreachable")
        except BadInput:
            return ModelAnswer(failure="malformed")

    def _judged(self, prompt: Prompt, choice: Json) -> ModelAnswer:
        if not (message := as_object(pointers.member(choice, "message"))):
            return ModelAnswer(failure="malformed")
        calls = tuple(map(self._call, as_list(message.get("tool_calls"))))
        said = self._redacted(as_text(message.get("content")))
        shown = tuple(
            ModelCall(self._redacted(call.name), self._redacted(call.arguments)) for call in calls
        )
        if not all(call.name for call in calls):
            return ModelAnswer(said=said, failure="malformed")
        if choice.get("finish_reason") in ("length", "content_filter", "error"):
            return ModelAnswer(shown, said, failure="cut")
        return ModelAnswer(shown, said, judge(prompt, calls, self._contracts))

    def _call(self, entry: Json) -> ModelCall:
        name = as_text(pointers.find(entry, "/function/name"))
        arguments = entry["function"].get("arguments") if name else None
        return ModelCall(
            self._designed_names.get(name, name), "" if arguments is None else unquoted(arguments)
        )

    def _redacted(self, text: str, size: int = _KEY_PART) -> str:
        """Shortens `text`, and hides every word that contains `size` characters of the API key."""
        key = self._key
        parts = {key[at : at + size] for at in range(max(len(key) - size, 0) + 1)} - {""}

        def masked(word: re.Match[str]) -> str:
            return "…" if any(part in word[0] for part in parts) else word[0]

        return re.sub(r'[^\s"]+', masked, text[: 2 * _LONGEST_KEPT])[:_LONGEST_KEPT].strip()
