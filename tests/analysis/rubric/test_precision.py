"""A finding is raised where it is worth acting on, and not on a sound near neighbour."""

import pytest

from tests.designs import TEXT, fields, report, rules, tool

NUMBER = {"type": "integer"}
FLAG = {"type": "boolean"}
IDS = {"type": "array", "items": TEXT}
SCOPE = "Shows the price and delivery state of one order."


def taking(required=None, /, *, called="get_order", **properties):
    return tool(called, SCOPE, inputSchema=fields(required, **properties))


def text(description):
    return TEXT | {"description": description}


def sourced(description):
    return taking(["coin_id"], coin_id=text(description))


@pytest.mark.parametrize(
    ("rule", "flawed", "sound"),
    [
        (
            "boundary-untied",
            tool(description=f"{SCOPE} Limited to 100 bananas."),
            tool(description=f"{SCOPE} Limited to 100 results."),
        ),
        ("parameter-undescribed", taking(zone=NUMBER), taking(per_page=NUMBER, page=NUMBER)),
        ("plain-parameter-undescribed", taking(name=TEXT), taking(old_name=TEXT, new_name=TEXT)),
        (
            "plain-parameter-undescribed",
            taking(gift=fields(design=TEXT) | {"description": "What to wrap."}),
            taking(gift=fields(title=TEXT) | {"description": "What to wrap."}),
        ),
        (
            "parameter-description-hollow",
            taking(zone=text("The zone")),
            taking(url=text("The URL"), per_page=NUMBER | {"description": "Results per page"}),
        ),
        ("parameter-unbounded", taking(["ids"], ids=IDS), taking(ids=IDS)),
        ("parameter-unbounded", taking(["ids"], ids=IDS), taking(["ids"], ids=IDS, limit=NUMBER)),
        (
            "query-may-be-blank",
            taking(["question"], called="search_answers", question=TEXT),
            taking(["question"], called="add_poll", question=TEXT),
        ),
        ("name-not-verb-noun", tool("orders", SCOPE), tool("speak_response")),
        ("name-not-verb-noun", tool("orders", SCOPE), tool("resend_parcel", SCOPE)),
        ("id-without-source", sourced("Coin (e.g., c81f)"), sourced("Coin (e.g., bitcoin)")),
        ("id-without-source", sourced("Identifier of a coin"), sourced("Identifier for this coin")),
        (
            "mentions-missing-tool",
            taking(span=text("Take it from `start_job`.")),
            taking(span=text("`[start_line, -1]` shows all from `start_line` on.")),
        ),
        (
            "choices-only-in-prose",
            taking(cell_kind=text("It can be either vertex or edge.")),
            taking(cell_id=text("The cell can be either vertex or edge.")),
        ),
        (
            "secret-argument",
            taking(called="verify_order", access_token=TEXT),
            taking(called="verify_token", access_token=TEXT),
        ),
        ("errors-undesigned", taking(called="get_row", n=NUMBER), taking(called="add", a=NUMBER)),
        ("errors-undesigned", taking(called="decode", text=TEXT), taking(called="md5", text=TEXT)),
        (
            "errors-undesigned",
            taking(called="tap", x=NUMBER, y=NUMBER),
            taking(called="sin", x=NUMBER),
        ),
        ("example-missing", taking(until=text("Last day.")), taking(until=text("Last signature."))),
        ("parameter-description-hollow", taking(zone=text("Zone")), taking(title=text("Title"))),
        (
            "plain-parameter-undescribed",
            taking(url=TEXT),
            tool("fetch_page", "Fetches a URL.", inputSchema=fields(url=TEXT)),
        ),
        ("plain-parameter-undescribed", taking(force=FLAG), taking(include_archived=FLAG)),
        (
            "parameter-unbounded",
            taking(depth=NUMBER),
            taking(depth=NUMBER | {"description": "In mm."}),
        ),
        ("required-unstated", taking(order_id=TEXT), taking(courier_id=TEXT)),
        (
            "id-without-source",
            taking(["code"], code=text("A stock.")),
            taking(["code"], code=text("A stock, e.g. sh.600000")),
        ),
        (
            "god-tool",
            taking(command={"enum": ["view", "delete"]}),
            taking(command={"enum": ["SELECT", "INSERT", "UPDATE", "DELETE"]}),
        ),
        ("name-not-verb-noun", tool("order_price", SCOPE), tool("assess_order", SCOPE)),
        ("name-not-verb-noun", tool("orders", SCOPE), tool("won_to_yen", SCOPE)),
        (
            "description-hollow",
            tool("get_statistics", "Our platform is the envy of the industry."),
            tool("get_statistics", "Quick summary of the plugin ecosystem."),
        ),
        ("plain-parameter-undescribed", taking(title=TEXT), taking(called="add_post", title=TEXT)),
        (
            "plain-parameter-undescribed",
            taking(called="search_by_query", query=TEXT),
            taking(called="search_by_title", title=TEXT),
        ),
        ("parameter-undescribed", taking(weight=NUMBER), taking(weight_kg=NUMBER)),
        (
            "parameter-undescribed",
            tool(description=f"{SCOPE}\nArgs: none.", inputSchema=fields(zone=TEXT)),
            tool(
                description=f"{SCOPE}\nArgs: zone (str): A borough.", inputSchema=fields(zone=TEXT)
            ),
        ),
        (
            "parameter-description-hollow",
            taking(path=text("경로")),
            taking(path=text("보고서 파일")),
        ),
        ("id-without-source", sourced("Coin"), sourced("Coin name")),
        ("id-without-source", sourced("Paper"), sourced("Paper, by its DOI")),
        ("name-not-verb-noun", tool("order_price", SCOPE), tool("eth_orderPrice", SCOPE)),
        ("path-unrestricted", taking(file_path=TEXT), taking(file_path=TEXT, file_content=TEXT)),
        ("path-unrestricted", taking(log_dir=TEXT), taking(working_dir=TEXT)),
        (
            "path-unrestricted",
            taking(file_path=text("A workbook.")),
            taking(file_path=text("A workbook, which must be under the home folder.")),
        ),
        (
            "listing-unlimited",
            taking(called="search_bonds", keyword=TEXT),
            taking(called="search_bonds", kind={"enum": ["fixed", "floating"]}),
        ),
        (
            "errors-undesigned",
            taking(called="convert_price", amount=NUMBER, currency=TEXT),
            taking(called="convert_price", amount=NUMBER, to_unit=TEXT),
        ),
        (
            "errors-undesigned",
            taking(called="calculate_price", order_id=NUMBER),
            taking(called="calculate_price", weight=NUMBER),
        ),
        (
            "errors-undesigned",
            tool("get_delivery_time", "Tells the time of the next delivery."),
            tool("get_current_time", "Tells the time on the server's clock."),
        ),
        (
            "error-list-missing",
            tool("get_order_log", "Shows the order log. Returns an error if the order is old."),
            tool("get_error_log", "Shows the order log. Returns an error for each failed order."),
        ),
        (
            "output-undesigned",
            tool(description=f"{SCOPE} Returns a dictionary containing the result."),
            tool(description=f"{SCOPE} Returns a dictionary containing the price."),
        ),
        ("setting-argument", taking(api_url=TEXT), taking(api_url=TEXT, api_method=TEXT)),
    ],
)
def test_a_rule_tells_a_flaw_from_its_sound_neighbour(rule, flawed, sound):
    assert rule in rules(flawed)
    assert rule not in rules(sound)


def test_a_verb_that_several_tools_share_is_not_inconsistent():
    tools = [tool(f"update_{thing}") for thing in ("label", "draft", "filter")]
    assert "name-inconsistent" in rules(*tools, tool("modify_thread"))
    assert "name-inconsistent" not in rules(*tools, tool("modify_thread"), tool("modify_message"))


def on_description(*tools, **settings):
    """The findings of the first tool's Description axis, with what each costs."""
    scored = report(*tools, **settings).tool(0).scored_findings
    return {
        each.finding.rule.id: each.cost
        for each in scored
        if each.finding.rule.axis == "description"
    }


def test_only_definitions_that_a_reference_reaches_are_judged_as_arguments():
    types = {
        "Box": fields(lid={"$ref": "#/$defs/Lid"}),
        "Lid": fields(hinge=TEXT),
        "Unused": fields(api_key=TEXT, again={"$ref": "#/$defs/Unused"}),
    }
    schema = fields(box={"$ref": "#/$defs/Box"}) | {"$defs": types}
    places = " ".join(
        found.pointer for found in report(tool(inputSchema=schema)).findings(0) if found.rule.axis
    )
    assert "hinge" in places
    assert "Unused" not in places


@pytest.mark.parametrize(
    ("description", "message"),
    [
        (
            "Gets an order.",
            "The description adds little to the name. Say when to use it, or what comes back.",
        ),
        (
            f"{SCOPE} Use this when a delivery is late.",
            "Say more that a model cannot guess, "
            "such as what comes back, or what it does not cover.",
        ),
    ],
)
def test_a_short_description_has_one_finding_which_asks_only_for_what_is_unsaid(
    description, message
):
    found = report(tool(description=description)).findings(0)
    assert [str(each.message) for each in found if each.rule.axis == "description"] == [message]


def test_a_when_about_the_tool_earns_and_one_about_nothing_is_a_guess_that_costs_nothing():
    plain, tied, untied = (
        on_description(tool(description=f"{SCOPE} {more}"))
        for more in ("", "Use this when a delivery is late.", "Use this when bananas dance.")
    )
    assert untied == plain | {"when-untied": 0}
    assert tied["description-thin"] < plain["description-thin"]


def test_each_step_that_tells_a_tool_from_its_namesake_costs_less():
    steps = [
        SCOPE,
        f"{SCOPE} Use this when a delivery is late.",
        f"{SCOPE} Use this when a delivery is late, and fetch_order for old ones.",
    ]
    other = tool("fetch_order", "Loads an archived purchase.")
    found = [on_description(tool(description=step), other) for step in steps]
    assert [each.keys() - {"description-thin"} for each in found] == [
        {"when-missing"},
        {"boundary-missing"},
        set(),
    ]
    assert sum(found[0].values()) > sum(found[1].values()) > sum(found[2].values())


@pytest.mark.parametrize(
    ("names", "is_a_series"),
    [
        (["get_sales_2025", "get_sales_2026"], True),
        (["get_daily_news", "get_weekly_news", "get_monthly_news"], True),
        (["get_address_v1", "get_address_v2"], False),
        (["encode_base32", "encode_base64"], False),
    ],
)
def test_two_tools_are_a_series_only_if_they_differ_in_a_year(names, is_a_series):
    assert ("tool-per-value" in rules(*map(tool, names))) == is_a_series


@pytest.mark.parametrize(
    ("rule", "settings"),
    [
        ("mentions-missing-tool", {}),
        ("mentions-removed-tool", {"removedTools": ["list_orders"]}),
        (
            "mentions-former-name",
            {"toolNotes": [{"tool": "search_carts", "formerNames": [{"name": "list_orders"}]}]},
        ),
    ],
)
def test_a_name_that_is_gone_has_one_finding_which_costs_points(rule, settings):
    tools = tool(description=f"{SCOPE} Call list_orders first."), tool("search_carts")
    found = on_description(*tools, **settings)
    assert found.keys() - {"description-thin"} == {rule}
    assert found[rule] > 0


def test_each_step_in_explaining_an_id_removes_a_finding_and_raises_the_score():
    steps = [TEXT, text("The id of the coin."), text("Which coin to price."), text("From a quote.")]
    reports = [report(taking(["coin_id"], coin_id=step)) for step in steps]
    found = [{f.rule.id for f in each.findings(0) if "coin_id" in f.pointer} for each in reports]
    assert found == [
        {"id-without-source", "plain-parameter-undescribed"},
        {"id-without-source", "parameter-description-hollow"},
        {"id-without-source"},
        set(),
    ]
    scores = [each.score for each in reports]
    assert scores == sorted(set(scores))


@pytest.mark.parametrize(
    ("silent", "admission"),
    [
        (SCOPE, "Returns a table or an error message."),
        ("주문 한 건의 금액을 보여 줍니다.", "표 또는 오류 메시지."),
    ],
)
def test_a_bare_mention_of_errors_is_asked_for_a_next_step_and_earns_nothing(silent, admission):
    before, after = (
        report(tool(description=each, inputSchema=fields(zone=TEXT)))
        for each in (silent, f"{silent} {admission}")
    )
    found = [each.rule.id for each in after.findings(0) if each.rule.axis == "errors"]
    assert found == ["next-step-missing"]
    assert after.axes["errors"] == pytest.approx(before.axes["errors"])


def test_only_a_simple_tool_is_complete_once_it_says_what_it_returns():
    said = f"{SCOPE} Returns the order's courier, weight, tax, coupon, buyer, city and depot."
    many = fields(zone=TEXT, shop=TEXT, floor=TEXT)
    assert "description-thin" not in rules(tool("get_order", said))
    assert "description-thin" in rules(tool("get_order", said, inputSchema=many))
    assert "description-thin" in rules(tool("cancel_order", said))
    assert "description-thin" in rules(tool("get_order", said.replace("Returns", "Mind")))


def test_names_without_a_verb_are_reported_however_many_there_are():
    assert "name-not-verb-noun" in rules(*(tool(n, SCOPE) for n in ("orders", "order_price")))


@pytest.mark.parametrize(
    ("name", "is_flagged"), [("try_edit", False), ("simulate_transfer", False), ("edit_tool", True)]
)
def test_trying_a_write_is_no_write(name, is_flagged):
    found = rules(tool(name, "Shows the outcome.", annotations={"readOnlyHint": True}))
    assert ("write-marked-read-only" in found) == is_flagged
