"""Writing and resolving comments. The pages that they are about show them."""

from typing import Annotated

from fastapi import APIRouter, Depends, Response

from toolstudio.http.fields import Flag, Text
from toolstudio.http.permissions import CanRead
from toolstudio.services.auth import sharing
from toolstudio.services.review import comments, mentions
from toolstudio.services.review.comments import NewComment
from toolstudio.web import urls
from toolstudio.web.page import ThisPage

router = APIRouter()


async def _new_comment(
    body: Text = "", suggests: Flag = False, suggestion: Text = "", replaces: Text = ""
) -> NewComment:
    return NewComment(body, suggestion if suggests else None, replaces)


CommentForm = Annotated[NewComment, Depends(_new_comment)]


@router.get(urls.comments.path)
def all_threads(access: CanRead, page: ThisPage) -> Response:
    threads = [thread for thread in comments.list_threads(access)[::-1] if thread.is_discussion]
    threads.sort(key=lambda thread: thread.is_resolved)
    return page.render("comments/page.html", threads=threads)


@router.get(urls.threads.path)
def new_thread_dialog(
    access: CanRead, page: ThisPage, owner: str = "", pointer: str = ""
) -> Response:
    return page.fragment(
        "comments/new_comment_dialog.html",
        target=comments.comment_target(access, owner, pointer),
        thread=None,
        audience=sharing.audience(access),
    )


@router.post(urls.threads.path)
def start(
    access: CanRead,
    page: ThisPage,
    comment: CommentForm,
    owner: Text = "",
    pointer: Text = "",
    seen: Text = "",
) -> Response:
    comments.start_thread(access, owner, pointer, seen, comment)
    return page.reload(mentions.warnings(access, comment.body))


@router.get(urls.thread.path)
def reply_dialog(access: CanRead, page: ThisPage, thread_id: str) -> Response:
    thread = comments.get_thread(access, thread_id)
    return page.fragment(
        "comments/new_comment_dialog.html",
        target=thread.target,
        thread=thread,
        audience=sharing.audience(access),
    )


@router.post(urls.thread.path)
def reply(access: CanRead, page: ThisPage, thread_id: str, comment: CommentForm) -> Response:
    comments.reply(access, thread_id, comment)
    return page.reload(mentions.warnings(access, comment.body))


@router.post(urls.resolve_thread.path)
def set_resolved(access: CanRead, page: ThisPage, thread_id: str, is_resolved: Flag) -> Response:
    comments.set_resolved(access, thread_id, is_resolved)
    return page.reload()


@router.post(urls.dismiss_thread.path)
def dismiss(access: CanRead, page: ThisPage, thread_id: str) -> Response:
    comments.dismiss(access, thread_id)
    return page.reload()


@router.get(urls.comment.path)
def edit_dialog(access: CanRead, page: ThisPage, comment_id: str) -> Response:
    return page.fragment(
        "comments/edit_comment_dialog.html", comment=comments.get_own_comment(access, comment_id)
    )


@router.post(urls.comment.path)
def edit(access: CanRead, page: ThisPage, comment_id: str, body: Text = "") -> Response:
    comments.edit_comment(access, comment_id, body)
    return page.reload(mentions.warnings(access, body))


@router.post(urls.delete_comment.path)
def delete(access: CanRead, page: ThisPage, comment_id: str) -> Response:
    comments.delete(access, comment_id)
    return page.reload()
