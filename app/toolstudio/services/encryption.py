"""Encrypts the secrets that the studio must be able to read again, such as a model's key.

The studio's own secret is `TOOLSTUDIO_SECRET`, or else a file beside the SQLite database. So a
backup or any other copy of the database does not give them away.
"""

import secrets
from base64 import urlsafe_b64encode
from hashlib import sha256
from pathlib import Path

from cryptography.fernet import Fernet, InvalidToken

from toolstudio.errors import BadInput, Unavailable
from toolstudio.i18n.message import Message
from toolstudio.services.config import ServerConfig
from toolstudio.whole_files import replacing


def encrypt(config: ServerConfig, text: str) -> str:
    """Call it inside a write, whose lock keeps two processes from each making a secret file."""
    return _cipher(_secret(config) or _new_secret(config)).encrypt(text.encode()).decode()


def decrypt(config: ServerConfig, encrypted: str) -> str | None:
    """None if the secret is missing or another one, as after a restore on another machine."""
    try:
        return _cipher(_secret(config)).decrypt(encrypted).decode()
    except InvalidToken:
        return None


def secret_file(database: Path) -> Path:
    return database.with_name(f"{database.name}.secret")


def _cipher(secret: str) -> Fernet:
    return Fernet(urlsafe_b64encode(sha256(secret.strip().encode()).digest()))


def _secret(config: ServerConfig) -> str:
    if config.secret:
        return config.secret.get_secret_value()
    has_file = isinstance(config.db, Path) and (path := secret_file(config.db)).exists()
    return path.read_text() if has_file else ""


def _new_secret(config: ServerConfig) -> str:
    if not isinstance(config.db, Path):
        raise BadInput(
            Message(
                "To store this on PostgreSQL, the studio needs `TOOLSTUDIO_SECRET`: "
                "32 or more random characters, the same on every machine."
            )
        )
    path, secret = secret_file(config.db), secrets.token_hex(32)
    try:
        with replacing([path], 0o600) as temporary:
            temporary[path].write_text(secret)
    except OSError as error:
        message = Message("`{path}` cannot be written: {reason}", path=path, reason=error.strerror)
        raise Unavailable(message) from error
    return secret
