"""From an API's own document to a server that calls it, by way of the editor."""

import asyncio
import json
import socket
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Annotated, Literal

import mcp
import uvicorn
from fastapi import FastAPI, Header, HTTPException
from playwright.sync_api import expect
from pydantic import BaseModel

from tests.browser.steps import saved, without_polls
from tests.designs import tool
from toolstudio.codegen.python.project import project_files
from toolstudio.formats.detect import read_text
from toolstudio.services.files import write_project


class Price(BaseModel):
    amount: int


class Order(BaseModel):
    id: str
    state: Literal["open", "paid"]
    price: Price
    address: str


class Orders(BaseModel):
    items: list[Order]
    count: int
    next: str | None


shop = FastAPI()
ORDERS = [Order(id=f"o{n}", state="paid", price=Price(amount=n), address="Mapo") for n in (1, 2)]
PAGE = Orders(items=ORDERS, count=40, next="p2")


@shop.get("/orders", operation_id="list_orders")
def list_orders(q: str, x_tenant: Annotated[str, Header()]) -> Orders:
    if (q, x_tenant) != ("차", "1.10"):
        raise HTTPException(400)
    return PAGE


@contextmanager
def serving(app):
    server = uvicorn.Server(uvicorn.Config(app, log_level="error"))
    listening = socket.create_server(("127.0.0.1", 0))
    thread = threading.Thread(target=server.run, args=[[listening]], daemon=True)
    thread.start()
    yield f"http://127.0.0.1:{listening.getsockname()[1]}"
    server.should_exit = True
    thread.join()


def call_generated(design, folder, arguments):
    async def call(url):
        server = mcp.StdioServerParameters(
            command=sys.executable, args=["server.py"], cwd=folder, env={"UPSTREAM_URL": url}
        )
        async with mcp.Client(server) as client:
            return await client.call_tool("list_orders", arguments)

    write_project(project_files(read_text(json.dumps(design)).design), folder)
    # Playwright keeps this thread's event loop for itself.
    with serving(shop) as url, ThreadPoolExecutor() as pool:
        return pool.submit(asyncio.run, call(url)).result()


def rename(page, pointer, name):
    page.locator(f"[id='{pointer}:rename']").fill(name)
    page.keyboard.press("Enter")
    saved(page)


def open_shaping(page):
    page.get_by_role("button", name="Shape from a real response").click()


def test_a_tool_still_calls_its_api_after_renaming_pinning_and_shaping(server, page, tmp_path):
    imported = read_text(json.dumps(shop.openapi())).design.tools[0]
    notes = [{"tool": imported.name, **imported.notes.stored}]
    toolset = server.create(imported.definition, toolNotes=notes)
    page.goto(server.editor(toolset, tab="input"))
    rename(page, "/definition/inputSchema/properties/q", "words")
    page.goto(server.editor(toolset, tab="api"))
    expect(page.get_by_label("Authentication").locator("option:checked")).to_have_text("None")
    page.get_by_role("group", name="x-tenant").get_by_role("button", name="Pin").click()
    expect(page.locator("#form")).to_contain_text("has no value")
    page.get_by_label("Value", exact=True).fill("1.10")
    saved(page)

    open_shaping(page)
    page.locator("[name=response]").fill(PAGE.model_dump_json())
    for column in ("state", "price/amount"):
        page.locator(f"[name='keep/{column}']").check()
    page.locator("[name=total]").select_option("count")
    page.locator("[name=keeps_example]").uncheck()
    page.get_by_role("button", name="Make this the output").click()
    expect(page.get_by_label("results.price_amount")).to_have_value("/price/amount")
    page.goto(server.editor(toolset, tab="output"))
    row = "/definition/outputSchema/properties/results/items"
    rename(page, f"{row}/properties/price_amount", "won")

    open_shaping(page)
    expect(page.locator("[name='name/price/amount']")).to_have_value("won")
    expect(page.locator("[name^=keep]:checked")).to_have_count(2)
    design = server.design(toolset)
    assert "Mapo" not in json.dumps(design)
    shaped = design["tools"][0]["outputSchema"]["properties"]["results"]["items"]["properties"]
    assert shaped["state"]["enum"] == ["open", "paid"]
    result = call_generated(design, tmp_path, {"words": "차"}).structured_content
    assert result["results"] == [{"state": "paid", "won": 1}, {"state": "paid", "won": 2}]
    assert (result["total"], result["has_more"], result["next_cursor"]) == (40, True, "p2")


def test_a_binding_is_made_from_a_command_edited_and_undone(server, page):
    toolset = server.create(tool())
    page.goto(server.editor(toolset, tab="api"))
    page.locator("#curl").fill("curl https://shop.example/orders/7 -u ann:hunter2")
    page.get_by_role("button", name="Read the command").dblclick()
    expect(page.get_by_text("UPSTREAM_LOGIN")).to_be_visible()
    page.get_by_label("Authentication").select_option("apiKey")
    expect(page.get_by_text("UPSTREAM_API_KEY")).to_be_visible()
    page.get_by_label("Errors by status").fill("5xx: down")
    expect(page.locator("#form")).to_contain_text("the error down, which does not exist")
    page.get_by_role("button", name="Remove the binding").click()
    expect(page.locator("#curl")).to_be_visible()
    page.locator("#undo").click()
    expect(page.get_by_label("Path", exact=True)).to_have_value("/orders/{order_id}")
    assert server.design(toolset)["toolNotes"][0]["binding"]["errors"] == {"5XX": "down"}


def test_a_stale_tab_cannot_remove_a_binding_that_someone_has_changed(server, page):
    without_polls(page.context)
    notes = [{"tool": "get_order", "binding": {"method": "GET"}}]
    toolset = server.create(tool("get_order"), toolNotes=notes)
    page.goto(url := server.editor(toolset, tab="api"))
    server.act(url, "set", "/notes/binding/path", text="/orders")
    page.get_by_role("button", name="Remove the binding").click()
    expect(page.get_by_label("Path", exact=True)).to_have_value("/orders")
    assert server.design(toolset)["toolNotes"][0]["binding"]["path"] == "/orders"


def test_a_stale_tab_cannot_replace_authentication_that_someone_has_changed(server, page):
    without_polls(page.context)
    security = [{"key": {"type": "apiKey", "in": "header", "name": "X-Key"}}]
    notes = [{"tool": "get_order", "binding": {"method": "GET", "security": security}}]
    toolset = server.create(tool("get_order"), toolNotes=notes)
    page.goto(url := server.editor(toolset, tab="api"))
    server.act(url, "set", "/notes/binding/security/0/key/name", text="X-Theirs", base='"X-Key"')
    kind, name = page.get_by_label("Authentication"), page.get_by_label("Name at the API")
    kind.select_option("bearer")
    expect(name).to_have_value("X-Theirs")
    expect(kind).to_have_value("apiKey")
    # One's own change is no reason to refuse.
    name.fill("X-Mine")
    kind.select_option("bearer")
    expect(page.get_by_text("UPSTREAM_TOKEN")).to_be_visible()
