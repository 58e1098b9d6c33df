"""The HTTP status that each of the studio's errors is answered with."""

from toolstudio.errors import (
    Conflict,
    EtagMismatch,
    Forbidden,
    NotFound,
    StudioError,
    Throttled,
    TooLarge,
    Unavailable,
)

_STATUSES = {
    Forbidden: 403,
    NotFound: 404,
    EtagMismatch: 412,
    Conflict: 409,
    TooLarge: 413,
    Throttled: 429,
    Unavailable: 503,
}


def status_of(error: StudioError) -> int:
    return next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 422)
