"""The only way from an SDK to the network.

The SDKs add headers from many environment variables: an organisation, a project, custom headers
and other keys. Those are meant for the vendor, and the endpoint may be anyone's. So a request's
headers are not filtered but made anew. The key is added here too, and the SDK never sees it.
"""

import time

import httpx2

from toolstudio.providers.endpoint import ModelEndpoint

_MOST_BYTES = 4 * 1024 * 1024
_HEADERS = {
    "Accept": "application/json",
    "Accept-Encoding": "identity",
    "Content-Type": "application/json",
    "User-Agent": "toolstudio",
}
_REPLY_HEADERS = (b"content-type", b"retry-after", b"retry-after-ms")
# A proxy that the environment names would get the key in the clear, and cannot reach these anyway.
WITHOUT_PROXY = dict.fromkeys(("all://localhost", "all://127.0.0.1", "all://[::1]"))


class EndpointTransport(httpx2.BaseTransport):
    def __init__(self, endpoint: ModelEndpoint, headers: dict[str, str], timeout: float) -> None:
        self._timeout = timeout
        self._network = httpx2.Client(
            headers=_HEADERS | headers | endpoint.authorization,
            timeout=timeout,
            follow_redirects=False,
            mounts=WITHOUT_PROXY,
        )

    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        # The library's timeout starts again with each byte, and some gateways send blanks to wait.
        deadline, body = time.monotonic() + self._timeout, bytearray()
        with self._network.stream("POST", request.url, content=request.read()) as reply:
            for chunk in reply.iter_bytes():
                body += chunk
                if time.monotonic() > deadline:
                    raise httpx2.ReadTimeout("The reply took too long.")
                if len(body) > _MOST_BYTES:
                    # What has come so far is not JSON, so it is reported as a malformed reply.
                    break
        headers = [pair for pair in reply.headers.raw if pair[0].lower() in _REPLY_HEADERS]
        return httpx2.Response(reply.status_code, headers=headers, content=bytes(body))

    def close(self) -> None:
        self._network.close()
