import pytest

from tests.designs import TEXT, fields, tool


@pytest.fixture
def toolset(studio):
    city = TEXT | {"description": "A city."}
    address = fields(city=city, street=TEXT)
    order = tool("get_order", "Gets an order.", inputSchema=fields(id=TEXT, address=address))
    return studio.create(order, tool("list_orders", "Lists orders."), name="Orders")


@pytest.fixture
def bob(studio, toolset):
    return studio.colleague("bob", toolset, "reviewer")
