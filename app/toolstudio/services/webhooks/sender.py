"""One signed request to a receiver, as https://www.standardwebhooks.com specifies it."""

import asyncio
import hmac
import logging
import secrets
import time
from base64 import b64decode, b64encode
from dataclasses import dataclass
from datetime import timedelta
from functools import cache

import httpx2

from toolstudio.db.enums import DeliveryFailure
from toolstudio.providers.transport import WITHOUT_PROXY

TIMEOUT_SECONDS = 15
_SECRET_PREFIX = "whsec_"
_LONGEST_RETRY_AFTER = 3_600

# The library logs each URL that it asks for, and a webhook's URL is a secret.
logging.getLogger("httpx2").setLevel(logging.WARNING)
_tls = cache(httpx2.create_ssl_context)


@dataclass(frozen=True)
class AttemptOutcome:
    """What came of a request. Nothing else of an answer is kept, since it may quote the URL."""

    status: int | None = None
    failure: DeliveryFailure | None = None
    retry_after: timedelta = timedelta()

    @property
    def succeeded(self) -> bool:
        return httpx2.codes.is_success(self.status or 0)


def new_secret() -> str:
    return _SECRET_PREFIX + b64encode(secrets.token_bytes(32)).decode()


def send(url: str, secret: str, message_id: str, body: bytes) -> AttemptOutcome:
    headers = {"Content-Type": "application/json", "User-Agent": "toolstudio"}
    try:
        answer = asyncio.run(_post(url, headers | _signed(secret, message_id, body), body))
    except TimeoutError:
        return AttemptOutcome(failure=DeliveryFailure.TIMED_OUT)
    except Exception as error:
        # This includes a wrong proxy setting. The error's own text may quote the URL.
        logging.getLogger(__name__).warning("A webhook failed with %s.", type(error).__name__)
        return AttemptOutcome(failure=DeliveryFailure.UNREACHABLE)
    wait = answer.headers.get("retry-after", "")
    seconds = min(float(wait), _LONGEST_RETRY_AFTER) if wait.isdecimal() else 0
    return AttemptOutcome(answer.status_code, retry_after=timedelta(seconds=seconds))


def _signed(secret: str, message_id: str, body: bytes) -> dict[str, str]:
    key, timestamp = b64decode(secret.removeprefix(_SECRET_PREFIX)), str(int(time.time()))
    digest = hmac.digest(key, f"{message_id}.{timestamp}.".encode() + body, "sha256")
    return {
        "webhook-id": message_id,
        "webhook-timestamp": timestamp,
        "webhook-signature": f"v1,{b64encode(digest).decode()}",
    }


async def _post(url: str, headers: dict[str, str], body: bytes) -> httpx2.Response:
    # The library's own timeout starts again with each byte, so a trickle would never end.
    async with (
        asyncio.timeout(TIMEOUT_SECONDS),
        httpx2.AsyncClient(
            verify=_tls(), timeout=None, follow_redirects=False, mounts=WITHOUT_PROXY
        ) as client,
        client.stream("POST", url, headers=headers, content=body) as answer,
    ):
        return answer
