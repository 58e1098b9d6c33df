"""Damaged files and odd calls give an answer or a clear error, and never a crash or a hang.

Set `FUZZ_ROUNDS` to run for longer. Each round has its own seed, which a failure names.
"""

import json
import os
from contextlib import suppress
from random import Random

import pytest

import toolstudio
from tests.designs import TEXT, fields, tool
from toolstudio.errors import StudioError
from toolstudio.formats.detect import read_text
from toolstudio.formats.documents.prompt_table import PromptReader
from toolstudio.formats.registry import FORMATS
from toolstudio.runtime.contract import Contract
from toolstudio.runtime.mock_responses import mock_response
from toolstudio.services.toolsets.examples import example

pytestmark = pytest.mark.usefixtures("hang_guard")

ROUNDS = range(int(os.environ.get("FUZZ_ROUNDS", "4")))
_BODY = {"content": {"application/json": {"schema": {"$ref": "#/components/schemas/Order"}}}}
_ORDER = fields(["id"], id=TEXT | {"readOnly": True}, next={"$ref": "#/components/schemas/Order"})
_PARAMETER = {"name": "id", "in": "path", "schema": TEXT}
_OPERATION = {"parameters": [_PARAMETER], "requestBody": _BODY, "responses": {"200": _BODY}}
OPENAPI = {
    "openapi": "3.0.3",
    "paths": {"/orders/{id}": {"put": _OPERATION}},
    "components": {"schemas": {"Order": _ORDER}},
}
# Each is repeated thousands of times, which makes a pattern that backtracks show itself.
FRAGMENTS = [
    *("{", "[", "(", '"', "'", "\\", "/*", "//", "`", "```\n", " ", "\n", "\t", ",", ": ", "- "),
    *("&a ", "*a", "? ", "1", "a", "A", "가", "_", "->", "$fromAI(", "{a", "\\p{", "\x00", "~"),
]
KEYWORDS = [
    *("type", "enum", "const", "default", "examples", "required", "properties", "items", "$ref"),
    *("allOf", "anyOf", "oneOf", "not", "if", "pattern", "patternProperties", "format", "$id"),
    *("unevaluatedProperties", "unevaluatedItems", "additionalProperties", "prefixItems"),
    *("minItems", "minLength", "minProperties", "maximum", "multipleOf", "description"),
]
VALUES = [
    *(None, True, False, 0, -1, 0.1, 10**30, 1e308, "", "#", "array", "^(a+)+$", "(?=a*)*\\1"),
    *([], {}, [{}], ["a"], {"$ref": "#"}, [{"$ref": "#"}] * 2, {"a": {"$ref": "#"}}),
]


@pytest.fixture(scope="module")
def documents():
    design = example("parts", "ko")
    names = ("design", "n8n", "openai-chat-strict", "anthropic", "gemini", "bedrock")
    texts = (FORMATS[name].write(design, str).files[0].text for name in names)
    return [*texts, json.dumps(OPENAPI)]


def long_text(random):
    return "".join(random.choices(FRAGMENTS, k=random.randint(1, 2))) * 5_000


def damage_text(random, text):
    start = random.choice([0, random.randrange(len(text))])
    return text[:start] + long_text(random) + text[start + random.choice([0, 1, 50]) :]


def containers(value):
    if isinstance(value, dict | list):
        yield value
        for member in value.values() if isinstance(value, dict) else value:
            yield from containers(member)


def damage_value(random, text):
    document = json.loads(text)
    for holder in random.choices(list(containers(document)), k=random.randint(1, 3)):
        value = json.loads(json.dumps(random.choice([*VALUES, *[long_text(random)] * 3])))
        if isinstance(holder, list):
            holder.append(value)
        else:
            holder[random.choice([*holder, *random.choices(KEYWORDS, k=3)])] = value
    return json.dumps(document)


@pytest.mark.parametrize("seed", ROUNDS)
def test_damaged_text_is_read_or_refused(documents, seed):
    random = Random(seed)
    for text in [*documents, "tools:\n  - name: a\n    inputSchema: {type: object}\n"]:
        with suppress(StudioError):
            assert read_text(damage_text(random, text)).source.label
    for text in ("prompt,expected tool\nWhere is it?,get_order\n", "Where is it? -> get_order"):
        with suppress(StudioError):
            assert PromptReader(["get_order"]).pasted(damage_text(random, text), "")


@pytest.mark.parametrize("seed", ROUNDS)
def test_a_damaged_design_is_checked_compared_and_exported_or_refused(documents, seed):
    random = Random(seed)
    for text in documents:
        with suppress(StudioError):
            design = read_text(damage_value(random, text)).design
            assert 0 <= toolstudio.check(design).score <= 12
            toolstudio.diff(read_text(text).design, design)
            for name in random.sample(list(FORMATS), 4):
                with suppress(StudioError):
                    assert toolstudio.export(design, name).files


@pytest.mark.parametrize("seed", ROUNDS)
def test_any_call_to_any_schema_gets_a_reply(seed):
    random = Random(seed)
    plain = json.dumps(fields(["a"], a=TEXT, b={"type": "array", "items": fields(a=TEXT)}))
    for _ in range(25):
        schema = json.loads(damage_value(random, plain))
        [made] = toolstudio.load([tool(inputSchema=schema, outputSchema=schema)]).tools
        contract = Contract(made.definition, made.notes, None, coerces=random.random() < 0.5)
        arguments = {"a": random.choice(["x", long_text(random)]), "b": [{"a": "1"}, {}]}
        for sent in (arguments, json.loads(damage_value(random, json.dumps(arguments)))):
            assert mock_response(contract, sent).reply.text
