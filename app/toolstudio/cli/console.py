"""What all commands share: the user's language, notices on standard error, and reading a file."""

import os
import re
from typing import TYPE_CHECKING

import click

from toolstudio.errors import BadInput, StudioError
from toolstudio.i18n.message import Message
from toolstudio.i18n.translator import translator_for

if TYPE_CHECKING:
    from toolstudio.formats.conversion import Imported

_LANGUAGE_VARIABLES = ("TOOLSTUDIO_LANG", "LC_ALL", "LC_MESSAGES", "LANG")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")

translator = translator_for(os.environ.get(name, "") for name in _LANGUAGE_VARIABLES)
translate = translator.translate


def printable(text: str) -> str:
    """Escapes control characters, so that a design's text cannot move the cursor or add lines."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def notify(message: Message) -> None:
    click.echo(printable(translate(message)), err=True)


def print_error(error: StudioError) -> None:
    click.secho(printable(translate(error.message)), fg="red", err=True)
    for detail in error.details:
        click.echo(f"  {printable(translate(detail))}", err=True)


def print_document(text: str) -> None:
    """Prints in UTF-8 whatever the console's encoding, since it is usually piped to a file."""
    click.echo(text.encode(), nl=False)


def with_path(path: str, message: Message | str | None) -> Message:
    return Message("{path}: {message}", path=path, message=message)


def read_file(path: str) -> bytes:
    from toolstudio.design.limits import MAX_BYTES

    try:
        with click.open_file(path, "rb") as file:
            return bytes(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise BadInput(with_path(path, error.strerror)) from error


def read_design(path: str, data: bytes) -> "Imported":
    from toolstudio.formats.detect import read_bytes

    try:
        imported = read_bytes(data)
    except StudioError as error:
        raise BadInput(with_path(path, error.message), error.details) from error
    for notice in imported.notices:
        notify(with_path(path, notice))
    return imported


profile_option = click.option(
    "--profile",
    metavar="NAME",
    help=translate(Message("Only this profile's tools, with its values pinned.")),
)
