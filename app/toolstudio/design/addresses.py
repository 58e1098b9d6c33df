"""The web addresses in a listing: whether they are well formed, and whether they are public."""

import re
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import quote, urlsplit

_HOST = re.compile(r"[a-z0-9_-]+(?:\.[a-z0-9_-]+)*\.?|[0-9a-f:.]+")
_NEVER_IN_AN_ADDRESS = re.compile(r'[\s\x00-\x1f\x7f"<>\\^`{|}]')
_RESERVED = "%/?#[]@:!$&'()*+,;="
# Names that end in these are kept for private networks and for tests.
_PRIVATE_ENDINGS = {
    *("localhost", "local", "localdomain", "internal", "lan", "home", "corp", "arpa"),
    *("test", "invalid", "example"),
}


def to_ascii(text: str) -> str | None:
    """Returns an https address as manifests need it, with Hangul and the like encoded.

    Returns None if the text is not such an address, or holds a user name or a password.
    """
    if not text.startswith("https://") or _NEVER_IN_AN_ADDRESS.search(text):
        return None
    with suppress(ValueError):
        parts = urlsplit(text)
        host = (parts.hostname or "").encode("idna").decode()
        port = "" if parts.port is None else f":{parts.port}"
        if _HOST.fullmatch(host) and "@" not in parts.netloc:
            rest = text.removeprefix(f"https://{parts.netloc}")
            start = parts.netloc if parts.netloc.isascii() else host + port
            return f"https://{start}{quote(rest, safe=_RESERVED)}"
    return None


def is_public(address: str) -> bool:
    """Whether the host of a well-formed address could be on the internet. Nothing is looked up."""
    host = (urlsplit(address).hostname or "").rstrip(".")
    with suppress(ValueError):
        return ip_address(host).is_global
    name, _, ending = host.rpartition(".")
    # A number at the end makes it a short form of an IP address, such as `127.1`.
    return bool(name) and ending[0].isalpha() and ending not in _PRIVATE_ENDINGS
