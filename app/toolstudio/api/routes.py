"""The API's routes for toolsets, whole definitions, exports and releases."""

from functools import partial
from typing import Annotated

from fastapi import Query, Response

from toolstudio.analysis.rubric.report_json import ReportJson, finding_json, report_json
from toolstudio.api import models
from toolstudio.api.common import TAKES_JSON, Body, SeenTags, about, as_json, new_router
from toolstudio.design.edits import TargetRemoved
from toolstudio.design.profile_design import for_profile
from toolstudio.design.toolset import select_by_name
from toolstudio.formats.detect import text_of
from toolstudio.http import downloads
from toolstudio.http.dependencies import Db, ThisTranslator
from toolstudio.http.fields import Ids
from toolstudio.http.permissions import CanEdit, CanRead, CurrentUser
from toolstudio.http.save_queue import IN_SAVE_QUEUE
from toolstudio.i18n.message import Message
from toolstudio.schema.json_parser import decode, parse
from toolstudio.services.jobs import conversion
from toolstudio.services.review import releases
from toolstudio.services.toolsets import definitions, importing, toolsets
from toolstudio.services.toolsets.profiles import open_profile
from toolstudio.services.toolsets.scoring import open_toolset

router = new_router()


@router.get(
    "",
    **about(
        Message("List toolsets"),
        Message("Those that you can see, the most recently changed first."),
    ),
)
def list_toolsets(db: Db, user: CurrentUser) -> list[models.ToolsetReply]:
    found = toolsets.search(db, user)
    return [models.ToolsetReply.model_validate(each) for each in found if not each.is_deleted]


@router.post(
    "",
    status_code=201,
    openapi_extra=TAKES_JSON,
    **about(
        Message("Import a toolset"),
        Message("The body is a file in any format that the studio reads. You become its owner."),
    ),
)
def import_toolset(
    db: Db,
    translator: ThisTranslator,
    user: CurrentUser,
    body: Body,
    name: str = "",
    only: Ids = (),
) -> models.CreatedReply:
    found = conversion.read_for_storage(text_of(body), partial(select_by_name, names=only))
    return models.CreatedReply(
        id=toolsets.create(db, user, found.design, name, found.base),
        notices=[translator.translate(notice) for notice in found.notices],
    )


@router.post(
    "/{toolset_id}/imports",
    openapi_extra=TAKES_JSON,
    response_model=models.MergedReply,
    responses={409: {"model": models.ConflictsReply}},
    **about(
        Message("Merge a file into the draft"),
        Message(
            "The file's changes arrive, and the studio's stay. If both changed a field, the answer "
            "is 409 with the conflicts, and nothing is stored."
        ),
    ),
)
def merge_import(
    access: CanEdit,
    translator: ThisTranslator,
    body: Body,
    options: Annotated[models.MergeQuery, Query()],
) -> Response:
    request, translate = options.request_for(conversion.read(text_of(body))), translator.translate
    try:
        if options.dry_run:
            outcome = importing.dry_run(access, request, translate)
        else:
            outcome = importing.apply(access, request, translate)
    except importing.UnsettledConflicts as refusal:
        conflicts = models.ConflictsReply.of(refusal, translate)
        return as_json(conflicts.model_dump(by_alias=True, exclude_unset=True), 409)
    reply = models.MergedReply.model_validate(outcome)
    reply.notices[:0] = map(translate, request.imported.notices)
    return as_json(reply)


@router.get(
    "/{toolset_id}/report",
    response_model=ReportJson,
    **about(
        Message("Score the draft"),
        Message("The same report as `toolstudio check --format json` prints."),
    ),
)
def report(access: CanRead, translator: ThisTranslator, profile: str | None = None) -> Response:
    made = (open_toolset(access) if profile is None else open_profile(access, profile)).report
    tools = map(made.tool, range(len(made.analyses)))
    return as_json(report_json(made, tools, translator.translate))


@router.get(
    "/{toolset_id}/tools/{name:path}",
    **about(Message("Read a tool"), Message("Its MCP definition, with an `ETag`.")),
)
def read_tool(access: CanRead, name: str) -> Response:
    found = definitions.read(access, name)
    return as_json(found.definition, ETag=f'"{found.tag}"')


@router.put(
    "/{toolset_id}/tools/{name:path}",
    openapi_extra=TAKES_JSON,
    response_model=models.RescoredReply,
    dependencies=[IN_SAVE_QUEUE],
    **about(
        Message("Save and rescore a tool"),
        Message(
            "The body is the whole definition, and `If-Match` is the `ETag` that you read. "
            "The answer is 412 if that tool has changed since, and 428 without the header."
        ),
    ),
)
def save_tool(
    access: CanEdit,
    translator: ThisTranslator,
    name: str,
    body: Body,
    tags: SeenTags,
) -> Response:
    saved = definitions.replace(access, name, parse(decode(body)), tags)
    toolset = open_toolset(access)
    if saved.tool_id not in toolset.positions:
        raise TargetRemoved
    tool = toolset.report.tool(toolset.positions[saved.tool_id])
    etag = f'"{saved.tag}"'
    rescored = models.RescoredReply(
        score=toolset.report.score,
        tool_score=tool.score,
        tokens=tool.tokens,
        findings=[
            finding_json(tool.name, v, translator.translate)
            for v in tool.scored_findings
            if not v.waiver
        ],
        etag=etag,
    )
    return as_json(rescored, ETag=etag)


@router.get(
    "/{toolset_id}/export/{format_name}",
    **about(
        Message("Export the draft"),
        Message("As `toolstudio export` does. A format that is a folder comes as a ZIP file."),
    ),
)
def export_draft(
    access: CanRead, translator: ThisTranslator, format_name: str, profile: str | None = None
) -> Response:
    return downloads.attachment(translator, toolsets.load(access, profile=profile), format_name)


@router.get(
    "/{toolset_id}/export/{format_name}/notices",
    **about(
        Message("What an export changes"),
        Message("What was changed, could not be kept, or is still in the target's way."),
    ),
)
def export_notices(
    access: CanRead, translator: ThisTranslator, format_name: str, profile: str | None = None
) -> list[str]:
    exported = conversion.export(
        toolsets.load(access, profile=profile), format_name, translator.language
    )
    return list(map(translator.translate, exported.notices))


@router.get(
    "/{toolset_id}/releases", **about(Message("List releases"), Message("The newest first."))
)
def list_releases(access: CanRead) -> list[models.ReleaseReply]:
    return list(map(models.ReleaseReply.of, releases.list_releases(access)))


@router.get(
    "/{toolset_id}/releases/{version}/export/{format_name}",
    **about(
        Message("Export a release"),
        Message("The design as it was released. The version `latest` means the newest."),
    ),
)
def export_release(
    access: CanRead,
    translator: ThisTranslator,
    version: str,
    format_name: str,
    profile: str | None = None,
) -> Response:
    design = for_profile(releases.design(access, version), profile)
    return downloads.attachment(translator, design, format_name)
