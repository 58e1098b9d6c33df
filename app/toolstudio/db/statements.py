"""Runs a statement without the ORM, whose row objects take several times as long as the query.

What every request or every edit runs goes this way, and is built once, when its module loads.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import CursorResult, Executable
from sqlmodel import Session

Values = Mapping[str, object]


def execute(
    session: Session, statement: Executable, values: Values | Sequence[Values] | None = None
) -> CursorResult[Any]:
    # Otherwise the statement would not see what was changed through the ORM.
    session.flush()
    return session.connection().execute(statement, values)
