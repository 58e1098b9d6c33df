"""Setting, testing and removing the model's endpoint."""

from typing import Annotated

from fastapi import APIRouter, Depends, Response
from pydantic import ValidationError

from toolstudio.design import limits
from toolstudio.errors import BadInput
from toolstudio.http.dependencies import Db
from toolstudio.http.fields import AllTextFields, Flag
from toolstudio.http.permissions import Admin
from toolstudio.i18n.message import Message
from toolstudio.providers.endpoint import API_LABELS, ModelEndpoint
from toolstudio.providers.failures import FAILURES
from toolstudio.schema.json_parser import parse
from toolstudio.services.models import endpoints
from toolstudio.web import urls
from toolstudio.web.page import ThisPage

router = APIRouter()
_PROBLEMS = {
    "url": Message("The address must start with `http://` or `https://`."),
    "model": Message("Enter the model's name."),
    "fields": Message("The request fields must be a JSON object."),
    "timeout": Message("The timeout must be a number of seconds, at most 3,600."),
    "chosen_api": Message("`{field}` cannot have that value.", field="API"),
}


def _entered(_: Admin, form: AllTextFields) -> ModelEndpoint:
    members = {name: text.strip() for name, text in form.items() if text.strip()}
    limits.check_json(fields := parse(members.get("fields", "{}")))
    try:
        return ModelEndpoint.model_validate(members | {"fields": fields})
    except ValidationError as error:
        # Pydantic's own error quotes what was entered, which includes the key.
        raise BadInput(_PROBLEMS[str(error.errors()[0]["loc"][0])]) from None


Entered = Annotated[ModelEndpoint, Depends(_entered)]


@router.get(urls.model_settings.path)
def show(db: Db, page: ThisPage, _: Admin) -> Response:
    return page.render(
        "model_settings/page.html",
        stored=endpoints.stored(db),
        endpoint=endpoints.current(db, page.config),
        is_from_environment=page.config.model_endpoint is not None,
        API_LABELS=API_LABELS,
    )


@router.post(urls.model_settings.path)
def save(
    db: Db, page: ThisPage, admin: Admin, entered: Entered, drops_key: Flag = False
) -> Response:
    endpoints.save(db, page.config, admin, entered, drops_key)
    return page.reload([Message("Saved. Test the model to see that it answers.")])


@router.post(urls.test_model.path)
def test(db: Db, page: ThisPage, admin: Admin) -> Response:
    answer = endpoints.test(db, page.config, admin)
    return page.fragment("model_settings/test.html", answer=answer, FAILURES=FAILURES)


@router.post(urls.remove_model.path)
def remove(db: Db, page: ThisPage, admin: Admin) -> Response:
    endpoints.remove(db, admin)
    return page.reload()
