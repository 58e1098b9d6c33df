"""A tool from an API's document stays right when it is shaped, imported again and exported."""

import json

import pytest
from fastapi import FastAPI
from pydantic import BaseModel

from tests.designs import TEXT, design, fields, tool
from toolstudio.design.edits import apply
from toolstudio.design.responses.shaping import ShapeOptions, shape_output
from toolstudio.design.responses.upstream_response import UpstreamResponse
from toolstudio.design.tool import Tool
from toolstudio.formats.detect import read_text
from toolstudio.formats.registry import format_named
from toolstudio.runtime.contract import Contract
from toolstudio.services.files import write_project


class Buyer(BaseModel):
    name: str


class Order(BaseModel):
    id: str
    price: float
    note: str | None
    coupon: str = ""
    buyer: Buyer | None


class OrderPage(BaseModel):
    items: list[Order] | None


shop = FastAPI()


@shop.get("/orders", operation_id="list_orders")
def list_orders(q: str, tenant: str) -> OrderPage: ...


@shop.post("/orders", operation_id="add_order", responses={500: {}, 429: {}})
def add_order() -> None: ...


def imported():
    return read_text(json.dumps(shop.openapi()))


def contract(made):
    return Contract(made.definition, made.notes, None, coerces=False)


def shaped(made, response):
    upstream = UpstreamResponse(response, "/items")
    wish = ShapeOptions({column.key: "" for column in upstream.columns}, 5, "", False, "", "")
    edit, _ = shape_output(contract(made), upstream, wish, str)
    return Tool.from_document(apply(made.document, edit)[0])


def test_shaping_from_one_full_row_still_allows_what_the_document_allows():
    response = {
        "items": [{"id": "a", "price": 1, "note": "b", "coupon": "c", "buyer": {"name": "d"}}]
    }
    once = shaped(imported().design.tools[0], response)
    for made in (once, shaped(once, once.notes.binding["sample"])):
        row = made.definition["outputSchema"]["properties"]["results"]["items"]
        assert row["required"] == ["id", "price"]
        assert row["properties"]["price"]["type"] == "number"


def test_an_imported_refusal_passes_on_the_explanation():
    made = contract(imported().design.tools[0])
    assert "q is too short" in str(made.fail(made.errors["http_422"], {"detail": "q is too short"}))


def test_a_write_that_failed_on_the_server_is_not_offered_for_a_retry():
    errors = contract(imported().design.tools[1]).errors
    assert (errors["http_429"].retryable, errors["http_500"].retryable) == (True, False)
    assert "may have been made" in errors["http_500"].next_step


def exported(language, **notes):
    made = design(tool("find", inputSchema=fields(q=TEXT)), toolNotes=[{"tool": "find"} | notes])
    return format_named(language).write(made, str)


@pytest.mark.parametrize("language", ["python", "typescript"])
def test_an_export_names_an_incomplete_binding(language):
    keyed = {
        "method": "GET",
        "path": "/a",
        "security": [{"KEY": {"type": "apiKey", "in": "header"}}],
    }
    assert list(map(str, exported(language, binding=keyed).notices)) == [
        "The binding of `find` is incomplete. The argument `q` has no place in the request.",
        "The binding of `find` is incomplete. A value outside the body needs its name at the API.",
        "Not every binding has the API's full address (find). Set `UPSTREAM_URL` when you start "
        "the server.",
    ]


@pytest.mark.parametrize("language", ["python", "typescript"])
def test_a_handler_that_takes_over_from_a_new_binding_is_named_once(language, tmp_path):
    write_project(exported(language).files, tmp_path)
    bound = exported(language, binding={"method": "GET", "path": "/a"}).files
    [notice] = write_project(bound, tmp_path)
    assert "`find` now has a binding, but `handlers/find." in str(notice)
    assert write_project(bound, tmp_path) == []
