"""A name that a web framework generated is offered the name that a person chose."""

import pytest

from tests.designs import findings, tool


@pytest.mark.parametrize(
    ("name", "path", "suggestion"),
    [
        ("get_order_orders__order_id__get", "/orders/{order_id}", "get_order"),
        ("get_order_v1_orders__order_id__get", None, "get_order"),
        ("listOrdersUsingGET_1", None, "list_orders"),
        ("OrdersController_findAll", None, "find_all_orders"),
        ("get_order_orders__order_id__get", None, None),
    ],
)
def test_the_suggestion(name, path, suggestion):
    notes = [{"tool": name, "binding": {"method": "GET", "path": path}}] if path else []
    found = findings(tool(name), toolNotes=notes)
    [finding] = [each for each in found if each.rule.id == "name-generated"]
    assert finding.values["suggestion"] == suggestion
