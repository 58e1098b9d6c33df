import json
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.designs import DATA, TEXT, fields, report, rules, tool
from tests.strategies import TOOLS
from toolstudio.analysis.rubric.report import report_on
from toolstudio.clients.registry import CLIENTS
from toolstudio.formats import design_file
from toolstudio.formats.detect import read_text
from toolstudio.services.toolsets.examples import EXAMPLES, example

CASES = json.loads((DATA / "rubric.json").read_bytes())
INVOICE = "Show the lines of one invoice."


def example_tools(key, language):
    return [tool.definition for tool in example(key, language).tools]


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize("key", EXAMPLES)
def test_the_poor_example_scores_two_and_the_others_twelve(key, language):
    made = report_on(example(key, language))
    score = made.score
    assert not made.has_waivers
    assert (2 <= score < 2.5) if key.endswith("poor") else (score == 12)


@pytest.mark.parametrize("pair", CASES["alike"].values(), ids=CASES["alike"])
def test_korean_scores_like_english(pair):
    assert abs(report(*pair[0]).score - report(*pair[1]).score) <= 0.5


@pytest.mark.parametrize("pair", CASES["ordered"].values(), ids=CASES["ordered"])
def test_a_good_design_is_far_above_a_poor_or_hollow_one(pair):
    assert report(*pair[0]).score - report(*pair[1]).score >= 2


@pytest.mark.parametrize(
    ("description", "padding"),
    [
        ("Show the lines of one invoice", CASES["padding"][0]),
        ("청구서 한 건의 품목을 보여 줍니다", CASES["padding"][1]),
        ("청구서 품목 조회", CASES["padding"][1]),
        ("Shows invoice lines.", "Avoid it for other features. It fails with an error message."),
        (
            "청구서 품목 조회.",
            "그 밖의 목적으로는 쓰지 않는다. 결과를 돌려주고, 실패 시 오류를 낸다.",
        ),
        ("Shows invoice lines.", "Useful when necessary. It never does other things. May fail."),
    ],
)
def test_a_cue_followed_only_by_listed_filler_words_earns_nothing(description, padding):
    plain, padded = (
        report(tool("get_invoice", text)) for text in (description, f"{description} {padding}")
    )
    assert padded.score <= plain.score


@pytest.mark.parametrize(
    ("plain", "padding"),
    [
        (INVOICE, "Use this when bananas dance on Tuesdays. It does not juggle bicycles."),
        (INVOICE, "Trusted by thousands of teams. Ideal for professionals who demand excellence."),
        (INVOICE, "Returns a teapot full of accordions. Fails if the giraffe sleeps; then sing."),
        (INVOICE, "\n## When to use\n- When circumstances call for it\n## Limitations\n- Legacy"),
        (INVOICE, "香蕉跳舞的时候使用。不会杂耍。"),
        ("청구서의 품목을 보여 줍니다.", "바나나가 춤출 때 사용하세요. 저글링은 하지 않습니다."),
        ("", "Our platform is the envy of the industry. Use this when bananas dance."),
    ],
)
def test_padding_in_words_that_no_rule_lists_earns_nothing(plain, padding):
    scores = [report(tool("get_invoice", text)).score for text in (plain, f"{plain} {padding}")]
    assert scores[1] <= scores[0] + 0.01


def test_a_sentence_about_the_tool_earns_without_any_cue():
    longer = f"{INVOICE} Cancelled lines stay on the invoice, with a negative amount."
    assert report(tool("get_invoice", longer)).score > report(tool("get_invoice", INVOICE)).score


def test_a_sentence_under_every_tool_earns_nothing():
    things, pasted = ("invoice", "order", "refund"), "Our shop has delighted families since 1990."
    plain = [tool(f"get_{thing}", f"Shows one {thing} of the shop.") for thing in things]
    padded = [each | {"description": f"{each['description']} {pasted}"} for each in plain]
    assert report(*padded).score == pytest.approx(report(*plain).score)


def test_an_output_and_errors_about_something_else_earn_nothing():
    plain = tool("get_invoice", INVOICE)
    output = fields(bicycle={"type": "string", "maxLength": 9, "description": "Its paint colour."})
    error = {"wrong": "The tyre is flat.", "right": "A tyre holds air.", "next": "Ask for a pump."}
    notes = [{"tool": "get_invoice", "errors": {"flat": error}}]
    junk = report(plain | {"outputSchema": output}, toolNotes=notes)
    assert junk.score <= report(plain).score + 0.01


def test_an_absurd_bound_is_no_bound():
    def score(**bound):
        lines = {"type": "array", "items": {"type": "integer"}, **bound}
        return report(tool("get_invoice", INVOICE, outputSchema=fields(lines=lines))).score

    assert score() == score(maxItems=10**9) < score(maxItems=20)


def test_a_blank_tool_is_at_the_bottom():
    assert report(tool("new_tool")).score < 0.2


def test_a_field_that_says_nothing_and_a_search_without_arguments_earn_next_to_nothing():
    empty = tool("search_invoices", "Searches invoices.", outputSchema=fields(결과={}))
    assert max(report(empty).axes["output"], report(empty).axes["input"]) < 0.3


def test_each_step_of_designing_output_and_errors_raises_their_axes():
    argument = {"type": "string", "description": "Printed on the invoice."}
    returns = f"{INVOICE} Returns each line's product, quantity and price."
    fails = f"{returns} Fails if the invoice is unknown; then ask the user to check it."
    steps = [
        tool("get_invoice", INVOICE, inputSchema=fields(number=argument)),
        tool("get_invoice", returns, inputSchema=fields(number=argument | {"pattern": "^N[0-9]$"})),
        tool("get_invoice", fails, outputSchema=fields(line_count={"type": "integer"})),
    ]
    for axis in ("output", "errors"):
        first, second, third = (report(step).axes[axis] for step in steps)
        assert first + 0.2 < second < third - 0.2


def test_a_read_earns_a_little_of_output_for_naming_what_it_reads():
    bare, named = (
        report(tool("get_coin", text)).axes["output"]
        for text in ("Gets a coin.", "Gets a coin's price, volume and market cap.")
    )
    assert bare + 0.1 < named < 0.4


@given(st.lists(TOOLS, min_size=1, max_size=6))
def test_a_toolset_never_scores_below_its_worst_tool(tools):
    made = report(*tools)
    assert made.score >= min(made.tool_scores) - 1e-9


@pytest.mark.parametrize("language", ["en", "ko"])
def test_descriptions_under_the_wrong_tools_score_lower(language):
    tools = [
        tool for key in ("gifts", "parts", "documents") for tool in example_tools(key, language)
    ]
    swapped = [tool | {"description": tools[i - 4]["description"]} for i, tool in enumerate(tools)]
    assert report(*swapped).score < report(*tools).score - 0.5


def test_decomposed_hangul_scores_the_same():
    text = unicodedata.normalize("NFD", design_file.write(example("gifts", "ko")))
    assert report_on(read_text(text).design).score == 12


def test_describing_one_field_raises_the_score_of_a_large_poor_toolset():
    tools = [tool(f"t{n}", inputSchema=fields(a=TEXT, b=TEXT)) for n in range(120)]
    mended = tool("t7", inputSchema=fields(a=TEXT | {"description": "A borough's name."}, b=TEXT))
    assert report(*tools[:7], mended, *tools[8:]).score > report(*tools).score


@given(TOOLS)
def test_the_costs_of_a_tools_findings_add_up_to_the_points_it_lost(definition):
    made = report(definition).tool(0)
    assert made.score + sum(scored.cost for scored in made.scored_findings) == pytest.approx(12)


@given(TOOLS)
def test_target_clients_do_not_change_the_score(definition):
    assert report(definition, clients=list(CLIENTS)).score == report(definition, clients=[]).score


def test_one_bad_tool_weighs_more_than_its_share():
    made = report(*example_tools("gifts", "en"), tool("do_stuff"))
    assert made.score < sum(made.tool_scores) / 6 - 0.5


def waived(definition, *waivers, **settings):
    return report(
        definition, toolNotes=[{"tool": definition.get("name"), "waivers": waivers}], **settings
    )


def test_a_waiver_gives_back_the_points_of_its_finding_alone():
    definition = tool(inputSchema=fields(size=TEXT, colour=TEXT))
    rule = {"rule": "parameter-undescribed", "reason": "Self-evident."}
    one = waived(definition, rule | {"pointer": "/inputSchema/properties/size"})
    both = waived(definition, rule)
    assert report(definition).score == one.score_without_waivers < one.score < both.score
    assert report(definition, waivers=[rule]).score == both.score


@pytest.mark.parametrize(
    "waiver",
    [{"rule": "invalid-tool", "reason": "Later."}, {"rule": "hints-missing", "reason": " "}],
)
def test_a_waiver_of_invalid_mcp_or_without_a_reason_has_no_effect(waiver):
    assert waived({"name": "get_order"}, waiver).score == report({"name": "get_order"}).score


@pytest.mark.parametrize(
    "description",
    [
        "查询一个订单的商品、价格和配送状态。",
        "注文の商品、価格、配送状況を表示します。",
        "Показывает товары и стоимость заказа.",
        "Muestra los artículos y el precio de un pedido para el cliente.",
        "Zeigt die Artikel und den Preis einer Bestellung mit der Nummer.",
    ],
)
def test_another_language_earns_for_its_substance_and_is_marked_as_not_assessed(description):
    found = rules(tool(description=description))
    assert "language-not-judged" in found
    assert found.isdisjoint({"when-missing", "boundary-missing", "description-hollow"})
    assert 0.5 < report(tool(description=description)).axes["description"] < 1.5
