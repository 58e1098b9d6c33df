import hashlib

from tests.designs import TEXT, fields, tool
from toolstudio.clients import tokenizer
from toolstudio.clients.registry import TOKEN_COUNTERS, tool_tokens
from toolstudio.schema.walk import walk

WEATHER = tool(
    "get_weather",
    "Gets the forecast.",
    inputSchema=fields(
        ["city"], city=TEXT | {"description": "도시 이름"}, unit={"enum": ["c", "f"]}
    ),
)


def test_the_vocabulary_is_the_one_that_openai_publishes():
    digest = hashlib.sha256(tokenizer.VOCABULARY.read_bytes()).hexdigest()
    assert digest == "446a9538cb6c348e3516120d7c08b09f57c36495e2acfffe59a5bf8b0cfb1a2d"
    assert tokenizer.encoding().encode_ordinary("hello world") == [24912, 2375]


def test_openai_is_shown_a_declaration():
    assert TOKEN_COUNTERS["openai"].render(WEATHER) == (
        "// Gets the forecast.\n"
        "type get_weather = (_: {\n"
        "// 도시 이름\n"
        "city: string,\n"
        'unit?: "c" | "f",\n'
        "}) => any;\n\n"
    )


def test_hangul_is_never_escaped():
    assert all("도시 이름" in vendor.render(WEATHER) for vendor in TOKEN_COUNTERS.values())


def test_claude_pays_more_for_hangul_than_the_tokenizer_counts():
    korean, english = "아파트 실거래가를 조회합니다 " * 20, "Looks up apartment prices " * 20
    ratios = [
        TOKEN_COUNTERS["claude"].count(text) / tokenizer.count(text) for text in (korean, english)
    ]
    assert [round(ratio, 1) for ratio in ratios] == [1.8, 1.1]


def test_what_a_model_is_not_shown_costs_nothing():
    extras = {
        "title": "Weather",
        "outputSchema": fields(a=TEXT),
        "annotations": {"readOnlyHint": True},
    }
    assert tool_tokens(WEATHER | extras) == tool_tokens(WEATHER)


def test_a_field_costs_about_what_removing_it_saves():
    root = WEATHER["inputSchema"]
    without = WEATHER | {"inputSchema": root | {"properties": {"city": root["properties"]["city"]}}}
    for vendor in TOKEN_COUNTERS.values():
        saved = vendor.tool_tokens(WEATHER) - vendor.tool_tokens(without)
        assert abs(vendor.field_tokens(root, walk(root)[2]) - saved) <= 2


def test_references_that_multiply_give_a_short_declaration():
    step = lambda n: {"$ref": f"#/$defs/{n}"}  # noqa: E731
    shared = {str(n): fields(a=step(n + 1), b=step(n + 1), c=step(0)) for n in range(30)}
    rendered = TOKEN_COUNTERS["openai"].render(
        tool(inputSchema=fields(a=step(0)) | {"$defs": shared})
    )
    assert len(rendered) < 20_000


def test_a_million_spaces_are_counted():
    assert tokenizer.count(" " * 1_000_000) > 1_000
