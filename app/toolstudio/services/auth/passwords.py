"""Hashes passwords with Argon2, and limits how often they can be guessed."""

import secrets
import unicodedata
from functools import cache
from threading import Lock, Semaphore

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError
from cachetools import TTLCache

from toolstudio.errors import BadInput, Throttled
from toolstudio.i18n.message import Message

MIN_LENGTH = 10
_MOST_FOR_A_NAME, _MOST_FROM_AN_ADDRESS, _WAIT_SECONDS = 5, 30, 5 * 60

_hasher = PasswordHasher()
# Each hash takes 64 MB while it runs.
_one_at_a_time = Semaphore()


def _composed(password: str) -> str:
    """One keyboard sends Hangul as syllables, and another as their parts."""
    return unicodedata.normalize("NFKC", password)


def hash_password(password: str) -> str:
    if len(_composed(password)) < MIN_LENGTH:
        raise BadInput(Message("A password needs at least {count} characters.", count=MIN_LENGTH))
    with _one_at_a_time:
        return _hasher.hash(_composed(password))


@cache
def _decoy() -> str:
    return hash_password(secrets.token_hex())


def matches(password: str, stored: str | None) -> bool:
    """It takes as long with no stored hash, so the time does not tell which names exist."""
    stored = stored or _decoy()
    try:
        with _one_at_a_time:
            return _hasher.verify(stored, _composed(password))
    except VerifyMismatchError:
        return False


class Throttle:
    """A guess is counted before it is checked, so guesses sent together are limited too."""

    def __init__(self) -> None:
        self._counts: TTLCache[tuple[str, str], int] = TTLCache(100_000, _WAIT_SECONDS)
        self._lock = Lock()

    def count(self, handle: str, address: str) -> None:
        limits = {
            ("name", handle[:64]): _MOST_FOR_A_NAME,
            ("address", address): _MOST_FROM_AN_ADDRESS,
        }
        with self._lock:
            if any(self._counts.get(key, 0) >= most for key, most in limits.items()):
                raise Throttled(Message("Too many wrong passwords. Try again in five minutes."))
            for key in limits:
                self._counts[key] = self._counts.get(key, 0) + 1

    def unblock(self, handle: str) -> None:
        """Forgets the guesses at one name. Those from an address may have been at other names."""
        with self._lock:
            self._counts.pop(("name", handle[:64]), None)

    def forgive(self, handle: str, address: str) -> None:
        self.unblock(handle)
        with self._lock:
            self._counts["address", address] = self._counts.get(("address", address), 1) - 1
