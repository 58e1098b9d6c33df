"""The API's routes for comments and suggestions."""

from datetime import datetime

from toolstudio.api.common import TAKES_JSON, Body, about, new_router, read_as
from toolstudio.api.models import ApiModel
from toolstudio.design.edits import TOOLSET
from toolstudio.http.dependencies import ThisTranslator
from toolstudio.http.permissions import CanRead
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import JsonObject
from toolstudio.services.review import comments, suggestions
from toolstudio.services.review.comments import NewComment, Thread
from toolstudio.services.review.records import Comment
from toolstudio.services.toolsets import definitions

router = new_router()


class CommentBody(ApiModel):
    body: str


class ThreadBody(CommentBody):
    # Without a tool, the thread is on the toolset.
    tool: str | None = None
    pointer: str = ""


class CommentReply(ApiModel):
    id: str
    author: str
    agent: str | None
    created_at: datetime
    body: str
    suggested_text: str | None
    edit: JsonObject | None
    state: str | None

    @classmethod
    def of(cls, it: Comment) -> "CommentReply":
        return cls(
            id=it.id,
            author=it.author.name,
            agent=it.author.agent,
            created_at=it.created_at,
            body=it.body,
            suggested_text=it.suggestion,
            edit=it.edit.model_dump() if it.edit else None,
            state=it.state,
        )


class ThreadReply(ApiModel):
    id: str
    tool: str | None
    pointer: str
    resolved: bool
    comments: list[CommentReply]

    @classmethod
    def of(cls, it: Thread) -> "ThreadReply":
        return cls(
            id=it.id,
            tool=None if it.target.owner == TOOLSET else it.target.tool_name,
            pointer=it.target.pointer,
            resolved=it.is_resolved,
            comments=list(map(CommentReply.of, it.comments)),
        )


class SuggestionReply(CommentReply):
    thread: str
    # Why it can no longer be accepted, if that is so.
    stale: str | None


@router.get(
    "/{toolset_id}/threads",
    **about(Message("Read comments"), Message("The open threads, or the `resolved` ones.")),
)
def list_threads(access: CanRead, resolved: bool = False) -> list[ThreadReply]:
    found = comments.list_threads(access)
    return [ThreadReply.of(thread) for thread in found if thread.is_resolved == resolved]


@router.post(
    "/{toolset_id}/threads",
    status_code=201,
    openapi_extra=TAKES_JSON,
    **about(
        Message("Start a thread"),
        Message("Send a `body`. A `tool` and a `pointer` into it say what the thread is about."),
    ),
)
def start_thread(access: CanRead, body: Body) -> ThreadReply:
    sent = read_as(ThreadBody, body)
    owner = definitions.read_document(access, sent.tool).owner
    thread_id = comments.start_thread(access, owner, sent.pointer, "", NewComment(sent.body))
    return ThreadReply.of(comments.get_thread(access, thread_id))


@router.post(
    "/{toolset_id}/threads/{thread_id}/comments",
    status_code=201,
    openapi_extra=TAKES_JSON,
    **about(Message("Answer a thread"), Message("Send a `body`. The thread opens again.")),
)
def answer_thread(access: CanRead, thread_id: str, body: Body) -> ThreadReply:
    comments.reply(access, thread_id, NewComment(read_as(CommentBody, body).body))
    return ThreadReply.of(comments.get_thread(access, thread_id))


@router.get(
    "/{toolset_id}/suggestions",
    **about(
        Message("List suggestions"),
        Message("Those that are open, the oldest first. Only a person can accept them."),
    ),
)
def list_suggestions(access: CanRead, translator: ThisTranslator) -> list[SuggestionReply]:
    waiting, translate = suggestions.list_open(access), translator.translate
    stale = {
        key: translate(it) for key, it in suggestions.stale(access, waiting, translate).items()
    }
    return [
        SuggestionReply(
            **dict(CommentReply.of(it.comment)), thread=it.thread.id, stale=stale.get(it.comment.id)
        )
        for it in waiting
    ]


@router.delete(
    "/{toolset_id}/comments/{comment_id}",
    **about(
        Message("Withdraw a comment or a suggestion"),
        Message("A token can withdraw only what its user wrote with a token."),
    ),
)
def withdraw(access: CanRead, comment_id: str) -> dict[str, str]:
    comments.delete(access, comment_id)
    return {"id": comment_id}
