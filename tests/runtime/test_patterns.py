import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from toolstudio.runtime.patterns import longest_match, text_matching


@pytest.mark.parametrize(
    ("pattern", "longest"),
    [
        (r"^\d{5}$", 5),
        (r"^[A-Z]{2}-\d{1,4}(?:\.[a-z])?$", 9),
        (r"^(?:yes|no|maybe)$", 5),
        (r"^(?=.*\d)[a-z0-9\]]{8,12}?$", 12),
        (r"^(?<year>\d{4})\u002d\p{L}$", 6),
        (r"^\d+$", None),
        (r"\d{5}", None),
        (r"^(a{9})\1$", None),
        (r"^((a{999}){999}){999}$", None),
        ("^" + "(" * 5_000 + "$", None),
    ],
    ids=lambda value: str(value)[:30],
)
def test_the_longest_match_is_known_only_for_a_bounded_anchored_pattern(pattern, longest):
    assert longest_match(pattern) == longest


ATOMS = st.sampled_from(
    ["a", "가", r"\d", r"\w", r"\.", r"\x41", ".", "[a-f]", "[^0-9]", r"[\d_-]"]
)
REPEATS = st.sampled_from(["", "?", "*", "+", "{2}", "{1,3}", "{2,}?"])
PATTERNS = st.recursive(
    st.builds(str.__add__, ATOMS, REPEATS),
    lambda inner: (
        st.builds(str.__add__, inner, inner)
        | st.builds("(?:{}|{}){}".format, inner, inner, REPEATS)
    ),
    max_leaves=5,
)


@given(PATTERNS, st.integers(0, 3), st.integers(1, 9))
def test_the_text_for_a_pattern_matches_it(pattern, repeats, number):
    text = text_matching(pattern, repeats, number)
    assert re.fullmatch(pattern, text, re.ASCII)
    assert len(text) <= (longest_match(f"^{pattern}$") or len(text))
