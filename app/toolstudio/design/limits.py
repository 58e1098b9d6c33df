"""The stated limits. Input past one is refused before anything is stored."""

from toolstudio.design.tool import SCHEMA_KEYS
from toolstudio.errors import TooLarge
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import Json, as_object
from toolstudio.schema.walk import walk

MAX_BYTES = 20 * 1024 * 1024
MAX_TOOLS = 2_000
MAX_PROMPTS = 2_000
# Of each kind: resources, resource templates and MCP prompts.
MAX_PRIMITIVES = 2_000
MAX_SCHEMA_DEPTH = 32
MAX_TEXT = 100_000
# Keys are limited separately, because a key is repeated in every pointer below it.
MAX_KEY = 1_000
# Each schema level takes two levels of JSON. The rest is room for an example in the deepest one.
MAX_JSON_DEPTH = 100

TOO_DEEP = Message("Schemas may be nested at most 32 levels deep, and other JSON at most 100.")
TEXT_TOO_LONG = Message("One text may be at most 100,000 characters long.")
TOO_MANY_BYTES = Message("A file or request may be at most 20 MB.")


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise TooLarge(TOO_MANY_BYTES)


def check_expansion(size: int) -> None:
    """Refuses a conversion that has grown too large by writing out shared types at each use."""
    if size > MAX_BYTES:
        raise TooLarge(Message("Written out at each use, the shared types take more than 20 MB."))


def check_tool_count(count: int) -> None:
    if count > MAX_TOOLS:
        raise TooLarge(
            Message("A toolset may hold at most 2,000 tools, not {count:,}.", count=count)
        )


def check_prompt_count(count: int) -> None:
    if count > MAX_PROMPTS:
        raise TooLarge(Message("A toolset may hold at most 2,000 questions."))


def check_primitive_count(count: int) -> None:
    if count > MAX_PRIMITIVES:
        raise TooLarge(Message("Nothing can be added to a list that has 2,000 entries."))


def check_json(value: Json) -> int:
    """Refuses text that is too long or nesting that is too deep, and returns the depth."""
    level = [value]
    for depth in range(MAX_JSON_DEPTH):
        keys: list[str] = []
        below: list[Json] = []
        for item in level:
            if isinstance(item, str):
                if len(item) > MAX_TEXT:
                    raise TooLarge(TEXT_TOO_LONG)
            elif isinstance(item, dict):
                keys += item
                below += item.values()
            elif isinstance(item, list):
                below += item
        if keys and max(map(len, keys)) > MAX_KEY:
            raise TooLarge(Message("A key or a field's name may be at most 1,000 characters long."))
        if not below:
            return depth + 1
        level = below
    raise TooLarge(TOO_DEEP)


def check_definition(definition: Json) -> None:
    if check_json(definition) <= MAX_SCHEMA_DEPTH:
        return
    for key in SCHEMA_KEYS:
        if any(node.depth > MAX_SCHEMA_DEPTH for node in walk(as_object(definition).get(key))):
            raise TooLarge(Message("Schemas may be nested at most 32 levels deep."))
