import html
import re
from functools import cache
from typing import get_args
from urllib.parse import unquote, urljoin

import pytest

from tests.routes import ROUTES
from toolstudio.paths import ROOT
from toolstudio.web import urls

KOREAN = {"Accept-Language": "ko"}
IN_ENGLISH = "영어로만 제공됩니다"


def values_of(attribute, page):
    return [html.unescape(value) for value in re.findall(rf'<\w+[^>]*\s{attribute}="(.*?)"', page)]


def manual_link(page):
    [link] = re.findall(r'id="manual-link"\s+href="(.*?)"', page.partition("</header>")[0])
    return link


def assert_resolves(link, read):
    address, _, anchor = link.partition("#")
    page = read(address)
    assert not anchor or values_of("id", page).count(unquote(anchor)) == 1, link


def test_every_link_anchor_and_picture_in_the_manual_resolves(studio):
    read, waiting, seen = cache(studio.visitor().read), ["/manual"], set()
    while waiting:
        if (address := waiting.pop()) in seen:
            continue
        seen.add(address)
        body = read(address).partition("</header>")[2]
        for link in {urljoin(address, each) for each in values_of("(?:href|src)", body)}:
            if not link.startswith(("http:", "https:")):
                assert_resolves(link, read)
                waiting.append(link.partition("#")[0])
    docs = ROOT / "docs"
    names = {path.relative_to(docs).with_suffix("").as_posix() for path in docs.rglob("*.md")}
    assert {urls.manual_page(name) for name in names - {"README"}} <= seen


def test_every_page_links_to_a_place_in_the_manual(world):
    replies = [world.request("owner", route)[0] for route in ROUTES if "/sheet" not in route]
    replies.append(world.owner.client.get("/nowhere"))
    for topic in get_args(urls.SettingsTopic):
        replies.append(
            world.request(
                "owner", "GET /toolsets/{toolset_id}/{topic:settings_topic}", topic=topic
            )[0]
        )
    pages = [reply.text for reply in replies if "<html" in reply.text]
    assert len(pages) > 30
    for link in set(map(manual_link, pages)):
        assert_resolves(link, world.owner.read)


def test_each_editor_tab_links_to_its_own_guide(studio, toolset):
    tabs = get_args(urls.EditorTab)
    links = {manual_link(studio.read(studio.editor(toolset, tab))) for tab in tabs}
    assert len(links) == len(tabs)
    for link in links:
        assert_resolves(link, studio.read)


def test_a_korean_reader_gets_the_korean_tutorial_and_can_reach_the_english_one(studio):
    tutorial = studio.client.get("/manual/tutorial", headers=KOREAN).text
    assert '<article lang="ko">' in tutorial
    assert IN_ENGLISH not in tutorial
    [link] = re.findall(r'href="([^"]*)">This tutorial is also available in English', tutorial)
    assert '<article lang="en">' in studio.client.get(link, headers=KOREAN).text
    assert IN_ENGLISH in studio.client.get("/manual/guides/edit", headers=KOREAN).text
    assert "This page is in English" not in studio.read("/manual/guides/edit")


def test_tables_and_pictures_are_served_under_the_studios_policy(studio):
    page, picture = map(studio.client.get, ["/manual", "/manual/images/editor.png"])
    assert "<table" in page.text
    assert 'id="user-menu"' in page.text
    assert picture.headers["content-type"] == "image/png"
    policy = studio.client.get("/").headers["content-security-policy"]
    assert page.headers["content-security-policy"] == policy


@pytest.mark.parametrize(
    "name",
    [
        "..%2FREADME",
        "%2e%2e%2Fpyproject.toml",
        "..%5CREADME",
        str(ROOT / "README"),
        "images",
        "%00",
    ],
)
def test_only_the_manuals_own_files_are_served(studio, name):
    assert studio.client.get(f"/manual/{name}").status_code == 404
