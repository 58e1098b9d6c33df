"""Sends one request to an API, within limits on where it may lead and on how much it returns."""

import logging
import ssl
from dataclasses import dataclass
from functools import cache

import httpx2

MOST_BYTES, _MOST_REDIRECTS = 10_000_000, 3

# The library logs each address that it asks for, and an address may hold an API key.
logging.getLogger("httpx2").setLevel(logging.WARNING)


class AnswerTooLarge(Exception):
    pass


@dataclass(frozen=True)
class HttpAnswer:
    status: int
    headers: httpx2.Headers
    content: bytes
    encoding: str

    @property
    def text(self) -> str:
        return self.content.decode(self.encoding, errors="replace").removeprefix("\ufeff")


@cache
def _tls() -> ssl.SSLContext:
    return httpx2.create_ssl_context()


async def send(request: httpx2.Request) -> HttpAnswer:
    """Nothing is retried. Each call has its own client, so no cookie passes between callers."""
    async with httpx2.AsyncClient(verify=_tls(), timeout=None) as client:
        response = await client.send(request, stream=True)
        for _ in range(_MOST_REDIRECTS):
            if (following := _safe_redirect(response)) is None:
                break
            await response.aclose()
            response = await client.send(following, stream=True)
        content = bytearray()
        async for chunk in response.aiter_bytes():
            content += chunk
            if len(content) > MOST_BYTES:
                raise AnswerTooLarge
        encoding = response.encoding or "utf-8"
        return HttpAnswer(response.status_code, response.headers, bytes(content), encoding)


def _safe_redirect(response: httpx2.Response) -> httpx2.Request | None:
    """Credentials must not reach another host, and a write must not turn into a read unnoticed."""
    sent, following = response.request, response.next_request
    if following is None or _origin(following.url) != _origin(sent.url):
        return None
    if following.method != sent.method and response.status_code != httpx2.codes.SEE_OTHER:
        return None
    if "cookie" in sent.headers:
        following.headers["cookie"] = sent.headers["cookie"]
    return following


def _origin(url: httpx2.URL) -> tuple[str, str, int | None]:
    return url.scheme, url.host, url.port
