from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Header, HTTPException, Request, Response
from fastapi.security import HTTPBearer

from app.formats.reading import text_of
from app.services import converting, definitions, releases, toolsets
from app.services.analysis import open_toolset
from app.services.reports import ReportJson, finding_json, report_json
from app.spec.design import only_named
from app.spec.edits import Gone
from app.spec.jsontext import compact, decode, parse
from app.spec.message import Message
from app.web import downloads
from app.web.api import shapes
from app.web.fields import Ids
from app.web.page import Db, ThisPage
from app.web.permissions import Edits, Reads, User
from app.web.turns import IN_TURN

router = APIRouter(
    prefix="/api/toolsets",
    # This only declares the scheme. `identity.py` has checked the token by now.
    dependencies=[Depends(HTTPBearer(auto_error=False))],
    responses={"4XX": {"model": shapes.Refusal}},
)


async def _body(request: Request) -> bytes:
    """Unparsed, since the studio's own reader refuses what could not be stored unchanged."""
    return await request.body()


Body = Annotated[bytes, Depends(_body)]
_TAKES_JSON = {
    "requestBody": {"required": True, "content": {"application/json": {"schema": {}}}},
}


def _about(summary: Message, description: Message) -> dict[str, Any]:
    """In English here. The reference page finds each translation by its text."""
    return {"summary": summary.text, "description": description.text}


@router.get(
    "",
    **_about(
        Message("List toolsets"),
        Message("Those that you can see, the most recently changed first."),
    ),
)
def list_toolsets(db: Db, user: User) -> list[shapes.Toolset]:
    found = toolsets.search(db, user)
    return [shapes.Toolset.model_validate(each) for each in found if not each.is_deleted]


@router.post(
    "",
    status_code=201,
    openapi_extra=_TAKES_JSON,
    **_about(
        Message("Import a toolset"),
        Message("The body is a file in any format that the studio reads. You become its owner."),
    ),
)
def import_toolset(
    db: Db, page: ThisPage, user: User, body: Body, name: str = "", only: Ids = ()
) -> shapes.Created:
    design, notices = converting.to_store(text_of(body), partial(only_named, names=only))
    return shapes.Created(
        id=toolsets.create(db, user, design, name),
        notices=[page.speaker.say(notice) for notice in notices],
    )


@router.get(
    "/{toolset_id}/report",
    response_model=ReportJson,
    **_about(
        Message("Score the draft"),
        Message("The same report as `toolstudio check --format json` prints."),
    ),
)
def report(access: Reads, page: ThisPage) -> Response:
    made = open_toolset(access).report
    tools = map(made.tool, range(len(made.analyses)))
    return _json(report_json(made, tools, page.speaker.say))


@router.get(
    "/{toolset_id}/tools/{name:path}",
    **_about(Message("Read a tool"), Message("Its MCP definition, with an `ETag`.")),
)
def read_tool(access: Reads, name: str) -> Response:
    found = definitions.read(access, name)
    return _json(found.definition, ETag=f'"{found.tag}"')


@router.put(
    "/{toolset_id}/tools/{name:path}",
    openapi_extra=_TAKES_JSON,
    response_model=shapes.Rescored,
    dependencies=[IN_TURN],
    **_about(
        Message("Save and rescore a tool"),
        Message(
            "The body is the whole definition, and `If-Match` is the `ETag` that you read. "
            "The answer is 412 if that tool has changed since, and 428 without the header."
        ),
    ),
)
def save_tool(
    access: Edits,
    page: ThisPage,
    name: str,
    body: Body,
    if_match: Annotated[str, Header()] = "",
) -> Response:
    if not if_match:
        raise HTTPException(428)
    # A proxy that compresses replies marks their tags as weak.
    tags = [tag.strip().removeprefix("W/").strip('"') for tag in if_match.split(",")]
    saved = definitions.replace(access, name, parse(decode(body)), tags)
    toolset = open_toolset(access)
    if saved.tool_id not in toolset.positions:
        raise Gone
    tool = toolset.report.tool(toolset.positions[saved.tool_id])
    etag = f'"{saved.tag}"'
    rescored = shapes.Rescored(
        score=toolset.report.score,
        tool_score=tool.score,
        tokens=tool.tokens,
        findings=[
            finding_json(tool.name, v, page.speaker.say) for v in tool.verdicts if not v.waiver
        ],
        etag=etag,
    )
    return _json(rescored.model_dump(by_alias=True), ETag=etag)


@router.get(
    "/{toolset_id}/export/{format_name}",
    **_about(
        Message("Export the draft"),
        Message("As `toolstudio export` does. A format that is a folder comes as a ZIP file."),
    ),
)
def export_draft(access: Reads, page: ThisPage, format_name: str) -> Response:
    return downloads.attachment(page, toolsets.load(access), format_name)


@router.get(
    "/{toolset_id}/export/{format_name}/notices",
    **_about(
        Message("What an export changes"),
        Message("What was changed, could not be kept, or is still in the target's way."),
    ),
)
def export_notices(access: Reads, page: ThisPage, format_name: str) -> list[str]:
    exported = converting.exported(toolsets.load(access), format_name, page.speaker.language)
    return list(map(page.speaker.say, exported.notices))


@router.get(
    "/{toolset_id}/releases", **_about(Message("List releases"), Message("The newest first."))
)
def list_releases(access: Reads) -> list[shapes.Release]:
    return list(map(shapes.Release.of, releases.listed(access)))


@router.get(
    "/{toolset_id}/releases/{version}/export/{format_name}",
    **_about(
        Message("Export a release"),
        Message("The design as it was released. The version `latest` means the newest."),
    ),
)
def export_release(access: Reads, page: ThisPage, version: str, format_name: str) -> Response:
    return downloads.attachment(page, releases.design(access, version), format_name)


def _json(document: object, **headers: str) -> Response:
    return Response(compact(document), media_type="application/json", headers=headers)
