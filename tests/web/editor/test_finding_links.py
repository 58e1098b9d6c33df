"""A finding is a link to the control that mends it."""

import html
import json
import re
from urllib.parse import urldefrag

import pytest

from tests.designs import report
from toolstudio.analysis.rubric.rules import RULES

SCORED = {rule.id: rule for rule in RULES.values() if rule.axis}
# No form shows a waiver whose field is gone, so its fix is the only way to mend it.
del SCORED["waiver-for-missing-field"]
ARGUMENT = "/definition/inputSchema/properties"


def is_on_the_toolset(rule):
    """Such a finding is mended on a page of the toolset's own."""
    design = json.loads(json.dumps(rule.bad))
    made = report(*design.pop("tools"), **design)
    return any(scored.finding.rule is rule for scored in made.scored_findings)


def link_of(studio, rule):
    """Returns the page and the element's id that the rule's bad example is led to."""
    design = json.loads(json.dumps(rule.bad))
    toolset = studio.create(*design.pop("tools"), **design)
    pages = (studio.read(studio.editor(toolset, position=n)) for n in range(len(rule.bad["tools"])))
    links = (re.search(f'id="finding:{rule.id}".*?href="(.*?)"', page, re.S) for page in pages)
    return urldefrag(html.unescape(next(filter(None, links))[1]))


def test_every_scored_rule_leads_to_a_control(studio):
    astray = {}
    for rule in SCORED.values():
        # Invalid MCP can be anywhere, also where no form has a control.
        if rule.waivable and not is_on_the_toolset(rule):
            url, anchor = link_of(studio, rule)
            control = rf'<(input|textarea|select|button|fieldset)\s[^>]*\bid="{re.escape(anchor)}"'
            if not re.search(control, studio.read(url)):
                astray[rule.id] = anchor
    assert astray == {}


@pytest.mark.parametrize(
    ("rule", "control"),
    [
        ("parameter-name-vague", f"{ARGUMENT}/arg1:rename"),
        ("required-unstated", f"{ARGUMENT}/order_number:required"),
        ("response-unbounded", "/definition/outputSchema/properties/comment/maxLength"),
        ("error-kind-uncovered", "/notes/errors:add-not_found"),
        ("no-results-undescribed", "/definition/description"),
        ("result-example-missing", "/notes/examples:save"),
    ],
)
def test_the_control_is_the_one_that_mends_it(studio, rule, control):
    assert link_of(studio, SCORED[rule]).fragment == control
