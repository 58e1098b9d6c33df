"""The kinds of field that forms and links send."""

import re
from typing import Annotated

from fastapi import Form, Query
from pydantic import AfterValidator

from app.spec.anchors import as_typed


def _on_this_site(address: str) -> str:
    # Browsers read `//host` and `/\host` as another site.
    return address if re.match(r"/(?:\w|\?|$)", address) else "/"


Text = Annotated[str, Form(), AfterValidator(as_typed)]
Flag = Annotated[bool, Form()]
Back = Annotated[str, Form(), AfterValidator(_on_this_site)]
Ids = Annotated[tuple[str, ...], Query()]
