"""Every rule, by id. Importing a module registers its rules."""

from app.rubric.rule import REGISTRY as RULES
from app.rubric.rules import (  # noqa: F401
    authority,
    client_schemas,
    client_strict,
    client_tools,
    coherence,
    count,
    description,
    effects,
    failures,
    hygiene,
    naming,
    output,
    parameters,
    validity,
    values,
)

__all__ = ["RULES"]
