"""What holds for every import into a toolset, whatever the tools are."""

import json

from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.designs import TEXT, fields, tool
from tests.strategies import ANYTHING, TOOLS
from toolstudio.design import edits, renames
from toolstudio.design.bindings.server_tool import served_names
from toolstudio.design.merge.conflicts import Decisions, Side
from toolstudio.design.merge.designs import merge_design
from toolstudio.design.merge.values import is_equal
from toolstudio.design.references.follow import follow_in_notes
from toolstudio.design.references.moves import Moves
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


NAMES = st.sampled_from("abcde")
# A step renames the first name to the second. It removes or adds the first if they are the same.
STEPS = st.lists(st.tuples(NAMES, NAMES), max_size=4)


def marks(made):
    """Each argument's description is its own, and so shows which one it is under any name."""
    declared = made.definition["inputSchema"]["properties"]
    return {name: field["description"] for name, field in declared.items()}


def edited_in_studio(made, steps):
    for old, new in steps:
        if old in marks(made) and (old == new or new not in marks(made)):
            document, at = made.document, f"/definition/inputSchema/properties/{old}"
            edit = renames.remove(document, at) if old == new else renames.rename(document, at, new)
            changed, _ = edits.apply(document, edit)
            made = follow_in_notes(
                Tool.from_document(changed, made.id), Moves(document, changed, edit)
            )
    return made


def served(marked):
    declared = {name: TEXT | {"description": mark} for name, mark in marked.items()}
    return pulled(tool("a", inputSchema=fields(**declared)))


@settings(max_examples=150)
@given(st.lists(st.tuples(STEPS, NAMES, NAMES), min_size=1, max_size=3))
@example([([("a", "d"), ("d", "d")], "d", "d")])
@example([([("b", "b"), ("a", "b")], "a", "a")])
def test_each_argument_stays_bound_to_its_own_through_any_renames(rounds):
    code = {name: f"first-{name}" for name in "abc"}
    draft = base = as_stored(served(code))
    hidden = set()
    for number, (steps, old, new) in enumerate(rounds):
        ours = edited_in_studio(draft.tools[0], steps)
        hidden |= {*code.values()} - {*marks(ours).values()}
        if old not in code:
            code[old] = f"added-{number}"
        elif old == new:
            del code[old]
        elif new not in code:
            code = {new if name == old else name: mark for name, mark in code.items()}
        merged, base = merge(Design(draft.settings, [ours]), base, served(code), Side.FILE)
        [made] = (draft := merged.design).tools
        reached = {served_names(made).arguments[name]: it for name, it in marks(made).items()}
        assert reached == {name: mark for name, mark in code.items() if mark not in hidden}
