"""What holds for every import into a toolset, whatever the tools are."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.strategies import ANYTHING, TOOLS
from toolstudio.design.merge.conflicts import Decisions, Side
from toolstudio.design.merge.designs import merge_design
from toolstudio.design.merge.values import is_equal
from toolstudio.design.tool import Tool
from toolstudio.design.toolset import Design
from toolstudio.formats.detect import read_text
from toolstudio.formats.merge_import import ImportHistory, as_stored, line_up


def pulled(definition):
    named = definition | {"name": "a"} if isinstance(definition, dict) else definition
    return read_text(json.dumps({"toolStudio": 1, "toolStudioPulled": True, "tools": [named]}))


def merge(draft, base, imported, winner=None):
    _, incoming = line_up(draft, ImportHistory({"source": base}, base), imported, {})
    return merge_design(draft, incoming, Decisions(otherwise=winner), False), incoming.next_base


@settings(max_examples=60)
@given(TOOLS, TOOLS)
def test_a_draft_that_nobody_edited_becomes_the_file(old, new):
    base = as_stored(pulled(old))
    merged, _ = merge(base, base, pulled(new))
    [made], [expected] = merged.design.tools, as_stored(pulled(new)).tools
    assert (is_equal(made.document, expected.document), merged.conflicts) == (True, [])


@settings(max_examples=100)
@given(TOOLS | ANYTHING, TOOLS | ANYTHING, TOOLS | ANYTHING, st.sampled_from(Side))
def test_importing_the_same_file_again_changes_nothing(old, ours, new, winner):
    base = as_stored(pulled(old))
    [first] = base.tools
    draft = Design(base.settings, [Tool(ours, first.notes, first.id)])
    once, next_base = merge(draft, base, pulled(new), winner)
    _, incoming = line_up(
        once.design, ImportHistory({"s": next_base}, once.design), pulled(new), {}
    )
    twice = merge_design(once.design, incoming, Decisions(), False)
    assert (twice.design, twice.conflicts) == (once.design, [])
