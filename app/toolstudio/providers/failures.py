"""The ways in which a request to a model fails. None says anything about the model's choice."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from enum import StrEnum
from types import ModuleType
from typing import TYPE_CHECKING

from toolstudio.i18n.message import Message

if TYPE_CHECKING:
    import httpx2


class Failure(StrEnum):
    REFUSED = "refused"
    QUOTA = "quota"
    REDIRECTED = "redirected"
    LIMITED = "limited"
    STATUS = "status"
    TIMEOUT = "timeout"
    UNREACHABLE = "unreachable"
    MALFORMED = "malformed"
    CUT = "cut"
    UNFINISHED = "unfinished"


FAILURES: dict[str, Message] = {
    Failure.REFUSED: Message("The endpoint refused the key, the address or the model's name."),
    Failure.QUOTA: Message("The account at the endpoint has no quota or credit left."),
    Failure.REDIRECTED: Message("The endpoint points to another address. Set that one instead."),
    Failure.LIMITED: Message("The endpoint's rate limit did not lift."),
    Failure.STATUS: Message("The endpoint answered with an error."),
    Failure.TIMEOUT: Message("The endpoint did not answer in time."),
    Failure.UNREACHABLE: Message("The endpoint could not be reached."),
    Failure.MALFORMED: Message("The reply did not have the form that was asked for."),
    Failure.CUT: Message("The reply was cut off."),
    Failure.UNFINISHED: Message("The model stopped without finishing its reply."),
}
# OpenAI says so with the status of a rate limit, and Anthropic with that of a bad request.
_NO_QUOTA = (
    *("insufficient_quota", "billing_not_active", "credit_balance_exhausted"),
    *("spend_limit_exceeded", "billing_error", "credit balance is too low"),
)


class RequestFailed(Exception):
    def __init__(self, failure: Failure, said: str = "", retry_in: float | None = None) -> None:
        """`retry_in` is the least time to wait, or None if trying again cannot help."""
        super().__init__(failure)
        self.failure, self.said, self.retry_in = failure, said, retry_in


@contextmanager
def sdk_errors(sdk: ModuleType) -> Iterator[None]:
    """Turns an SDK's errors into `RequestFailed`. Both vendors give theirs the same names."""
    try:
        yield
    except sdk.APIStatusError as error:
        raise _failure_of(error.response) from None
    except sdk.APITimeoutError:
        raise RequestFailed(Failure.TIMEOUT, retry_in=0) from None
    except sdk.APIConnectionError:
        raise RequestFailed(Failure.UNREACHABLE, retry_in=0) from None


def _failure_of(response: "httpx2.Response") -> RequestFailed:
    status = response.status_code
    said = f"HTTP {status} {response.text}"
    if status in (401, 403, 404):
        # Such a reply is apt to quote the key, so nothing of it is kept.
        return RequestFailed(Failure.REFUSED, f"HTTP {status}")
    if 300 <= status < 400:
        return RequestFailed(Failure.REDIRECTED, f"HTTP {status}")
    if status == 402 or any(sign in response.text for sign in _NO_QUOTA):
        return RequestFailed(Failure.QUOTA, said)
    may_pass = status in (408, 409, 429) or status >= 500
    failure = Failure.LIMITED if status == 429 else Failure.STATUS
    return RequestFailed(failure, said, _retry_after(response.headers) if may_pass else None)


def _retry_after(headers: "httpx2.Headers") -> float:
    """`Retry-After` holds seconds or a date. OpenAI adds a more exact header of its own."""
    for name, per_second in (("retry-after-ms", 1_000), ("retry-after", 1)):
        if (value := headers.get(name, "")).replace(".", "", 1).isdecimal():
            return float(value) / per_second
    try:
        moment = parsedate_to_datetime(headers.get("retry-after", ""))
        return max((moment - datetime.now(UTC)).total_seconds(), 0)
    except (TypeError, ValueError):
        return 0
