import re

from tests.designs import tool


def listed(page):
    return re.findall(r'<tr data-name="(.*?)"', page.text)


def test_the_overview_starts_with_the_worst_and_sorts_by_any_column(studio):
    toolset = studio.create(tool("get_order", "Shows a purchase's items and price."), tool("x"))
    assert listed(studio.client.get(toolset)) == ["x", "get_order"]
    assert listed(studio.client.get(f"{toolset}?sort=tokens")) == ["get_order", "x"]
    assert listed(studio.client.get(f"{toolset}?sort=description&reverse=1")) == ["get_order", "x"]


def marks(html):
    return re.findall(r'class="mark (\w+)', html)


def client_marks(studio, toolset):
    """The first tool's mark for each client, which must be the same on both pages."""
    editor = studio.read(studio.editor(toolset))
    panel = marks(re.search(r'id="tool-clients">.*?</section>', editor, re.S)[0])
    path = studio.editor(toolset)
    row = re.search(rf'href="{path}">.*?</tr>', studio.read(f"{toolset}/clients"), re.S)[0]
    assert [marks(cell)[0] for cell in row.split("<td>")[1:]] == panel
    return panel


def test_a_waiver_does_not_make_a_client_load_a_tool(studio):
    waivers = [{"rule": "name-characters", "reason": "It is an old name."}]
    toolset = studio.create(tool("orders.get"), clients=["openai"], waivers=waivers)
    assert client_marks(studio, toolset) == ["loads", "error"]


def test_a_limit_on_the_whole_toolset_shows_for_each_tool(studio):
    tools = [tool(f"get_part_{number}") for number in range(129)]
    assert client_marks(studio, studio.create(*tools, clients=["vscode"])) == ["loads", "hint"]


def test_without_a_server_name_its_placeholder_counts_toward_a_names_length(studio):
    toolset = studio.create(tool("get_" + "x" * 44), name="Orders and deliveries")
    assert 'placeholder="orders-and-deliveries"' in studio.read(f"{toolset}/settings")
    assert (
        "orders-and-deliveries"
        in re.search(r"<table.*</table>", studio.read(f"{toolset}/clients"), re.S)[0]
    )


def test_the_clients_legend_calls_each_mark_what_the_editor_calls_it(studio):
    page = studio.read(f"{studio.create(tool())}/clients")
    legend = re.search(r'class="legend">.*?</p>', page, re.S)[0]
    named = re.findall(r'aria-label="(\w+)">.</span>\s+(\w+): \w', legend)
    assert named == [("error", "error"), ("warning", "warning"), ("hint", "hint")]
