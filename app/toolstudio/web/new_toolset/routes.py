"""The ways to start a toolset: empty, from questions, from an example, or from another toolset."""

from fastapi import APIRouter, Response

from toolstudio.design.serialized import SerializedDesign, serialize
from toolstudio.design.settings import ToolsetSettings
from toolstudio.http.dependencies import Db
from toolstudio.http.fields import Text
from toolstudio.http.permissions import CanRead, CurrentUser
from toolstudio.i18n.message import Message
from toolstudio.services.toolsets import prompts, toolsets
from toolstudio.services.toolsets.examples import EXAMPLES, example
from toolstudio.web import urls
from toolstudio.web.page import ThisPage

router = APIRouter()

_UNTITLED = Message("Untitled toolset")


@router.get(urls.new_toolset.path)
def choices(page: ThisPage) -> Response:
    return page.render("new_toolset/page.html", examples=EXAMPLES)


@router.post(urls.create_toolset.path)
def create_empty(db: Db, page: ThisPage, user: CurrentUser, name: Text = "") -> Response:
    name = name.strip() or page.translator.translate(_UNTITLED)
    return page.redirect(
        urls.toolset(toolsets.create(db, user, SerializedDesign(ToolsetSettings(), []), name))
    )


@router.post(urls.create_from_questions.path)
def create_from_questions(
    db: Db, page: ThisPage, user: CurrentUser, lines: Text = "", subject: Text = ""
) -> Response:
    name = subject.strip() or page.translator.translate(_UNTITLED)
    return page.redirect(urls.board(toolsets.create(db, user, prompts.first_design(lines), name)))


@router.post(urls.create_from_example.path)
def create_from_example(db: Db, page: ThisPage, user: CurrentUser, key: str) -> Response:
    design = example(key, page.translator.language)
    return page.redirect(urls.toolset(toolsets.create(db, user, serialize(design))))


@router.post(urls.duplicate_toolset.path)
def duplicate(access: CanRead, page: ThisPage) -> Response:
    name = page.translator.translate(Message("{name} (copy)", name=access.settings.name))
    copy_id = toolsets.create(access.database, access.user, serialize(toolsets.load(access)), name)
    return page.redirect(urls.toolset(copy_id))
