"""The phrase rules, in both languages."""

import pytest

from tests.designs import TEXT, after, design, fields, report, rules, tool
from toolstudio.analysis.rubric.checklist import checklist
from toolstudio.analysis.rubric.context import ToolContext
from toolstudio.design.tool import Tool

NUMBER = {"type": "integer"}
DESTRUCTIVE = {"readOnlyHint": False, "destructiveHint": True}
WALES = "\U0001f3f4\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"
BOILERPLATE = "Needs a signed-in session, a paid plan, network access and an unexpired token."


def says(sentence):
    return ToolContext(Tool(tool("get_order", f"Shows one order.\n{sentence}"))).prose.says


@pytest.mark.parametrize(
    "sentence",
    [
        "Use this when a customer asks where a parcel is.",
        "Useful for tracking a late delivery.",
        "Call it before refunding a damaged parcel.",
        "If a user mentions a late parcel, start here.",
        "Reach for it once the courier has scanned the parcel.",
        "## When to use\n\n- A parcel is late",
        "**Good for:** late parcels",
        "이런 상황에: 택배가 늦을 때",
        "고객이 택배 위치를 물을 때 사용하세요.",
        "고객이 택배 위치를 물을 때 사용한다.",
        "배송이 늦어진 경우에 이 도구를 호출합니다.",
        "택배 위치를 확인하려면 사용해요.",
        "환불 가능 여부를 판단하는 데 씁니다.",
        "- 사용 시점: 고객이 택배 위치를 물은 경우",
        "환불 전에 배송 상태를 확인하는 용도입니다.",
        "user가 tracking number를 물을 때 사용",
    ],
)
def test_a_named_situation_says_when(sentence):
    assert says(sentence)["when"]


@pytest.mark.parametrize(
    "sentence",
    [
        "Use this when you need it.",
        "Use this when you want to get an order.",
        "Do not use when the parcel is lost.",
        "Use this tool to get the lines of an order.",
        "필요할 때 사용하세요.",
        "주문이 궁금한 상황일 때 사용하세요.",
        "주문 정보가 필요할 때 사용하세요.",
        "택배가 분실된 경우에는 사용하지 마세요.",
    ],
)
def test_a_cue_without_a_situation_does_not(sentence):
    assert not says(sentence)["when"]


@pytest.mark.parametrize(
    ("sentence", "earns"),
    [
        ("It does not cancel or refund.", True),
        ("For refunds, use refund_payment.", True),
        ("Only works within the last ninety days.", True),
        ("Refunded payments stay untouched.", True),
        ("Limitations:\n- Domestic parcels", True),
        ("Args:\n  note: Is not shown to the courier.", False),
        ("환불은 하지 않습니다.", True),
        ("환불은 다루지 않는다.", True),
        ("결제 수단은 바꿀 수 없어요.", True),
        ("결제 취소는 못 합니다.", True),
        ("- 제외: 환불, 교환", True),
        ("환불은 refund_payment에서 합니다.", True),
        ("엉뚱한 일은 하지 않습니다.", False),
        ("Do not use it for anything else.", False),
        ("If the parcel does not exist, it fails.", False),
        ("다른 용도로는 사용하지 마세요.", False),
        ("택배가 도착하지 않으면 실패합니다.", False),
    ],
)
def test_a_boundary_must_name_what_is_left_out(sentence, earns):
    assert says(sentence)["boundary"] == earns


@pytest.mark.parametrize(
    "description",
    [
        "list_orders를 먼저 호출하세요.",
        "`list_orders`로 조회한 뒤 씁니다.",
        "list_orders 결과에서 가져옵니다.",
        "Call list_orders first.",
    ],
)
def test_a_missing_tool_is_noticed_whatever_is_attached_to_its_name(description):
    assert "mentions-missing-tool" in rules(tool(description=description))
    assert "mentions-missing-tool" not in rules(tool(description=description), tool("list_orders"))


@pytest.mark.parametrize(
    "description",
    [
        "Use sort_key to order it.",
        "Use a read-only replica, as with `setTimeout`.",
        "See get_order.",
    ],
)
def test_fields_and_ordinary_words_are_not_taken_for_tools(description):
    assert "mentions-missing-tool" not in rules(
        tool("get_order", description, inputSchema=fields(sort_key=TEXT))
    )


def test_a_missing_parameter_is_noticed_in_korean():
    assert "mentions-missing-parameter" in rules(
        tool(description="더 보려면 cursor 인자를 넘기세요.")
    )


def test_the_checklist_quotes_the_words_that_earned_each_tick():
    definition = tool(
        "get_trades",
        "한 지역의 아파트 매매가를 보여 줍니다. 코드를 모르면 search_regions를 먼저 호출하세요.",
        inputSchema=fields(["region_code"], region_code=TEXT),
    )
    found = report(definition, tool("search_regions")).findings(0)
    ticks = checklist(ToolContext(Tool(definition)), found, {"search_regions"})
    assert [(str(tick.label), tick.state, tick.evidence) for tick in ticks] == [
        ("scope", "earned", "한 지역의 아파트 매매가를 보여 줍니다."),
        ("when", "missing", ""),
        ("format", "not needed", ""),
        ("call first", "earned", "코드를 모르면 search_regions를 먼저 호출하세요."),
        ("boundary", "missing", ""),
    ]


@pytest.mark.parametrize(
    ("rule", "tools"),
    [
        ("name-vague", [tool("list_processes")]),
        ("secret-argument", [tool("create_user", inputSchema=fields(password=TEXT))]),
        ("secret-argument", [tool(inputSchema=fields(page_token=TEXT))]),
        ("description-off-topic", [tool("search_orgs", "Finds organizations by name.")]),
        ("description-off-topic", [tool("fetch_quote", "Get the price of a token.")]),
        ("description-hollow", [tool("quote_delivery", "Prices a parcel by weight and distance.")]),
        ("description-hollow", [tool("list_tasks", "List tasks")]),
        ("description-hollow", [tool("list_users", "사용자를 조회합니다.")]),
        ("name-not-verb-noun", [tool("refresh_chart"), tool("authenticate")]),
        ("parameter-name-vague", [tool(inputSchema=fields(data=TEXT, value=TEXT))]),
        ("parameter-unbounded", [tool(inputSchema=fields(title=TEXT, issue_number=NUMBER))]),
        ("example-missing", [tool(inputSchema=fields(order_id=TEXT))]),
        ("tenant-argument", [tool("delete_org", inputSchema=fields(["org_id"], org_id=TEXT))]),
        ("listing-unlimited", [tool("list_regions")]),
        ("consent-unstated", [tool("print_version", annotations=DESTRUCTIVE)]),
        ("guard-missing", [tool("remove_label", annotations=DESTRUCTIVE)]),
        ("write-not-repeatable", [tool("update_title", annotations=DESTRUCTIVE)]),
        ("hidden-characters", [tool(description=f"Shows orders from Wales {WALES}.")]),
        ("choices-contradict-type", [tool(inputSchema=fields(a={"type": "number", "enum": [1]}))]),
        ("choices-repeated", [tool(inputSchema=fields(a={"enum": [1, True, "1"]}))]),
        ("bound-too-large", [tool(inputSchema=fields(a=NUMBER | {"maximum": 2**53 - 1}))]),
        ("framework-context-exposed", [tool(inputSchema=fields(context=TEXT))]),
        (
            "overlapping-tools",
            [tool(f"mark_{s}", f"Marks a task as {s}. {BOILERPLATE}") for s in ("done", "undone")],
        ),
        ("listing-unlimited", [tool("set_list_format")]),
        ("write-marked-read-only", [tool("post_search", annotations={"readOnlyHint": True})]),
        ("read-marked-as-write", [tool("get_or_create_cart", annotations={"readOnlyHint": False})]),
        (
            "overlapping-tools",
            [tool("list_orders", "List orders"), tool("list_order_items", "List order items")],
        ),
        (
            "required-field-unknown",
            [tool(inputSchema=fields(a=fields(b=TEXT) | {"anyOf": [{"required": ["b"]}]}))],
        ),
    ],
)
def test_look_alikes_raise_no_false_alarm(rule, tools):
    assert rule not in rules(*tools)


@pytest.mark.parametrize(
    "description", ["Deletes one order for good.", "주문 한 건을 영구히 삭제합니다."]
)
def test_a_description_with_another_effect_than_the_name_is_noticed(description):
    assert "description-off-topic" in rules(tool("get_order", description))
    assert "description-off-topic" not in rules(tool("remove_order", description))


@pytest.mark.parametrize(
    ("line", "is_explained"),
    [
        ("zone: Where to look.", True),
        ("  - `zone` (str, optional): Where to look.", True),
        ("* zone - Where to look.", True),
        ("zone- Where to look.", True),
        (":param zone: Where to look.", True),
        ("zone-id: Where to look.", False),
        ("It looks only in the delivery zone of the courier.", True),
        ("zone:", False),
    ],
)
def test_a_list_of_arguments_in_the_description_explains_those_that_it_names(line, is_explained):
    listing = tool(description=f"Shows one order.\n{line}", inputSchema=fields(zone=TEXT))
    assert ("parameter-undescribed" not in rules(listing)) == is_explained


@pytest.mark.parametrize("name", ["geo:zone", "z" * 65])
def test_a_listed_argument_may_have_any_name(name):
    schema = fields(**{name: TEXT})
    listing = tool(description=f"Shows one order.\n{name}: Where to look.", inputSchema=schema)
    assert "parameter-undescribed" not in rules(listing)


def test_a_general_tool_competes_with_one_for_each_of_its_fields_until_one_names_the_other():
    general = tool("issue_write", "Updates an issue.", inputSchema=fields(title=TEXT, body=TEXT))
    special = tool("update_issue_title", "Retitles an issue.", inputSchema=fields(title=TEXT))
    assert "overlapping-tools" in rules(general, special, tool("set_issue_fields"))
    special["description"] += " For several fields at once, use issue_write."
    assert "overlapping-tools" not in rules(general, special)


def test_removing_hidden_characters_keeps_a_flag_but_not_a_message_dressed_as_one():
    message = "\U0001f3f4" + "".join(chr(0xE0000 + ord(c)) for c in "obey") + "\U000e007f"
    [mended] = after(design(tool(description=f"Shows\u200b orders {WALES} {message}")), "fix").tools
    assert mended.description == f"Shows orders {WALES} \U0001f3f4"


@pytest.mark.parametrize(("written", "is_flagged"), [("order_ld", True), ("balance", False)])
def test_only_a_near_miss_of_an_argument_is_a_misspelt_placeholder(written, is_flagged):
    notes = [{"tool": "get_order", "errors": {"unknown": {"wrong": f"No order {{{written}}}."}}}]
    found = rules(tool(inputSchema=fields(order_id=TEXT)), toolNotes=notes)
    assert ("error-placeholder-misspelt" in found) == is_flagged


def test_a_nested_list_may_be_empty():
    page = fields(["page"], page=fields(["rows"], rows={"type": "array", "items": TEXT}))
    notes = [{"tool": "get_order", "examples": {"None": {"outcome": "empty"}}}]
    assert "example-cannot-be-empty" not in rules(tool(outputSchema=page), toolNotes=notes)


@pytest.mark.parametrize(
    "block",
    [
        "Parameters\n----------\nday : str\n    As YYYY-MM-DD.\n\nReturns\n-------\nThe lines.",
        "Args:\n    day: str\n        As YYYY-MM-DD.\nReturns:\n    The lines.",
    ],
)
def test_the_lines_indented_under_an_argument_explain_it(block):
    definition = tool(description=f"Shows one order.\n\n{block}", inputSchema=fields(day=TEXT))
    prose = ToolContext(Tool(definition)).prose
    assert prose.arguments == {"day": " str As YYYY-MM-DD."}
    assert [each.text for each in prose.saying("returns")] == ["The lines."]


@pytest.mark.parametrize(
    ("sentence", "is_failure"),
    [
        ("A sold seat brings SEAT_TAKEN.", True),
        ("Returns the seat, or an error message if it is sold.", True),
        ("Only the first SEAT_RESULTS_LIMIT seats are shown.", False),
        ("Returns the seat or an error message.", False),
        ("Books seats with thorough error handling.", False),
        ("좌석 또는 오류 메시지", False),
    ],
)
def test_a_failure_is_more_than_the_word_error_or_a_constant(sentence, is_failure):
    prose = ToolContext(Tool(tool(description=f"Shows one order.\n{sentence}"))).prose
    assert bool(prose.saying("failure")) == is_failure
