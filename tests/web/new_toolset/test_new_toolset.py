import pytest

from tests.designs import tool
from toolstudio.services.toolsets.examples import EXAMPLES


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize("key", EXAMPLES)
def test_an_example_opens_in_the_readers_language(studio, key, language):
    page = studio.client.post(f"/examples/{key}", headers={"Accept-Language": f"{language}-XX,fr"})
    description = studio.tools(page.url.path)[0]["description"]
    assert description.isascii() == (language == "en")


def test_a_duplicate_is_whole_and_apart_from_its_original(studio):
    original = studio.create(tool(), name="Orders", instructions="Be brief.")
    copy = studio.client.post(f"{original}/duplicate").url.path
    assert studio.design(copy) == studio.design(original) | {"name": "Orders (copy)"}
    studio.act(studio.editor(copy), "set", "/definition/title", text="Changed")
    assert studio.tools(original) == [tool()]
