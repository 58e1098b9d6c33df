"""A model run's answers, beside those of another run if one was chosen for comparison."""

from typing import NamedTuple

from toolstudio.design.prompts import Prompt
from toolstudio.services.auth.access import Access
from toolstudio.services.evaluation import runs
from toolstudio.services.evaluation.llm_client import ModelAnswer
from toolstudio.services.evaluation.runs import StoredRun


class ComparedAnswer(NamedTuple):
    prompt: Prompt
    answer: ModelAnswer
    # The other run's answer to the same prompt, if it has one.
    other: ModelAnswer | None

    @property
    def has_changed(self) -> bool:
        """A failed request says nothing about the model's choice, so it is never a change."""
        if self.other is None or self.other.failure or self.answer.failure:
            return False
        return self.other.judgement.passes != self.answer.judgement.passes


def compared_answers(
    access: Access, run: StoredRun, other: StoredRun | None
) -> list[ComparedAnswer]:
    others = (
        {p.text: answer for p, answer in runs.prompts_with_answers(access, other)} if other else {}
    )
    return [
        ComparedAnswer(prompt, answer, others.get(prompt.text))
        for prompt, answer in runs.prompts_with_answers(access, run)
    ]
