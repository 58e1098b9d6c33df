"""Every kind of draft, by the name that addresses and stored drafts use."""

from typing import Any

from toolstudio.drafting import cases, texts, tools
from toolstudio.drafting.task import DraftTask
from toolstudio.errors import NotFound
from toolstudio.i18n.message import Message

DRAFT_TASKS: dict[str, type[DraftTask[Any]]] = {
    "tools": tools.DraftTools,
    "description": texts.RewriteDescription,
    "errors": cases.DraftErrors,
    "examples": cases.DraftExamples,
    "questions": cases.DraftQuestions,
    "opinion": texts.SecondOpinion,
}


def task_named(name: str) -> type[DraftTask[Any]]:
    if name not in DRAFT_TASKS:
        raise NotFound(Message("There is no page at this address."))
    return DRAFT_TASKS[name]
