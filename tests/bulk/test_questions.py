import pytest

from toolstudio.bulk.edit import BulkContext
from toolstudio.bulk.questions import MakeTools
from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.toolset import Design
from toolstudio.errors import BadInput
from toolstudio.i18n.translator import translator_for


def made(**sketch):
    edit = MakeTools(tools=[{"title": "주문 검색"} | sketch])
    return edit.run(BulkContext(Design(ToolsetSettings(), []), translator_for([]).translate)).design


def test_an_argument_is_required_if_every_question_gives_it():
    design = made(
        questions=[
            {"text": "a", "values": {"고객": "민수", "수량": "1,200개"}},
            {"text": "b", "values": {"고객": "지수"}},
        ],
        arguments=[{"title": "고객"}, {"title": "수량", "kind": "integer"}],
    )
    schema = design.tools[0].definition["inputSchema"]
    assert schema["required"] == ["customer"]
    assert schema["properties"]["customer"]["examples"] == ["민수", "지수"]
    assert design.settings.prompts[0].arguments == {"customer": "민수", "quantity": 1200}


def test_a_list_has_the_answers_fields_in_each_row_and_no_two_share_a_name():
    design = made(answer=[{"title": "금액"}, {"title": "액수", "name": "금액"}], is_list=True)
    row = design.tools[0].definition["outputSchema"]["properties"]["results"]["items"]
    assert row["required"] == ["amount", "amount_2"]


@pytest.mark.parametrize("words", ["3만원", "5k", "1.5", "many", "3월 2일"])
def test_words_that_are_no_whole_number_are_not_taken_for_one(words):
    with pytest.raises(BadInput, match="does not fit"):
        made(
            questions=[{"text": "a", "values": {"n": words}}],
            arguments=[{"title": "n", "kind": "integer"}],
        )


def test_the_description_says_what_was_said_and_quotes_nobodys_name():
    [made_tool] = made(
        title="Get leave",
        questions=[
            {"text": "Is Al away at ALL?", "values": {"who": "Al"}},
            {"text": "Is Bo away at ALL?", "values": {"who": "Bo"}},
            {"text": "My days off?"},
            {"text": "Left to test it"},
        ],
        arguments=[{"title": "who"}],
        answer=[{"title": "days"}, {"title": "expiry"}],
    ).tools
    assert made_tool.description == (
        "Get leave. Use this when the user says something like “Is [who] away at ALL?”, "
        "“My days off?”. It takes: who. Returns: days, expiry."
    )
