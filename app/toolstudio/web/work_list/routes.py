"""The work list, its rows, and stepping through one row's findings in the editor."""

from fastapi import APIRouter, Response

from toolstudio.analysis.work_list import Cause, wording_key
from toolstudio.bulk.findings import answer_kind
from toolstudio.http.permissions import CanRead
from toolstudio.services.toolsets.scoring import ScoredToolset, open_toolset
from toolstudio.web import urls
from toolstudio.web.components.findings import finding_url
from toolstudio.web.page import ThisPage

router = APIRouter()


def _cause(toolset: ScoredToolset, key: str) -> Cause | None:
    return next((item.cause for item in toolset.work_list if item.cause.key == key), None)


@router.get(urls.work_list.path)
def work_list(access: CanRead, page: ThisPage) -> Response:
    return page.render("work_list/page.html", toolset=open_toolset(access), answer_kind=answer_kind)


@router.get(urls.next_steps.path)
def next_steps(access: CanRead, page: ThisPage) -> Response:
    toolset = open_toolset(access)
    return page.fragment("work_list/next_steps.html", toolset=toolset, answer_kind=answer_kind)


@router.get(urls.work_item.path)
def findings_of_item(access: CanRead, page: ThisPage, cause: str) -> Response:
    toolset = open_toolset(access)
    return page.fragment("work_list/findings.html", toolset=toolset, cause=_cause(toolset, cause))


@router.get(urls.work_step.path)
def step(
    access: CanRead, page: ThisPage, cause: str, after: str = "", backwards: bool = False
) -> Response:
    """Opens the next tool that still has this finding, or the list if there is none."""
    toolset = open_toolset(access)
    start, rule = toolset.positions.get(after), cause.partition(".")[0]
    # The last tool with a wording no longer shares it, and so has moved to another row.
    places = [
        (position, finding)
        for row in (item.cause for item in toolset.work_list if item.cause.rule.id == rule)
        for position, finding in row.findings
        if position is not None and cause in (row.key, wording_key(finding))
    ]
    for position, finding in sorted(places, key=lambda it: it[0], reverse=backwards):
        if start is None or (position < start if backwards else position > start):
            tool_id = toolset.entries[position].id
            return page.redirect(finding_url(access.id, tool_id, finding, cause))
    return page.redirect(urls.work_list(access.id, anchor=cause))
