"""The panel's findings are rendered once for as long as they stay the same."""

from tests.designs import tool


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
