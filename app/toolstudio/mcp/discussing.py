"""The tools that read and write comments."""

from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message
from toolstudio.mcp.bounds import one_result, page_of
from toolstudio.mcp.caller import Caller
from toolstudio.runtime.replies import Rows
from toolstudio.schema.json_values import JsonObject
from toolstudio.services.review import comments
from toolstudio.services.review.comments import NewComment, Thread
from toolstudio.services.review.records import Comment
from toolstudio.services.toolsets import definitions

# How many characters of a comment one row holds. The design allows no more.
BODY_SIZE = 600


def list_comments(
    caller: Caller, toolset_id: str, show: str = "open", thread_id: str = "", offset: int = 0
) -> Rows:
    access = caller.open(toolset_id)
    if thread_id:
        threads = [comments.get_thread(access, thread_id)]
    else:
        threads = [it for it in comments.list_threads(access) if _is_shown(it, show)]
    threads.sort(key=lambda thread: thread.comments[-1].created_at, reverse=True)
    rows = [row for it in threads for comment in it.comments for row in _rows(caller, it, comment)]
    return page_of(rows, offset)


def _is_shown(thread: Thread, show: str) -> bool:
    if show == "suggestions":
        return any(comment.state for comment in thread.comments)
    return thread.is_discussion and thread.is_resolved == (show == "resolved")


def _rows(caller: Caller, thread: Thread, comment: Comment) -> list[JsonObject]:
    suggested = "" if comment.suggestion is None else f"\n\nSuggested text: {comment.suggestion}"
    body = (comment.body + suggested).strip()
    row = {
        "thread_id": thread.id,
        "tool": thread.target.tool_name,
        "pointer": thread.target.pointer,
        "author": caller.translate(comment.author.label),
        "suggestion": comment.state.value if comment.state else "none",
    }
    starts = range(0, max(len(body), 1), BODY_SIZE)
    return [row | {"body": body[start : start + BODY_SIZE]} for start in starts]


def post_comment(
    caller: Caller, toolset_id: str, body: str, thread_id: str = "", tool: str | None = None
) -> JsonObject:
    access = caller.open(toolset_id)
    if thread_id and tool:
        raise BadInput(Message("Give `thread_id` or `tool`, and not both."))
    if thread_id:
        if not _is_repeat(caller, comments.get_thread(access, thread_id), body):
            comments.reply(access, thread_id, NewComment(body))
    else:
        owner = definitions.read_document(access, tool).owner
        begun = (
            it.id for it in comments.list_threads(access, owner) if _is_repeat(caller, it, body)
        )
        thread_id = next(begun, "") or comments.start_thread(
            access, owner, "", "", NewComment(body)
        )
    url = f"{caller.origin}/toolsets/{access.id}/comments#thread-{thread_id}"
    return one_result({"thread_id": thread_id, "url": url})


def _is_repeat(caller: Caller, thread: Thread, body: str) -> bool:
    """Agents retry when a reply is slow, and that must not post twice."""
    last, user = thread.comments[-1], caller.user
    is_own = (last.author.id, last.author.agent) == (user.id, user.agent)
    return is_own and last.body == body and not thread.is_resolved
