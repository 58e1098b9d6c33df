"""A model run's answers, beside those of another run if one was chosen for comparison."""

from typing import NamedTuple

from toolstudio.design.prompts import Prompt
from toolstudio.i18n.message import Message
from toolstudio.services.auth.access import Access
from toolstudio.services.evaluation import runs
from toolstudio.services.evaluation.model_run import ModelAnswer, questions_for
from toolstudio.services.evaluation.runs import StoredRun


class ComparedAnswer(NamedTuple):
    prompt: Prompt
    # One for each run, the older first. It is None where a run did not ask this prompt.
    answers: list[ModelAnswer | None]

    @property
    def is_won(self) -> bool | None:
        """None if nothing changed. A failed request says nothing about the model's choice."""
        passes = [each.judgement.passes for each in self.answers if each and not each.failure]
        return passes[-1] if len(set(passes)) > 1 else None


def oldest_first(run: StoredRun, other: StoredRun | None) -> list[StoredRun]:
    """A comparison reads forward in time, whichever of the two runs it was opened from."""
    return sorted(filter(None, [other, run]), key=lambda each: each.created_at)


def questions_of(shown: list[StoredRun]) -> dict[str, Message]:
    return questions_for([answer for run in shown for answer in run.answers])


def compared_answers(
    access: Access, run: StoredRun, other: StoredRun | None
) -> list[ComparedAnswer]:
    """A row for each prompt that `run` has answered."""
    others = (
        {p.text: answer for p, answer in runs.prompts_with_answers(access, other)} if other else {}
    )
    columns = oldest_first(run, other)
    return [
        ComparedAnswer(prompt, [answer if c is run else others.get(prompt.text) for c in columns])
        for prompt, answer in runs.prompts_with_answers(access, run)
    ]
