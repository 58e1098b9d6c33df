"""Starting, watching and comparing model runs."""

from fastapi import APIRouter, Response

from toolstudio.errors import BadInput
from toolstudio.http.fields import Text
from toolstudio.http.permissions import CanEdit, CanRead
from toolstudio.services.evaluation import llm_client, runs
from toolstudio.services.toolsets import toolsets
from toolstudio.web import urls
from toolstudio.web.page import ThisPage
from toolstudio.web.runs.views import compared_answers, oldest_first

router = APIRouter()
_WORDING = {
    "STATES": runs.STATES,
    "QUESTIONS": llm_client.QUESTIONS,
    "FAILURES": llm_client.FAILURES,
}


@router.get(urls.runs.path)
def list_page(access: CanRead, page: ThisPage) -> Response:
    try:
        planned_run, obstacle = llm_client.ModelRun(page.config, toolsets.load(access)), None
    except BadInput as error:
        planned_run, obstacle = None, error
    context = {"planned_run": planned_run, "obstacle": obstacle}
    return page.render("runs/list.html", 200, runs=runs.list_runs(access), **context, **_WORDING)


@router.post(urls.runs.path)
def start(access: CanEdit, page: ThisPage, draft_version: Text = "") -> Response:
    return page.redirect(urls.run(access.id, runs.start(access, page.config, draft_version)))


@router.get(urls.run.path)
def show(access: CanRead, page: ThisPage, run_id: str, beside: str = "") -> Response:
    run, other = runs.read(access, run_id), runs.read(access, beside) if beside else None
    context = {
        "run": run,
        "other": other,
        "columns": oldest_first(run, other),
        "rows": compared_answers(access, run, other),
    }
    if page.is_from_htmx:
        return page.fragment("runs/answers.html", 200, **context, **_WORDING)
    return page.render("runs/run.html", 200, runs=runs.list_runs(access), **context, **_WORDING)


@router.post(urls.cancel_run.path)
def cancel(access: CanEdit, page: ThisPage, run_id: str) -> Response:
    runs.cancel(access, run_id)
    return page.reload()
