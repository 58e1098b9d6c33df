from fastapi import APIRouter, Response

from app.services import model, runs, toolsets
from app.spec.errors import BadInput
from app.web.fields import Text
from app.web.page import ThisPage
from app.web.permissions import Edits, Reads

router = APIRouter(prefix="/toolsets/{toolset_id}/runs")
_WORDING = {"STATES": runs.STATES, "QUESTIONS": model.QUESTIONS, "FAILURES": model.FAILURES}


@router.get("")
def listed(access: Reads, page: ThisPage) -> Response:
    try:
        trial, obstacle = model.Trial(page.settings, toolsets.load(access)), None
    except BadInput as error:
        trial, obstacle = None, error
    context = {"trial": trial, "obstacle": obstacle}
    return page.render("runs/list.html", 200, runs=runs.listed(access), **context, **_WORDING)


@router.post("")
def start(access: Edits, page: ThisPage, stamp: Text = "") -> Response:
    return page.redirect(f"/toolsets/{access.id}/runs/{runs.start(access, page.settings, stamp)}")


@router.get("/{run_id}")
def show(access: Reads, page: ThisPage, run_id: str, beside: str = "") -> Response:
    run, other = runs.read(access, run_id), runs.read(access, beside) if beside else None
    theirs = {p.text: answer for p, answer in runs.answered(access, other)} if other else {}
    context = {"run": run, "answered": runs.answered(access, run), "other": other, "theirs": theirs}
    if page.is_from_htmx:
        return page.part("runs/answers.html", 200, **context, **_WORDING)
    return page.render("runs/run.html", 200, runs=runs.listed(access), **context, **_WORDING)


@router.post("/{run_id}/cancel")
def cancel(access: Edits, page: ThisPage, run_id: str) -> Response:
    runs.cancel(access, run_id)
    return page.reload()
