import pytest

from tests.designs import tool
from tests.teamwork import release
from toolstudio.formats.registry import FORMATS

LISTING = {
    "registryName": "io.github.example/orders",
    "shortDescription": "Looks up orders.",
    "author": "Example",
    "remoteUrl": "https://orders.example.com/mcp",
}


@pytest.mark.parametrize(
    ("listing", "refused"),
    [({}, {"server-json", "mcpb"}), (LISTING, set())],
    ids=["bare", "listed"],
)
def test_a_release_offers_exactly_the_downloads_that_work(studio, listing, refused):
    address = release(studio, studio.create(tool(), listing=listing)).headers["location"]
    page = studio.read(address)
    links = {name: f"{address}/export/{name}" for name in FORMATS}
    assert {name for name, link in links.items() if f'"{link}"' not in page} == refused
    assert {name for name, link in links.items() if studio.client.get(link).is_error} == refused
    assert ("needs more from the listing" in page) == bool(refused)
