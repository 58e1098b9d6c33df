"""Generated JSON, schemas and tools."""

from hypothesis import strategies as st

NAMES = st.sampled_from(
    [
        "id",
        "query",
        "limit",
        "properties",
        "type",
        "a/b",
        "~0",
        "0",
        "지역",
        "from",
        "dry-run",
        "a b",
        "",
    ]
)
PROSE = st.sampled_from(
    [
        "Optional. Shown to the courier.",
        "One of open, closed or merged.",
        "주문을 조회합니다. 배송을 물을 때 사용하세요. get_order를 먼저 호출하세요.",
        "Deletes one\u200b order. Fails if it is unknown. Example: 12",
        "\n  two\n\nlines ",
        "",
    ]
)
TEXTS = PROSE | st.text(max_size=12)
SCALARS = (
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False, allow_infinity=False)
    | TEXTS
)
KEYWORDS = st.sampled_from(
    (  # noqa: SIM905
        "type properties required items prefixItems enum const default examples anyOf oneOf allOf "
        "not $ref $defs $schema $id $anchor pattern format minimum maximum exclusiveMinimum "
        "minLength maxItems minItems additionalProperties patternProperties description name title "
        "x-mcp-header readOnlyHint destructiveHint multipleOf"
    ).split()
)
_TELLING = st.sampled_from(["object", "array", "string", "integer", "null", "#", "#/properties/id"])
JSON = st.recursive(
    SCALARS | _TELLING,
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(KEYWORDS | NAMES, inner, max_size=4)
    ),
    max_leaves=14,
)


def _schema(required, /, **optional):
    common = {"description": PROSE, "default": SCALARS, "x-vendor": st.just({"kept": [1, None]})}
    return st.fixed_dictionaries(required, optional=common | optional)


def _object(inner):
    properties = st.dictionaries(NAMES, inner, max_size=3)
    return _schema(
        {"type": st.just("object"), "properties": properties},
        required=st.lists(NAMES, max_size=2, unique=True),
        additionalProperties=st.booleans(),
    )


_LEAVES = st.one_of(
    _schema(
        {"type": st.sampled_from(["string", ["string", "null"]])},
        enum=st.lists(TEXTS, min_size=1, max_size=3, unique=True),
        format=st.sampled_from(["uri", "date"]),
        examples=st.lists(SCALARS, min_size=1, max_size=2),
    ),
    _schema({"type": st.just("integer")}, minimum=st.integers(0, 5), enum=st.just([1, 2])),
    _schema({"$ref": st.sampled_from(["#/$defs/Place", "#"])}),
    st.just(True),
    st.just({}),
)
SCHEMAS = st.recursive(
    _LEAVES,
    lambda inner: st.one_of(
        _object(inner),
        _schema({"type": st.just("array")}, items=inner),
        _schema({"anyOf": st.lists(inner | st.just({"type": "null"}), min_size=1, max_size=3)}),
    ),
    max_leaves=6,
)
ROOTS = _object(SCHEMAS).map(lambda root: root | {"$defs": {"Place": {"type": "string"}}})
_HINTS = dict.fromkeys(["readOnlyHint", "destructiveHint", "openWorldHint"], st.booleans())
# Valid MCP, though seldom well designed.
TOOLS = st.fixed_dictionaries(
    {
        "name": st.sampled_from(["get_order", "deleteOrder", "orders.list", "search_2026", "주문"]),
        "inputSchema": ROOTS,
    },
    optional={
        "description": PROSE,
        "outputSchema": ROOTS,
        "annotations": st.fixed_dictionaries({}, optional=_HINTS),
        "x-team": st.just("payments"),
    },
)
_PARTS = ["name", "description", "inputSchema", "outputSchema", "annotations", "_meta", "title"]
_ODD_ROOTS = st.fixed_dictionaries(
    {
        "type": st.just("object"),
        "properties": st.dictionaries(
            NAMES, st.dictionaries(KEYWORDS, JSON, max_size=3), max_size=3
        ),
    }
)
ANYTHING = st.one_of(
    JSON,
    st.fixed_dictionaries({}, optional=dict.fromkeys(_PARTS, JSON)),
    st.fixed_dictionaries(
        {"name": st.just("search_orders"), "inputSchema": _ODD_ROOTS, "outputSchema": _ODD_ROOTS}
    ),
)
