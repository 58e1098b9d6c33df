"""Reads the id that a request's sender gave its command. See `services/idempotency.py`."""

from typing import Annotated, Any

from fastapi import Depends, Header, Request

from toolstudio.design.limits import MAX_BYTES
from toolstudio.services.idempotency import CommandId, current_command

# A form is parsed once, by whoever asks first. It may have a field or two for each tool.
FORM_LIMITS: Any = {"max_fields": 5_000, "max_part_size": MAX_BYTES}
_FORM_TYPES = ("application/x-www-form-urlencoded", "multipart/form-data")


def _set_current(request: Request, value: object) -> None:
    # Signing in needs no user, and its one-time links are spent only once anyway.
    credential = getattr(request.state, "credential", None)
    if credential and value and isinstance(value, str):
        current_command.set(CommandId(credential.user.id, value))


async def _from_header(request: Request, idempotency_key: Annotated[str, Header()] = "") -> None:
    _set_current(request, idempotency_key)


async def _from_header_or_form(request: Request) -> None:
    if request.headers.get("content-type", "").startswith(_FORM_TYPES):
        _set_current(request, (await request.form(**FORM_LIMITS)).get("command_id"))
    else:
        _set_current(request, request.headers.get("idempotency-key"))


# The API reads its bodies raw, whatever type they claim to have, so it must not look for a form.
COMMAND_ID_IN_HEADER = Depends(_from_header)
COMMAND_ID = Depends(_from_header_or_form)
