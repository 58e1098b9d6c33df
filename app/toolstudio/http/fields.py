"""The kinds of field that forms and links send."""

import re
from typing import Annotated

from fastapi import Depends, Form, Query, Request
from pydantic import AfterValidator

from toolstudio.design.anchors import normalize_newlines


def _on_this_site(address: str) -> str:
    # Browsers read `//host` and `/\host` as another site.
    return address if re.match(r"/(?:\w|\?|$)", address) else "/"


Text = Annotated[str, Form(), AfterValidator(normalize_newlines)]
Flag = Annotated[bool, Form()]
Back = Annotated[str, Form(), AfterValidator(_on_this_site)]
BackInQuery = Annotated[str, AfterValidator(_on_this_site)]
Ids = Annotated[tuple[str, ...], Query()]


async def _all_text_fields(request: Request) -> dict[str, str]:
    """All the fields of a form whose names come from the design, or from pasted data."""
    form = await request.form()
    return {name: normalize_newlines(text) for name, text in form.items() if isinstance(text, str)}


AllTextFields = Annotated[dict[str, str], Depends(_all_text_fields)]
