"""The n8n workflow holds no code of ours, and its export says what it changed."""

import json

import pytest

from tests.designs import TEXT, design, fields, tool
from tests.formats.test_exporting import HOSTILE, INTEGER, export
from toolstudio.formats.detect import read_text


def test_n8n_gets_choices_and_bounds_as_text_and_no_expression_of_ours():
    schema = fields(
        ["size"],
        size={"type": "string", "enum": ["S", "L"], "description": HOSTILE},
        n=INTEGER | {"maximum": 9, "default": 3},
        note=TEXT,
    )
    text, _ = export("n8n", design(tool(description=HOSTILE, inputSchema=schema)))
    parameters = json.loads(text)["nodes"][1]["parameters"]
    assert not parameters["description"].startswith("=")
    assert [e.count("}}") for e in parameters["workflowInputs"]["value"].values()] == [1, 1, 1]
    back = read_text(text).design.tools[0].definition["inputSchema"]
    assert (list(back["properties"]), back["required"]) == (["size", "n", "note"], ["size"])
    assert back["properties"]["size"]["description"].endswith('# c (enum: ["S", "L"])')
    assert back["properties"]["n"] == {
        "type": "number",
        "description": "(type: integer; maximum: 9)",
        "default": 3,
    }


def test_what_n8n_cannot_hold_is_named():
    schema = fields(to=TEXT | {"description": "As {{name}}."}) | {"additionalProperties": TEXT}
    source = design(tool("greet", "Fills {{name}}.", inputSchema=schema), instructions="Be brief.")
    _, notices = export("n8n", source)
    assert "as code. (greet, greet.to)" in notices
    assert all(f"`{key}`" in notices for key in ("instructions", "additionalProperties"))


@pytest.mark.parametrize(
    ("choices", "expected"), [(["a", None], "string"), ([1, 2.5], "number"), (["a", 1], "json")]
)
def test_choices_with_no_type_take_that_of_their_values(choices, expected):
    text, _ = export("n8n", design(tool(inputSchema=fields(["a"], a={"enum": choices}))))
    assert f"'{expected}')" in text


def test_each_server_gets_a_webhook_id_that_stays_the_same():
    texts = [export("n8n", design(tool(), serverName=name))[0] for name in ("a", "a", "b")]
    first, again, other = (json.loads(text)["nodes"][0]["webhookId"] for text in texts)
    assert first == again != other
