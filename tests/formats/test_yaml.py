"""YAML is read as version 1.2, within limits, and what is refused gets its cause."""

import json

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from toolstudio.errors import BadInput, TooLarge
from toolstudio.formats.yaml import read_yaml

TEXTS = st.text(st.characters(codec="utf-8") | st.sampled_from("\\u😀\u2028\x85"), max_size=20)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(-1e300, 1e300) | TEXTS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXTS, inner, max_size=3),
)


@given(VALUES)
def test_json_is_yaml_and_so_is_what_a_writer_makes_of_it(value):
    assert read_yaml(json.dumps(value)) == value
    assert read_yaml(yaml.safe_dump(value, default_style='"')) == value


@pytest.mark.parametrize(
    ("text", "value"),
    [
        (
            "[017, 0o17, 0x1F, 1_000, 1e3, .5, -.5, 1.2.3, 1e]",
            [17, 15, 31, 1000, 1e3, 0.5, -0.5, "1.2.3", "1e"],
        ),
        (
            "[~, Null, TRUE, tRue, '1', !!str 1, !!float 1]",
            [None, None, True, "tRue", "1", "1", 1.0],
        ),
        (
            "{url: https://a.example/b?c=d, true: , 1.5: x}",
            {"url": "https://a.example/b?c=d", "true": None, "1.5": "x"},
        ),
        (
            "- &a {x: 1, y: 1}\n- {y: 2, <<: [*a, {x: 3, z: 3}]}",
            [{"x": 1, "y": 1}, {"x": 1, "z": 3, "y": 2}],
        ),
        ("'<<': {a: 1}", {"<<": {"a": 1}}),
        (r"""["\ud83d\ude00", '\ud83d\ude00', "\\ud83d\\ude00"]""", ["😀", *[r"\ud83d\ude00"] * 2]),
        ("a: x\u2028y\nb: |\n  x\x85y\n", {"a": "x\u2028y", "b": "x\x85y\n"}),
        ("# nothing", None),
    ],
)
def test_values(text, value):
    assert repr(read_yaml(text)) == repr(value)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a: |\n  \tx\n", "line 2.*a tab.*Remove it"),
        ("a: &b.c 1", "anchor's name"),
        ("a: [::1]", "colon in quotes"),
        ("a: [b:]", "colon in quotes"),
        ("a: *b", "no anchor `b`"),
        ("가: 1\n나: \x01", "line 2, column 4"),
        ("200: a\n'200': b", "`200` appears twice"),
        ("[a]: b", "JSON cannot"),
        ("a: !!int b", "JSON cannot"),
        ("<<: 1", "takes an object"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(BadInput, match=cause):
        read_yaml(text)


@pytest.mark.usefixtures("hang_guard")
@pytest.mark.parametrize(
    "text",
    [
        "[" * 1_000_000,
        "- " * 1_000_000,
        "- &a0 {a: 1}\n" + "".join(f"- &a{n + 1} {{<<: [*a{n}, *a{n}]}}\n" for n in range(99)),
    ],
    ids=["brackets", "dashes", "merges"],
)
def test_endless_depth_or_merging_is_refused(text):
    with pytest.raises(TooLarge):
        read_yaml(text)
