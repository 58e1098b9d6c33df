"""The wording check as programs read it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from toolstudio.analysis.selection.wording_check import RoutedPrompt, WordingCheck
from toolstudio.design import limits
from toolstudio.design.prompts import Prompt
from toolstudio.services.toolsets.scoring import ScoredToolset


@dataclass(frozen=True)
class QuestionResult:
    text: str
    expect: str | None
    picked: str | None
    verdict: Literal["right", "wrong", "unjudged"]
    # The question's words that the expected tool does not have.
    lacking: list[str]

    @classmethod
    def of(cls, it: RoutedPrompt) -> "QuestionResult":
        return cls(
            it.prompt.text,
            it.prompt.expect,
            it.picked,
            "right" if it.is_right else "wrong" if it.is_wrong else "unjudged",
            it.lacking,
        )


def question_results(toolset: ScoredToolset, texts: Sequence[str] = ()) -> list[QuestionResult]:
    """`texts` are asked in place of the toolset's own questions. They have no right answer."""
    limits.check_prompt_count(len(texts))
    asked = [Prompt(text, is_unassigned=True) for text in texts]
    check = WordingCheck(toolset.search_index, asked) if asked else toolset.wording_check
    return list(map(QuestionResult.of, check.routed))
