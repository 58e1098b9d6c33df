"""A finding of a rule that is often mistaken stays out of the way."""

import pytest

from tests.designs import tool


@pytest.mark.parametrize(
    ("severities", "is_folded"), [({}, True), ({"listing-unlimited": "error"}, False)]
)
def test_a_guess_is_folded_away_unless_the_toolset_raised_its_severity(
    studio, severities, is_folded
):
    toolset = studio.create(tool("list_orders", "Lists orders."), severities=severities)
    in_view, _, folded = studio.read(studio.editor(toolset, position=0)).partition('id="guesses"')
    assert ('id="finding:listing-unlimited"' in folded) == is_folded
    assert ('id="finding:listing-unlimited"' in in_view) != is_folded
