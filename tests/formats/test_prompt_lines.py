import pytest

from toolstudio.errors import BadInput
from toolstudio.formats.documents.prompt_table import PromptReader

READER = PromptReader(["get_order", "orders.search"])
SEPARATORS = ["->", "=>", "→", " => ", " ->", ",", ", ", ";", " | ", "\t"]


@pytest.mark.parametrize("separator", SEPARATORS)
def test_a_line_names_its_tool_after_any_separator(separator):
    [prompt] = READER.pasted(f"Well, where is it{separator}get_order", "")
    assert (prompt.text, prompt.expect) == ("Well, where is it", "get_order")


@pytest.mark.parametrize("name", ["get_ordr", "getOrders", "orders.serach", "주문_조회"])
@pytest.mark.parametrize("separator", SEPARATORS)
def test_a_misspelt_tool_is_refused_and_not_stored_as_part_of_the_prompt(separator, name):
    with pytest.raises(BadInput, match=f"No tool is named `{name}`"):
        READER.pasted(f"Where is it{separator}{name}", "")


@pytest.mark.parametrize(
    "line", ["Hello, world", "Find a case, iPhone", "안녕, 친구", "Is 2=>1 true?"]
)
def test_ordinary_punctuation_stays_in_the_prompt(line):
    [prompt] = READER.pasted(line, "get_order")
    assert (prompt.text, prompt.expect) == (line, "get_order")


def test_a_prompt_that_ends_like_a_tool_can_still_be_pasted():
    [prompt] = READER.pasted("Seoul->Busan -> none", "get_order")
    assert (prompt.text, prompt.expect) == ("Seoul->Busan", None)
