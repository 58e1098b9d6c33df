"""The API's OpenAPI document, and a page that shows it with no script or outside file."""

from fastapi import APIRouter, Response

from toolstudio.schema.json_values import JsonObject
from toolstudio.web import urls
from toolstudio.web.api_reference import views
from toolstudio.web.page import ThisPage

router = APIRouter()


@router.get(urls.openapi.path)
def document(page: ThisPage) -> JsonObject:
    return page.request.app.openapi()  # type: ignore[no-any-return]


@router.get(urls.api_reference.path)
def reference(page: ThisPage) -> Response:
    operations = views.operations(document(page))
    return page.render("api_reference/page.html", operations=operations, origin=page.public_url)
