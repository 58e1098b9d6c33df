"""The API's OpenAPI document, and a page that shows it with no script or outside file."""

from fastapi import APIRouter, Response

from toolstudio.schema.json_values import Json, JsonObject, as_object, pretty
from toolstudio.schema.shape import flatten
from toolstudio.web.page import ThisPage

router = APIRouter(prefix="/api")


@router.get("/openapi.json")
def document(page: ThisPage) -> JsonObject:
    return page.request.app.openapi()  # type: ignore[no-any-return]


@router.get("/docs")
def reference(page: ThisPage) -> Response:
    spec = document(page)
    operations = [
        operation | {"method": method.upper(), "path": path, "reply": _reply(spec, operation)}
        for path, methods in spec["paths"].items()
        for method, operation in methods.items()
    ]
    return page.render("api.html", operations=operations, origin=page.public_url)


def _reply(spec: JsonObject, operation: JsonObject) -> str:
    success = next(iter(operation["responses"].values()))
    schema = success["content"]["application/json"]["schema"]
    return pretty(_outline(spec, schema)) if schema else ""


def _outline(spec: JsonObject, schema: JsonObject) -> Json:
    """A value of the schema's shape, with the name of its type for each leaf."""
    schema = flatten(spec, schema)
    if "properties" in schema:
        return {name: _outline(spec, field) for name, field in schema["properties"].items()}
    if "items" in schema:
        return [_outline(spec, schema["items"])]
    if values := as_object(schema.get("additionalProperties")):
        return {"…": _outline(spec, values)}
    return " | ".join(schema.get("enum", [schema["type"]]))
