"""Limits how often passwords can be guessed, at one name and from one address."""

from datetime import timedelta
from hashlib import sha256

from toolstudio.db import guesses, users
from toolstudio.db.database import Database
from toolstudio.db.tables.columns import now
from toolstudio.errors import Throttled
from toolstudio.i18n.message import Message

_MOST_FOR_A_NAME, _MOST_FROM_AN_ADDRESS, _WAIT = 5, 30, timedelta(minutes=5)
_LOCK = "guesses"


def count_guess(database: Database, name: str, address: str) -> None:
    """A guess is counted before it is checked, so guesses sent together are limited too."""
    limits = {_name_key(name): _MOST_FOR_A_NAME, _address_key(address): _MOST_FROM_AN_ADDRESS}
    with database.writing(_LOCK) as session:
        if any(guesses.count(session, key) >= most for key, most in limits.items()):
            raise Throttled(Message("Too many wrong passwords. Try again in five minutes."))
        for key in limits:
            guesses.add(session, key, now() + _WAIT)


def unblock(database: Database, name: str) -> None:
    """Forgets the guesses at one name. Those from an address may have been at other names."""
    with database.writing(_LOCK) as session:
        guesses.forget(session, _name_key(name))


def forgive(database: Database, name: str, address: str) -> None:
    with database.writing(_LOCK) as session:
        guesses.forget(session, _name_key(name))
        guesses.take_back_one(session, _address_key(address))


def _name_key(name: str) -> str:
    # Hashed, because people sometimes type their password where the name belongs.
    return sha256(f"name {users.handle_of(name)}".encode()).hexdigest()


def _address_key(address: str) -> str:
    return sha256(f"address {address}".encode()).hexdigest()
