"""The API's routes for edits, each of which can be tried, suggested or applied."""

from collections.abc import Callable
from typing import Annotated, TypeAlias

from fastapi import Depends, Query, Response

from toolstudio.api import models
from toolstudio.api.common import TAKES_JSON, Body, SeenTags, about, as_json, new_router, read_as
from toolstudio.bulk.changes import PointerChange, edit_for
from toolstudio.bulk.registry import read_edit
from toolstudio.bulk.tools import AddTools, DeleteTools, EditTools, NewTool
from toolstudio.db.enums import Role, TokenScope
from toolstudio.http.dependencies import ThisTranslator
from toolstudio.http.permissions import CanRead
from toolstudio.i18n.message import Message
from toolstudio.schema.json_parser import decode, parse
from toolstudio.services.review import submissions
from toolstudio.services.review.submissions import EditSource
from toolstudio.services.toolsets import definitions

router = new_router()
Submitter: TypeAlias = Callable[[EditSource], models.EditedReply]


async def _submitter(
    access: CanRead,
    translator: ThisTranslator,
    response: Response,
    options: Annotated[models.EditQuery, Query()],
) -> Submitter:
    def submit(source: EditSource) -> models.EditedReply:
        translate = translator.translate
        if options.dry_run:
            outcome = submissions.try_out(access, source, translate)
        elif options.suggest or access.user.limits.scope == TokenScope.SUGGEST:
            outcome = submissions.suggest(access, source, translate, options.reason)
            # A program must not take a suggestion for a stored edit.
            response.status_code = 202
        else:
            access.require(Role.EDITOR)
            outcome = submissions.apply(access, source, translate)
        return models.EditedReply.of(outcome)

    return submit


Submit = Annotated[Submitter, Depends(_submitter)]


@router.post(
    "/{toolset_id}/edits",
    openapi_extra=TAKES_JSON,
    **about(
        Message("Edit many tools at once"),
        Message(
            "The body is a bulk edit. With `dryRun=true` it only says what would change, and with "
            "`suggest=true` it waits for a person. The next three requests take these options too."
        ),
    ),
)
def edit_in_bulk(submit: Submit, body: Body) -> models.EditedReply:
    return submit(lambda: read_edit(parse(decode(body))))


@router.post(
    "/{toolset_id}/tools",
    openapi_extra=TAKES_JSON,
    **about(Message("Add a tool"), Message("The body has its `definition`, and may have `notes`.")),
)
def add_tool(submit: Submit, body: Body) -> models.EditedReply:
    return submit(lambda: AddTools(tools=(read_as(NewTool, body),)))


@router.patch(
    "/{toolset_id}/tools/{name:path}",
    openapi_extra=TAKES_JSON,
    **about(
        Message("Change parts of a tool"),
        Message(
            "The body lists changes. Each has a `pointer` that starts with `/definition` or "
            "`/notes`, and one of `value`, `remove` and `rename`."
        ),
    ),
)
def change_tool(
    access: CanRead, submit: Submit, name: str, body: Body, tags: SeenTags
) -> models.EditedReply:
    def edit() -> EditTools:
        seen = definitions.read_document(access, name).if_tagged(tags)
        changes = read_as(list[PointerChange], body)
        return EditTools(changes={seen.owner: edit_for(seen.document, changes)})

    return submit(edit)


@router.delete(
    "/{toolset_id}/tools/{name:path}",
    **about(Message("Delete a tool"), Message("It can be restored on the toolset's page.")),
)
def delete_tool(access: CanRead, submit: Submit, name: str, tags: SeenTags) -> models.EditedReply:
    return submit(
        lambda: DeleteTools.of([definitions.read_document(access, name).if_tagged(tags).tool])
    )


@router.get(
    "/{toolset_id}/notes/{name:path}",
    **about(
        Message("Read a tool's notes"),
        Message("Its errors, examples and all else that MCP has no field for, with its `ETag`."),
    ),
)
def read_notes(access: CanRead, name: str) -> Response:
    found = definitions.read_document(access, name)
    return as_json(found.tool.notes.stored, ETag=f'"{found.tag}"')
