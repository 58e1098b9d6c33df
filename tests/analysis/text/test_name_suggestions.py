import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from toolstudio.analysis.text.name_suggestions import suggest_field_name, suggest_tool_name


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("연차 조회", "get_leave"),
        (unicodedata.normalize("NFD", "연차조회"), "get_leave"),
        ("회의실 예약하기", "reserve_meeting_room"),
        ("예약 취소", "cancel_reservation"),
        ("주문 목록 조회", "list_order"),
        ("김치 검색", "search_gimchi"),
        ("Track a parcel", "track_a_parcel"),
    ],
)
def test_a_tools_name_starts_with_its_verb(title, name):
    assert suggest_tool_name(title) == name


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("사번", "employee_id"),
        ("남은 일수", "remaining_days"),
        ("시작일", "start_date"),
        ("고객의 전화번호", "customer_phone_number"),
        ("상품 ID", "product_id"),
        ("수박", "subag"),
        ("2차 승인자", "field_2_cha_approver"),
    ],
)
def test_a_fields_name_is_english_where_the_glossary_allows(title, name):
    assert suggest_field_name(title) == name


@given(st.text(), st.sampled_from([suggest_tool_name, suggest_field_name]))
def test_any_title_gets_a_legal_name_that_is_not_taken(title, suggest):
    first = suggest(title)
    second = suggest(title, {first})
    assert first != second
    assert all(re.fullmatch("[a-z][a-z0-9_]{0,63}", name) for name in (first, second))
