from fastapi import APIRouter, Response

from toolstudio.errors import BadInput
from toolstudio.http.fields import Text
from toolstudio.http.permissions import CanEdit, CanRead
from toolstudio.services.evaluation import llm_client, runs
from toolstudio.services.toolsets import toolsets
from toolstudio.web.page import ThisPage

router = APIRouter(prefix="/toolsets/{toolset_id}/runs")
_WORDING = {
    "STATES": runs.STATES,
    "QUESTIONS": llm_client.QUESTIONS,
    "FAILURES": llm_client.FAILURES,
}


@router.get("")
def listed(access: CanRead, page: ThisPage) -> Response:
    try:
        trial, obstacle = llm_client.ModelRun(page.config, toolsets.load(access)), None
    except BadInput as error:
        trial, obstacle = None, error
    context = {"trial": trial, "obstacle": obstacle}
    return page.render("runs/list.html", 200, runs=runs.listed(access), **context, **_WORDING)


@router.post("")
def start(access: CanEdit, page: ThisPage, draft_version: Text = "") -> Response:
    return page.redirect(
        f"/toolsets/{access.id}/runs/{runs.start(access, page.config, draft_version)}"
    )


@router.get("/{run_id}")
def show(access: CanRead, page: ThisPage, run_id: str, beside: str = "") -> Response:
    run, other = runs.read(access, run_id), runs.read(access, beside) if beside else None
    theirs = {p.text: answer for p, answer in runs.answered(access, other)} if other else {}
    context = {"run": run, "answered": runs.answered(access, run), "other": other, "theirs": theirs}
    if page.is_from_htmx:
        return page.part("runs/answers.html", 200, **context, **_WORDING)
    return page.render("runs/run.html", 200, runs=runs.listed(access), **context, **_WORDING)


@router.post("/{run_id}/cancel")
def cancel(access: CanEdit, page: ThisPage, run_id: str) -> Response:
    runs.cancel(access, run_id)
    return page.reload()
