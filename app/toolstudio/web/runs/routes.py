"""Starting, watching and comparing model runs."""

from fastapi import APIRouter, Response

from toolstudio.errors import BadInput
from toolstudio.http.fields import Flag, Text
from toolstudio.http.permissions import CanEdit, CanRead
from toolstudio.providers.failures import FAILURES
from toolstudio.services.evaluation import model_run, runs
from toolstudio.services.models import endpoints
from toolstudio.services.toolsets import toolsets
from toolstudio.web import urls
from toolstudio.web.page import ThisPage
from toolstudio.web.runs.views import compared_answers, oldest_first, questions_of

router = APIRouter()
_WORDING = {"STATES": runs.STATES, "FAILURES": FAILURES}


@router.get(urls.runs.path)
def list_page(access: CanRead, page: ThisPage) -> Response:
    planned_run, obstacle, stored = None, None, runs.list_runs(access)
    if endpoint := endpoints.current(access.database, page.config):
        try:
            planned_run = model_run.ModelRun(endpoint, toolsets.load(access))
        except BadInput as error:
            obstacle = error
    context = {
        "planned_run": planned_run,
        "obstacle": obstacle,
        "questions": questions_of(stored),
        "follow_up_cost": model_run.FOLLOW_UP_COST,
        "most_turns": model_run.MOST_TURNS,
    }
    return page.render("runs/list.html", 200, runs=stored, **context, **_WORDING)


@router.post(urls.runs.path)
def start(
    access: CanEdit,
    page: ThisPage,
    draft_version: Text = "",
    destination: Text = "",
    follows_up: Flag = False,
) -> Response:
    endpoint = endpoints.require(access.database, page.config, destination)
    run = model_run.ModelRun(endpoint, toolsets.load(access), follows_up)
    return page.redirect(urls.run(access.id, runs.start(access, run, draft_version)))


@router.get(urls.run.path)
def show(access: CanRead, page: ThisPage, run_id: str, beside: str = "") -> Response:
    run, other = runs.read(access, run_id), runs.read(access, beside) if beside else None
    context = {
        "run": run,
        "other": other,
        "columns": oldest_first(run, other),
        "questions": questions_of(oldest_first(run, other)),
        "rows": compared_answers(access, run, other),
    }
    if page.is_from_htmx:
        return page.fragment("runs/answers.html", 200, **context, **_WORDING)
    return page.render("runs/run.html", 200, runs=runs.list_runs(access), **context, **_WORDING)


@router.post(urls.cancel_run.path)
def cancel(access: CanEdit, page: ThisPage, run_id: str) -> Response:
    runs.cancel(access, run_id)
    return page.reload()
