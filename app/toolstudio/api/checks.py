"""The API's routes for the work list and the wording check."""

from typing import Annotated

from fastapi import Query

from toolstudio.analysis.rubric.report_json import finding_text
from toolstudio.api.common import about, new_router
from toolstudio.api.models import ApiModel
from toolstudio.clients.client import Severity
from toolstudio.http.dependencies import ThisTranslator
from toolstudio.http.permissions import CanRead
from toolstudio.i18n.message import Message
from toolstudio.services.evaluation.question_results import question_results
from toolstudio.services.toolsets.scoring import open_toolset

router = new_router()


class WorkItemReply(ApiModel):
    cause: str
    rule: str
    severity: Severity
    # That of its first finding.
    message: str
    gain: float
    tools: list[str]


class QuestionReply(ApiModel):
    text: str
    expect: str | None
    picked: str | None
    verdict: str
    lacking: list[str]


@router.get(
    "/{toolset_id}/work",
    **about(Message("Read the work list"), Message("Findings by cause, the most urgent first.")),
)
def work_list(access: CanRead, translator: ThisTranslator) -> list[WorkItemReply]:
    toolset = open_toolset(access)
    return [
        WorkItemReply(
            cause=cause.key,
            rule=cause.rule.id,
            severity=cause.severity,
            message=finding_text(cause.first, translator.translate),
            gain=gain,
            tools=[toolset.entries[at].name for at in cause.positions],
        )
        for cause, gain in toolset.work_list
    ]


@router.get(
    "/{toolset_id}/questions",
    **about(
        Message("Run the questions"),
        Message("Where the wording check leads each question, or each `text` that you give."),
    ),
)
def run_questions(
    access: CanRead, text: Annotated[tuple[str, ...], Query()] = ()
) -> list[QuestionReply]:
    return list(map(QuestionReply.model_validate, question_results(open_toolset(access), text)))
