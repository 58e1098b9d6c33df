"""Writing, resolving and applying comments. The pages that they are about show them."""

from typing import Annotated

from fastapi import APIRouter, Depends, Response

from app.services import comments, sharing
from app.services.comments import Writing
from app.web.fields import Flag, Text
from app.web.page import ThisPage
from app.web.permissions import Edits, Reads

router = APIRouter(prefix="/toolsets/{toolset_id}")


async def _writing(
    body: Text = "", suggests: Flag = False, suggestion: Text = "", replaces: Text = ""
) -> Writing:
    return Writing(body, suggestion if suggests else None, replaces)


Written = Annotated[Writing, Depends(_writing)]


@router.get("/comments")
def all_threads(access: Reads, page: ThisPage) -> Response:
    return page.render("comments/list.html", threads=comments.listed(access)[::-1])


@router.get("/threads")
def composer(access: Reads, page: ThisPage, owner: str = "", pointer: str = "") -> Response:
    return page.part(
        "comments/composer.html",
        subject=comments.subject(access, owner, pointer),
        thread=None,
        audience=sharing.audience(access),
    )


@router.post("/threads")
def start(
    access: Reads,
    page: ThisPage,
    writing: Written,
    owner: Text = "",
    pointer: Text = "",
    seen: Text = "",
) -> Response:
    comments.start(access, owner, pointer, seen, writing)
    return page.reload()


@router.get("/threads/{thread_id}")
def reply_composer(access: Reads, page: ThisPage, thread_id: str) -> Response:
    thread = comments.thread(access, thread_id)
    return page.part(
        "comments/composer.html",
        subject=thread.subject,
        thread=thread,
        audience=sharing.audience(access),
    )


@router.post("/threads/{thread_id}")
def reply(access: Reads, page: ThisPage, thread_id: str, writing: Written) -> Response:
    comments.reply(access, thread_id, writing)
    return page.reload()


@router.post("/threads/{thread_id}/resolved")
def set_resolved(access: Reads, page: ThisPage, thread_id: str, is_resolved: Flag) -> Response:
    comments.set_resolved(access, thread_id, is_resolved)
    return page.reload()


@router.post("/threads/{thread_id}/dismiss")
def dismiss(access: Reads, page: ThisPage, thread_id: str) -> Response:
    comments.dismiss(access, thread_id)
    return page.reload()


@router.get("/comments/{comment_id}")
def rewriter(access: Reads, page: ThisPage, comment_id: str) -> Response:
    return page.part("comments/rewriter.html", comment=comments.own(access, comment_id))


@router.post("/comments/{comment_id}")
def rewrite(access: Reads, page: ThisPage, comment_id: str, body: Text = "") -> Response:
    comments.rewrite(access, comment_id, body)
    return page.reload()


@router.post("/comments/{comment_id}/delete")
def delete(access: Reads, page: ThisPage, comment_id: str) -> Response:
    comments.delete(access, comment_id)
    return page.reload()


@router.post("/comments/{comment_id}/apply")
def apply_suggestion(access: Edits, page: ThisPage, comment_id: str) -> Response:
    comments.apply_suggestion(access, comment_id)
    return page.reload()
