"""Hashes passwords with Argon2."""

import secrets
import unicodedata
from functools import cache
from threading import Semaphore

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError

from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message

MIN_LENGTH = 10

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
