import re
from itertools import permutations
from typing import get_args

import pytest
from fastapi.routing import iter_route_contexts
from starlette.routing import compile_path

from toolstudio.paths import PACKAGE, ROOT
from toolstudio.web import urls

URLS = [url for url in vars(urls).values() if isinstance(url, urls.Url)]
SAMPLES = {
    "{tab:editor_tab}": "define",
    "{topic:settings_topic}": "budget",
    "{subject:shared_subject}": "errors",
}


@pytest.fixture
def routes(studio):
    found = iter_route_contexts(studio.client.app.routes)
    return [(method, route.path) for route in found for method in route.methods or ()]


def matches(path, address):
    return bool(compile_path(path)[0].match(address))


def test_every_url_leads_to_its_route_and_every_page_has_a_url(routes):
    paths = {path for _, path in routes if not path.startswith("/api/toolsets")}
    assert paths == {url.path for url in URLS if url is not urls.static}
    for url in URLS:
        values = [SAMPLES.get(name, "abc") for name in re.findall(r"\{.*?\}", url.path)]
        assert matches(url.path, url(*values))


def test_a_query_is_escaped_and_leaves_out_what_is_not_given():
    built = urls.export("t", "mcp", tool=["a", "b"], file="주&x", skip=None, anchor="top")
    assert built == "/toolsets/t/export/mcp?tool=a&tool=b&file=%EC%A3%BC%26x#top"
    assert urls.export("t", "mcp", tool=[]) == "/toolsets/t/export/mcp"


def overlap(path, other):
    """Whether `other`, with the fixed words of `path` for its parameters, matches both."""
    words = dict(enumerate(path.split("/")))

    def fill(position, part):
        word = words.get(position, "{}")
        if not part.startswith("{"):
            return part
        return SAMPLES.get(part, SAMPLES.get(word, "abc")) if word.startswith("{") else word

    address = "/".join(fill(*each) for each in enumerate(other.split("/")))
    return matches(path, address) and matches(other, address)


def test_no_address_matches_two_routes_so_their_order_does_not_matter(routes):
    assert overlap("/toolsets/{id}/clients", "/toolsets/{id}/{anything}")
    pairs = [(a, b) for (one, a), (other, b) in permutations(routes, 2) if one == other]
    assert [pair for pair in pairs if overlap(*pair)] == []


def test_only_the_listed_tabs_and_topics_are_pages(studio, toolset):
    for topic in get_args(urls.SettingsTopic):
        assert studio.client.get(f"{toolset}/{topic}").status_code == 200
    for address in (f"{toolset}/budgets", studio.editor(toolset, "defined")):
        assert studio.client.get(address).status_code == 404


def test_no_page_spells_out_an_address():
    sources = [*(ROOT / "templates").rglob("*.html"), *(PACKAGE / "web").rglob("*.py")]
    spelled = re.compile(r"""["']/toolsets|(href|src|action|hx-get|hx-post)="/|redirect\(f?"/""")
    assert [path.name for path in sources if spelled.search(path.read_text("utf-8"))] == ["urls.py"]
