"""What each saving changes, what it must leave alone, and that its figure is what it saves."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests import strategies
from tests.designs import TEXT, after, design, fields, tool
from toolstudio.analysis.rubric.report import report_on
from toolstudio.analysis.token_parts import token_parts
from toolstudio.bulk.redesign.merge import MergeTools
from toolstudio.bulk.savings.catalog import SAVINGS
from toolstudio.bulk.savings.covered import find_covered
from toolstudio.bulk.savings.ranking import SavingsRanking
from toolstudio.clients.registry import TOKEN_COUNTERS
from toolstudio.design.bindings.server_tool import bound_to_server
from toolstudio.design.merge.tools import merge_tool
from toolstudio.errors import StudioError
from toolstudio.schema.validation import Validator
from toolstudio.services.proxy.misfits import misfits
from toolstudio.services.proxy.routes import find_routes

NUMBER = {"type": "integer"}
OR_NULL = {"anyOf": [TEXT, {"type": "null"}], "default": None}
PAGE = NUMBER | {"description": "The page to return, counted from one, of thirty rows each."}


def text(description):
    return TEXT | {"description": description}


def saved(original, *savings):
    return after(original, "save-tokens", savings=savings)


def schema_after(saving, schema, name="get_order", **settings):
    [trimmed] = saved(design(tool(name, inputSchema=schema), **settings), saving).tools
    return trimmed.definition["inputSchema"]


def generated(name, **properties):
    """A tool as a Python framework lists a function of one model."""
    model = fields(["id"], id=TEXT | {"title": "Id"}, **properties)
    model |= {"title": "Params", "description": "Parameters for the call."}
    root = fields(["params"], params={"$ref": "#/$defs/Params"})
    return tool(name, inputSchema=root | {"$defs": {"Params": model}, "title": f"{name}Arguments"})


@pytest.mark.parametrize(
    ("saving", "field", "trimmed"),
    [
        ("generated-titles", TEXT | {"title": "Ship To"}, TEXT),
        ("generated-titles", TEXT | {"title": "Street address"}, None),
        ("generated-titles", fields(title=TEXT), None),
        ("null-options", OR_NULL, TEXT),
        ("null-options", {"type": ["string", "null"], "default": None}, TEXT),
        ("null-options", OR_NULL | {"default": "home"}, None),
        ("null-options", OR_NULL | {"description": "Null clears it."}, None),
        ("restatements", text("The ship-to of the order."), TEXT),
        ("restatements", text("Ship to (%)"), None),
        ("restatements", text("배송지"), None),
        ("schema-echoes", text("Optional: A city (optional)."), text("A city.")),
        ("schema-echoes", text("A city (required)."), None),
        ("schema-echoes", text("A city (default: Seoul)."), None),
        ("indentation", text("\n    A city.\n      - Seoul\n    "), text("A city.\n  - Seoul")),
        ("long-enums", {"enum": list("abcdefghijk")}, text("(a, b, c, …)")),
        ("long-enums", {"enum": list("abcdefghij")}, None),
        ("first-sentences", text("A city, e.g. Seoul. Not a town."), text("A city, e.g. Seoul.")),
    ],
)
def test_a_trim_takes_only_what_it_says(saving, field, trimmed):
    assert schema_after(saving, fields(ship_to=field)) == fields(ship_to=trimmed or field)


def test_a_description_that_tells_two_things_apart_is_no_restatement():
    schema = fields(name=text("Name of the group"))
    assert schema_after("restatements", schema, "add_user_to_group") == schema


@pytest.mark.parametrize(
    "notes",
    [
        {"binding": {"method": "PATCH"}},
        {"examples": {"Cleared": {"arguments": {"note": None}}}},
    ],
)
def test_null_stays_where_it_may_clear_a_value(notes):
    schema, notes = fields(note=OR_NULL), [{"tool": "get_order", **notes}]
    assert schema_after("null-options", schema, toolNotes=notes) == schema


def test_linked_copies_are_trimmed_alike_or_not_at_all():
    tools = [tool(name, inputSchema=fields(id=text("Order id"))) for name in ("get_order", "pay")]
    links = [{"tool": it["name"], "links": {"/inputSchema/properties/id": "id-1"}} for it in tools]
    apart, linked = design(*tools), design(*tools, toolNotes=links)
    assert saved(apart, "restatements") != apart
    assert saved(linked, "restatements") == linked


def test_a_definition_stays_while_anything_that_is_used_refers_to_it():
    used = {"A": {"items": {"$ref": "#/$defs/B/properties/c"}}, "B": fields(c=TEXT)}
    unused = {"C": {"$ref": "#/$defs/D"}, "D": {"items": {"$ref": "#/$defs/C"}}}
    schema = fields(a={"$ref": "#/$defs/A"})
    trimmed = schema_after("unused-definitions", schema | {"$defs": unused | used})
    assert trimmed == schema | {"$defs": used}


def test_a_binding_follows_a_field_whose_definition_is_written_out():
    schema = fields(to={"$ref": "#/$defs/A"})
    schema["$defs"] = {"B": fields(zip=TEXT), "A": fields(code={"$ref": "#/$defs/B"})}
    binding = {"tool": "t", "names": {"/$defs/B/properties/zip": "postcode"}}
    original = design(
        tool(inputSchema=schema), toolNotes=[{"tool": "get_order", "binding": binding}]
    )
    [trimmed] = saved(original, "single-use-definitions").tools
    assert trimmed.definition["inputSchema"] == fields(to=fields(code=fields(zip=TEXT)))
    assert trimmed.notes.draft_binding.names == {
        "/properties/to/properties/code/properties/zip": "postcode"
    }


@settings(max_examples=25)
@given(
    strategies.TOOLS, st.lists(st.dictionaries(strategies.NAMES, strategies.SCALARS), max_size=4)
)
def test_savings_with_no_caution_change_no_verdict_on_a_call(definition, calls):
    plain = [key for key, saving in SAVINGS.items() if not saving.caution]
    [trimmed] = saved(design(definition), *plain).tools
    old, new = (Validator(each["inputSchema"]) for each in (definition, trimmed.definition))
    if '"#"' not in str(definition).replace("'", '"'):
        assert [not old.problems(it) for it in calls] == [not new.problems(it) for it in calls]


@settings(max_examples=40)
@given(st.lists(strategies.ANYTHING, max_size=3))
def test_any_draft_can_be_ranked_and_its_tokens_add_up(definitions):
    made = design(*definitions)
    report = report_on(made)
    ranking = SavingsRanking(made, report, "claude")
    assert all(saving.tokens > 0 for saving in ranking.savings)
    for each, analysis in zip(made.tools, report.analyses, strict=True):
        parts = token_parts(each, TOKEN_COUNTERS["claude"], analysis.tokens["claude"]).values()
        assert (sum(parts), min(parts) >= 0) == (analysis.tokens["claude"], True)


def test_the_proxy_wraps_unwrapped_arguments_again_and_an_import_still_merges():
    served = design(generated("get_order", note=OR_NULL))
    notes = [{"tool": "get_order", "examples": {"One": {"arguments": {"params": {"id": "1"}}}}}]
    asked = [{"text": "Where?", "expect": "get_order", "arguments": {"params": {"id": "1"}}}]
    original = design(served.tools[0].definition, toolNotes=notes, goldenPrompts=asked)
    made = after(saved(original, *SAVINGS), "pin", argument="note", value="web")
    [ours] = made.tools
    assert ours.definition["inputSchema"] == fields(["id"], id=TEXT)
    assert ours.notes.examples[0].arguments == made.settings.prompts[0].arguments == {"id": "1"}
    [route] = find_routes(made, served)
    assert route.arguments_for_server({"id": "1"}) == {"params": {"id": "1", "note": "web"}}
    assert misfits(made, served, [route]) == []
    [newer] = design(generated("get_order", note=OR_NULL, day=NUMBER)).tools
    merged = merge_tool(served.tools[0], ours, newer, pytest.fail).tool
    assert merged.definition["inputSchema"] == fields(["id"], id=TEXT, day=NUMBER)


def paged(*pages):
    return [tool(f"list_{n}", inputSchema=fields(page=page)) for n, page in enumerate(pages)]


def test_a_common_description_moves_once_and_another_wording_stays():
    own = NUMBER | {"description": "The page of the book."}
    made = saved(design(*paged(PAGE, PAGE, PAGE, own), instructions="Hi."), "repeated-arguments")
    assert made.settings.instructions.startswith("Hi.\n\n")
    assert made.settings.instructions.endswith(f"\n- `page`: {PAGE['description']}")
    assert [each.definition for each in made.tools] == paged(NUMBER, NUMBER, NUMBER, own)
    assert saved(made, "repeated-arguments") == made


@pytest.mark.parametrize(
    "original",
    [
        design(*paged(PAGE, PAGE, PAGE, NUMBER)),
        design(*paged(*[PAGE] * 3), instructions="x" * 4050),
    ],
)
def test_nothing_moves_that_would_mislead_or_be_cut_off(original):
    assert saved(original, "repeated-arguments") == original


def test_a_repeated_sentence_moves_with_the_names_of_its_tools():
    sentence = "All amounts are in Korean won, and include the tax that was due on the day."
    tools = [tool(name, f"Gets {name}. {sentence} It is quick.") for name in "abc"]
    listed = tool("d", f"Gets d. Notes:\n{sentence}")
    made = saved(design(*tools, listed), "repeated-sentences")
    assert made.settings.instructions.endswith(f"\n- a, b, c: {sentence}")
    assert [it.description for it in made.tools[2:]] == [
        "Gets c. It is quick.",
        listed["description"],
    ]


METHOD = {"enum": ["create", "update"]}
WIDE = tool(
    "ticket_write", inputSchema=fields(["method"], method=METHOD, id=NUMBER, title=TEXT, due=TEXT)
)
RETITLE = tool("update_ticket_title", inputSchema=fields(["id", "title"], id=NUMBER, title=TEXT))


def test_a_covered_tools_questions_and_mentions_move_to_the_one_that_covers_it():
    asked = {"text": "Rename it", "expect": "update_ticket_title", "arguments": {"id": 1}}
    profiles = {"all": {"tools": ["ticket_write", "update_ticket_title"]}}
    original = design(
        WIDE,
        RETITLE,
        tool("x", "See update_ticket_title."),
        goldenPrompts=[asked],
        profiles=profiles,
    )
    made = after(original, "remove-covered", tools=["update_ticket_title"])
    assert [(it.name, it.description) for it in made.tools] == [
        ("ticket_write", ""),
        ("x", "See ticket_write."),
    ]
    [prompt] = made.settings.prompts
    assert (prompt.expect, prompt.arguments) == ("ticket_write", {"method": "update", "id": 1})
    assert made.settings.profiles[0].tools == ["ticket_write"]
    with pytest.raises(StudioError, match="No other tool covers `x`"):
        after(original, "remove-covered", tools=["x"])


@pytest.mark.parametrize(
    "made",
    [
        design(WIDE, RETITLE | {"name": "delete_ticket_title"}),
        design(WIDE, RETITLE | {"name": "update_ticket_comment"}),
        design(WIDE, RETITLE | {"inputSchema": fields(id=TEXT, title=TEXT)}),
        design(WIDE, RETITLE | {"inputSchema": fields(title=TEXT, notify=TEXT)}),
        design(WIDE, RETITLE | {"outputSchema": fields(done=TEXT)}),
        design(WIDE | {"inputSchema": WIDE["inputSchema"] | {"required": ["due"]}}, RETITLE),
        design(WIDE, RETITLE, toolNotes=[{"tool": "ticket_write", "callers": "Admins"}]),
        design(WIDE, RETITLE, profiles={"titles": {"tools": ["update_ticket_title"]}}),
        design(tool("convert_csv_to_json"), tool("convert_json_to_csv")),
    ],
)
def test_a_tool_is_not_covered_if_a_job_would_be_lost_or_widened(made):
    assert find_covered(made) == []


def test_of_two_tools_that_cover_each_other_the_first_stays():
    [found] = find_covered(design(tool("get_order"), tool("getOrder")))
    assert (found.tool.name, found.by.name) == ("getOrder", "get_order")


@pytest.mark.parametrize("vendor", TOKEN_COUNTERS)
def test_each_figure_is_what_taking_the_saving_saves(vendor):
    owned = [tool(f"get_{n}", inputSchema=fields(["shop"], shop=TEXT, page=PAGE)) for n in "abcd"]
    original = design(WIDE, RETITLE, generated("get_order", note=OR_NULL), *owned)

    def cost(made):
        instructions = TOKEN_COUNTERS[vendor].count(made.settings.instructions)
        return report_on(made).tokens[vendor] + instructions

    ranking = SavingsRanking(original, report_on(original), vendor)
    special = {
        "covered": after(original, "remove-covered", tools=["update_ticket_title"]),
        "pin:shop": after(original, "pin", argument="shop", value="a"),
    }
    figures = {saving.key: saving.tokens for saving in ranking.savings}
    assert figures.keys() >= {*special, "repeated-arguments", "null-options", "wrappers"}
    assert figures == {
        key: cost(original) - cost(special.get(key) or saved(original, key)) for key in figures
    }
    assert [*figures.values()] == sorted(figures.values(), reverse=True)
    together = saved(original, *ranking.harmless_keys)
    assert ranking.harmless_tokens == cost(original) - cost(together)


def test_a_question_that_a_saving_would_lose_is_named():
    schema = fields(kind=text("What to look for. It may be a giraffe or a zebra."))
    asked = [{"text": "giraffe", "expect": "search"}]
    original = design(tool("search", inputSchema=schema), tool("pay"), goldenPrompts=asked)
    ranking = SavingsRanking(original, report_on(original), "openai")
    won, lost = ranking.effect_on_questions(*ranking.savings)
    assert (won, [each.prompt.text for each in lost]) == ([], ["giraffe"])


@pytest.mark.parametrize("prepare", [lambda it: it, bound_to_server])
def test_a_merged_tools_jobs_outlast_the_savings_that_cost_meaning(prepare):
    years = (tool(f"get_sales_{n}", f"Sales of {n}. They are final.") for n in range(2010, 2022))
    original = prepare(design(*years))
    merge = MergeTools.suggested(original, original.tools).model_dump() | {"argument": "year"}
    merged = after(original, **merge)
    assert after(merged, "save-tokens", savings=["long-enums", "first-sentences"]) == merged
