import pytest
from hypothesis import given
from hypothesis import strategies as st

from toolstudio.analysis.selection.argument_words import QuestionWords
from toolstudio.analysis.selection.grouping import suggest_groups


@pytest.mark.parametrize(
    "groups",
    [
        {
            "연차 조회": ["연차 며칠 남았어?", "남은 휴가 알려줘", "신청한 연차 보여줘"],
            "연차 신청": ["연차 신청해 줘", "내일 반차 신청하고 싶어"],
            "회의실 조회": ["회의실 예약 현황 알려줘"],
        },
        {
            "Get order": ["Where is my order?", "Show my last orders"],
            "Cancel order": ["Please cancel order 1042", "I want to cancel my order"],
        },
    ],
)
def test_questions_that_do_the_same_to_the_same_thing_are_grouped(groups):
    texts = [text for group in groups.values() for text in group]
    found = {it.title: [texts[at] for at in it.positions] for it in suggest_groups(texts)}
    assert found == groups


def test_a_greeting_makes_no_tool_and_an_unknown_action_is_not_taken_for_a_look_up():
    found = suggest_groups(["안녕하세요", "계정 동결해 주세요", "법인카드 한도", "법인카드 내역"])
    assert [(it.title, it.positions) for it in found] == [
        ("계정 동결", [1]),
        ("법인카드 조회", [2, 3]),
    ]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("3월 2일부터 3월 4일까지 쉴래", {"Start date": "3월 2일", "End date": "3월 4일"}),
        ("내일 오후 2시에 돼?", {"Date": "내일", "Time of day": "오후 2시"}),
        ("사번 20231의 이번 달 급여", {"사번": "20231", "Period": "이번 달"}),
        ("Has order #A-1042 shipped?", {"Order id": "A-1042"}),
    ],
)
def test_dates_and_ids_are_marked_with_what_they_are(text, values):
    split = QuestionWords(text)
    assert {str(it.label): it.value for it in split.phrases(split.suggested)} == values


@given(st.lists(st.text("연차 신청해줘3월a-'?\n"), max_size=5))
def test_no_question_is_in_two_groups_and_any_word_can_be_marked(texts):
    grouped = [at for group in suggest_groups(texts) for at in group.positions]
    assert len(grouped) == len({*grouped})
    for split in map(QuestionWords, texts):
        phrases = split.phrases(range(len(split.words)))
        assert sum(it.last - it.first + 1 for it in phrases) == len(split.words)
