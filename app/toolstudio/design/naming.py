"""Makes ids, unused names and ASCII names."""

import re
import secrets
from collections.abc import Container
from itertools import chain, count

from anyascii import anyascii

ID_PATTERN = re.compile(r"[0-9a-z]{1,32}")


def new_id() -> str:
    return secrets.token_hex(6)


def unused_name(name: str, taken: Container[str]) -> str:
    candidates = chain([name], (f"{name}_{number}" for number in count(2)))
    return next(candidate for candidate in candidates if candidate not in taken)


def ascii_words(text: str) -> list[str]:
    return re.findall(r"[A-Z]+(?![a-z])[0-9]*|[A-Z]?[a-z]+[0-9]*|[0-9]+", anyascii(text))


def slug(text: str, fallback: str) -> str:
    return "-".join(ascii_words(text)).lower()[:40].strip("-") or fallback


def by_snake_case(*keys: str) -> dict[str, str]:
    """Returns each camel-case key, by the name that a Python SDK gives it."""
    return {re.sub("[A-Z]", lambda capital: f"_{capital[0].lower()}", key): key for key in keys}
