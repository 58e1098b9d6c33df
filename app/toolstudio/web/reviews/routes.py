"""The review page, where the draft is proposed, approved and released."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from toolstudio.analysis.diff.release_notes import first_release_notes, release_notes
from toolstudio.http.fields import Flag, Text
from toolstudio.http.permissions import CanEdit, CanRead
from toolstudio.i18n.message import Translate
from toolstudio.services.review import comments, mentions, releases, reviews
from toolstudio.web import urls
from toolstudio.web.components.diff import DiffView
from toolstudio.web.components.pagination import Skip
from toolstudio.web.page import ThisPage
from toolstudio.web.reviews.views import ReviewView

router = APIRouter()


@router.get(urls.review.path)
def review(access: CanRead, page: ThisPage, skip: Skip = 0) -> Response:
    candidate = releases.candidate(access)
    status = candidate.status
    return page.render(
        "reviews/page.html",
        candidate=candidate,
        view=ReviewView(status, access),
        handles=mentions.handles(access),
        withdrawn=reviews.closed_reviews(access, status.released_revision, status.revision),
        diff=DiffView(candidate.comparison, comments.list_threads(access), skip),
        notes=_suggested_notes(candidate, page.translator.translate),
    )


def _suggested_notes(candidate: releases.ReleaseCandidate, translate: Translate) -> str:
    if candidate.status.last_release:
        return release_notes(candidate.comparison.changes, translate)
    names = [entry.name for entry in candidate.comparison.new.entries]
    return first_release_notes(names, translate)


@router.post(urls.review.path)
def propose(
    access: CanEdit,
    page: ThisPage,
    reviewer: Annotated[tuple[str, ...], Form()] = (),
    summary: Text = "",
    replaces: Text = "",
) -> Response:
    reviews.propose(access, reviewer, summary, replaces)
    return page.reload(mentions.warnings(access, summary))


@router.post(urls.review_decision.path)
def decide(
    access: CanRead, page: ThisPage, approves: Flag, draft_version: Text = "", remark: Text = ""
) -> Response:
    reviews.decide(access, draft_version, approves, remark)
    return page.reload(mentions.warnings(access, remark))


@router.post(urls.withdraw_review.path)
def withdraw(access: CanEdit, page: ThisPage) -> Response:
    reviews.withdraw(access)
    return page.reload()


@router.post(urls.dismiss_review.path)
def dismiss(access: CanRead, page: ThisPage, review_id: str) -> Response:
    reviews.dismiss(access, review_id)
    return page.reload()
