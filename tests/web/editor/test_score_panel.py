"""The pages explain a score."""

import re

from tests.designs import TEXT, fields, tool

INVOICE = "Shows the lines of one invoice."


def test_what_is_wrong_is_listed_apart_from_what_is_not_designed_yet(studio):
    toolset = studio.create(tool("get_invoice", INVOICE, inputSchema=fields(api_key=TEXT)))
    page = studio.read(studio.editor(toolset))
    marks = [">Wrong<", "finding:secret-argument", ">Not designed yet<", "finding:hints-missing"]
    assert sorted(marks, key=page.index) == marks


def test_each_sentence_shows_what_it_earns(studio):
    text = f"{INVOICE} Bananas dance. A void invoice keeps its number. {INVOICE}"
    page = studio.read(studio.editor(studio.create(tool("get_invoice", text))))
    listed = page[page.index('id="sentences"') :].partition("</ol>")[0]
    assert re.findall("<b>(.*?)</b>", listed) == [
        "+1",
        "could stand under any tool",
        "+3",
        "adds nothing new",
    ]


def test_a_toolset_is_placed_among_public_servers_and_beside_its_tools_average(studio):
    page = studio.read(studio.create(tool("get_invoice", INVOICE), tool("new_tool")))
    assert re.search(r"Higher than \d+% of 480 public MCP servers", page)
    assert "its worst fifth weighs more" in page


def test_the_overlap_page_marks_the_pairs_that_the_rule_reports_and_no_others(studio):
    same = [tool(name, "Shows the state of one purchase.") for name in ("get_order", "get_parcel")]
    alike = [tool(f"get_{kind}_alert", f"Shows one {kind} alert.") for kind in ("code", "secret")]
    page = studio.read(f"{studio.create(*same, *alike)}/overlap")
    assert page.count("the descriptions read the same") == 1
    assert page.count('heat-4 poor"') == 2


def findings(person, url):
    return person.read(url).partition('id="tool-findings"')[2].partition("</section>")[0]


def test_each_reader_gets_their_own_buttons_language_and_links(studio, toolset, bob):
    url = studio.editor(toolset)
    assert "Waive" in findings(studio, url)
    assert "Waive" not in findings(bob, url)
    bob.client.headers["Accept-Language"] = "ko"
    assert "지적 사항" in findings(bob, url)
    for copy in [studio.create(tool()) for _ in range(2)]:
        assert f'href="{copy}/tools/' in findings(studio, studio.editor(copy))
