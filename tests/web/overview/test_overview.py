import re

from tests.designs import tool


def listed(page):
    return re.findall(r'<tr data-name="(.*?)"', page.text)


def test_the_overview_starts_with_the_worst_and_sorts_by_any_column(studio):
    toolset = studio.create(tool("get_order", "Shows a purchase's items and price."), tool("x"))
    assert listed(studio.client.get(toolset)) == ["x", "get_order"]
    assert listed(studio.client.get(f"{toolset}?sort=tokens")) == ["get_order", "x"]
    assert listed(studio.client.get(f"{toolset}?sort=description&reverse=1")) == ["get_order", "x"]
