"""Makes a command that is sent twice take effect once, and answer the same both times.

The sender gives each command an id. The id and the answer are stored in the transaction that makes
the change, so after a double click, a lost reply or a crash there is never one without the other.
"""

from base64 import urlsafe_b64encode
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from functools import wraps
from hashlib import sha256
from typing import Concatenate, ParamSpec, TypeVar, get_type_hints

from cryptography.fernet import Fernet
from pydantic import TypeAdapter
from sqlmodel import Session

from toolstudio.db import command_log
from toolstudio.db.database import Database
from toolstudio.errors import StudioError
from toolstudio.services.auth.access import Access

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")
Scope = TypeVar("Scope", Access, Database)


@dataclass(frozen=True)
class CommandId:
    user_id: str
    value: str

    def digest(self, purpose: str) -> bytes:
        return sha256(f"{purpose}\n{self.user_id}\n{self.value}".encode()).digest()


# The id of the command that is being served, if its sender gave one.
current_command: ContextVar[CommandId | None] = ContextVar("current_command", default=None)


class _AlreadyDone(Exception):
    def __init__(self, answer: bytes) -> None:
        self.answer = answer


def idempotent(
    change: Callable[Concatenate[Scope, Arguments], Answer],
) -> Callable[Concatenate[Scope, Arguments], Answer]:
    """Marks a use case as a command. Pydantic must be able to encode what it returns."""
    answer_type = get_type_hints(change)["return"]
    adapter: TypeAdapter[Answer] = TypeAdapter(answer_type)

    @wraps(change)
    def once(scope: Scope, /, *arguments: Arguments.args, **options: Arguments.kwargs) -> Answer:
        if (command := current_command.get()) is None:
            return change(scope, *arguments, **options)
        database = scope.database if isinstance(scope, Access) else scope
        key = command.digest(f"{change.__module__}.{change.__name__}").hex()
        # An answer may be a new token, which must not be readable from the database. So it is
        # encrypted with the command's id, of which only a hash is stored.
        cipher = Fernet(urlsafe_b64encode(command.digest("answer")))

        def stop_if_done(session: Session) -> None:
            if (answer := command_log.answer(session, key)) is not None:
                raise _AlreadyDone(answer)

        try:
            with database.one_transaction(on_begin=stop_if_done):
                result = change(scope, *arguments, **options)
                with database.writing(key) as session:
                    encrypted = cipher.encrypt(adapter.dump_json(result))
                    command_log.add(session, key, command.user_id, encrypted)
        except _AlreadyDone as done:
            return adapter.validate_json(cipher.decrypt(done.answer))
        except StudioError:
            # A repeat may be refused before it writes, just because the first one took effect.
            with database.reading() as session:
                if (answer := command_log.answer(session, key)) is None:
                    raise
            return adapter.validate_json(cipher.decrypt(answer))
        return result

    return once
