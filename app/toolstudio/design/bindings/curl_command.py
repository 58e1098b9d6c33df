"""Reads a pasted `curl` command as the request that it would send. Nothing is run."""

import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass, field
from urllib.parse import quote_plus

from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message

_SHORT = {"-X": "--request", "-H": "--header", "-d": "--data", "-F": "--form", "-u": "--user"}
_SHORT |= {"-b": "--cookie", "-G": "--get", "-I": "--head"}
_DATA = ("--data", "--data-raw", "--data-binary", "--data-ascii", "--json")
_READ = {"--request", "--header", "--form", "--user", "--cookie", "--url", "--data-urlencode"}
# These say nothing about the API, but their value must not be taken for its address.
_SKIPPED = {"-o", "--output", "-A", "--user-agent", "-e", "--referer", "-x", "--proxy", "-m"}
_SKIPPED |= {"--max-time", "--connect-timeout", "-w", "--write-out", "--cacert", "--retry"}
_TAKES_A_VALUE = {*_DATA, *_READ, *_SKIPPED}


@dataclass
class CurlRequest:
    url: str = ""
    method: str = ""
    headers: dict[str, str] = field(default_factory=dict)
    # The pieces of the body, as they would be sent.
    data: list[str] = field(default_factory=list)
    # The parts of a multipart body, each as `name=value`.
    parts: list[str] = field(default_factory=list)


def read_curl(command: str) -> CurlRequest:
    request, options = CurlRequest(), list(_options(_words(command)))
    for option, value in options:
        _take(request, option, value)
    if not re.match(
        r"(?i)https?://([^/?#@\[\]]*@)?([\w.-]+|\[::1\])(:[0-9]+)?([/?#]|$)", request.url
    ):
        raise BadInput(Message("The command has no address that starts with `http`."))
    if any(option == "--get" for option, _ in options):
        request.url += ("&" if "?" in request.url else "?") + "&".join(request.data)
        request.data = []
    request.method = request.method or ("POST" if request.data or request.parts else "GET")
    return request


def _words(command: str) -> list[str]:
    """Lines may be continued as in a POSIX shell, in cmd or in PowerShell."""
    joined = re.sub(r"[\\^`][ \t]*\r?\n", " ", command.strip().removeprefix("$ "))
    try:
        # A browser's "Copy as cURL" writes some texts as `$'…'`.
        words = shlex.split(re.sub(r"(?<=\s)\$(?=')", "", joined))
    except ValueError as error:
        raise BadInput(Message("The command has a quote that is not closed.")) from error
    if not words or words[0].lower() not in ("curl", "curl.exe"):
        raise BadInput(Message("Paste a command that starts with `curl`."))
    return words[1 : words.index("|") if "|" in words else None]


def _options(words: list[str]) -> Iterator[tuple[str, str]]:
    rest = iter(words)
    for word in rest:
        # One word may hold several flags and then an option with its value, as in `-sXPOST`.
        joined = re.fullmatch(r"-[sSLkivfg]*([XHdFubGI])(.*)", word, re.S)
        option, value = (_SHORT[f"-{joined[1]}"], joined[2]) if joined else (word, "")
        if option in _TAKES_A_VALUE:
            yield option, value or next(rest, "")
        else:
            yield (option, "") if option.startswith("-") else ("--url", word)


def _take(request: CurlRequest, option: str, value: str) -> None:
    if option in _DATA and value.startswith("@") and option != "--data-raw":
        raise BadInput(Message("The body is in a file. Paste its text after `-d` instead."))
    match option:
        case "--url":
            request.url = request.url or value
        case "--request" | "--head":
            request.method = value.upper() or "HEAD"
        case "--header":
            name, _, text = value.partition(":")
            request.headers[name.strip().lower()] = text.strip()
        case "--user":
            request.headers["authorization"] = "Basic"
        case "--cookie":
            request.headers["cookie"] = value
        case "--form":
            request.parts.append(value)
        case "--data-urlencode":
            name, _, text = value.partition("=")
            request.data.append(f"{quote_plus(name)}={quote_plus(text)}")
        case _ if option in _DATA:
            request.data.append(value)
