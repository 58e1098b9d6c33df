"""A finding is raised where it is worth acting on, and not on a sound near neighbour."""

import pytest

from tests.designs import TEXT, fields, rules, tool

NUMBER = {"type": "integer"}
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
        ("name-not-verb-noun", tool("parcels", SCOPE), tool("speak_response")),
        ("name-not-verb-noun", tool("parcels", SCOPE), tool("resend_parcel", SCOPE)),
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
