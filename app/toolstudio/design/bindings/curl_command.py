"""Reads a pasted `curl` command as the request that it would send. Nothing is run."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from urllib.parse import quote_plus

from toolstudio.design.bindings.shell_words import shell_words
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message

_LONG_NAMES = {"X": "--request", "H": "--header", "d": "--data", "F": "--form", "u": "--user"}
_LONG_NAMES |= {"b": "--cookie", "G": "--get", "I": "--head", "T": "--upload-file"}
_LONG_NAMES |= {"e": "--referer", "x": "--proxy"}
_DATA = ("--data", "--data-raw", "--data-binary", "--data-ascii", "--json")
_TAKES_A_VALUE = {
    *_DATA,
    *("--request", "--header", "--form", "--form-string", "--user", "--oauth2-bearer", "--cookie"),
    *("--url", "--url-query", "--data-urlencode", "--upload-file"),
    # These say nothing about the API, but their value must not be taken for its address.
    *("--referer", "--proxy"),
}
_ADDRESS = re.compile(r"(?i)https?://([^/?#@\[\]]*@)?([\w.-]+|\[::1\])(:[0-9]+)?([/?#]|$)")
_HEADER = re.compile(r"\s*([\w.-]+)\s*:(.*)", re.ASCII | re.DOTALL)
_PART = re.compile(r'(?im)^content-disposition: form-data; name="([^"\n]*)"(; filename)?')


@dataclass
class CurlRequest:
    url: str = ""
    method: str = ""
    headers: dict[str, str] = field(default_factory=dict)
    # The pieces of the body, as they would be sent.
    data: list[str] = field(default_factory=list)
    # The parts of a multipart body, each as `name=value`.
    parts: list[str] = field(default_factory=list)
    # The pieces that options add to the address's query.
    query: list[str] = field(default_factory=list)


def read_curl(command: str) -> CurlRequest:
    request, options = CurlRequest(), list(_options(_words_after_curl(command)))
    for option, value in options:
        _take(request, option, value)
    if not request.url:
        raise BadInput(Message("The command has no address that starts with `http`."))
    if any(option == "--get" for option, _ in options):
        request.query, request.data = request.query + request.data, []
    # A browser copies a multipart body as it was sent, and not as one option for each part.
    if request.data and request.headers.get("content-type", "").startswith("multipart/"):
        found = _PART.findall("".join(request.data))
        request.parts += [f"{name}=@" if is_file else f"{name}=" for name, is_file in found]
    request.method = request.method or ("POST" if request.data or request.parts else "GET")
    return request


def _words_after_curl(command: str) -> list[str]:
    words = shell_words(command.strip().removeprefix("$ "))
    is_curl = [word.lower() in ("curl", "curl.exe") for word in words]
    if not (words and is_curl[0]):
        raise BadInput(Message("Paste a command that starts with `curl`."))
    if any(is_curl[1:]):
        raise BadInput(Message("Paste one command at a time."))
    return words[1:]


def _options(words: list[str]) -> Iterator[tuple[str, str]]:
    """The value of an option that is not known here comes out as a `--url` that is no address."""
    rest = iter(words)
    for word in rest:
        # One word may hold several flags and then an option with its value, as in `-sXPOST`.
        short = re.fullmatch(rf"-[sSLkivfgN]*([{''.join(_LONG_NAMES)}])(.*)", word, re.DOTALL)
        option, value = (_LONG_NAMES[short[1]], short[2]) if short else (word, "")
        if option in _TAKES_A_VALUE:
            yield option, value or next(rest, "")
        else:
            yield (option, "") if option.startswith("-") else ("--url", word)


def _take(request: CurlRequest, option: str, value: str) -> None:
    reads_a_file = option in _DATA and value.startswith("@") and option != "--data-raw"
    if reads_a_file or option == "--upload-file":
        raise BadInput(Message("The body is in a file. Paste its text after `-d` instead."))
    match option:
        case "--url" if _ADDRESS.match(value):
            request.url = request.url or value
        case "--url-query":
            request.query.append(_encoded_pair(value))
        case "--request" | "--head":
            request.method = value.upper() or "HEAD"
        case "--header" if header := _HEADER.fullmatch(value):
            request.headers[header[1].lower()] = header[2].strip()
        case "--user":
            request.headers["authorization"] = "Basic"
        case "--oauth2-bearer":
            request.headers["authorization"] = "Bearer"
        case "--cookie":
            request.headers["cookie"] = value
        case "--form":
            request.parts.append(value)
        case "--form-string":
            request.parts.append(value.replace("=@", "=", 1))
        case "--data-urlencode":
            request.data.append(_encoded_pair(value))
        case _ if option in _DATA:
            request.data.append(value)


def _encoded_pair(pair: str) -> str:
    return "=".join(map(quote_plus, pair.split("=", 1)))
