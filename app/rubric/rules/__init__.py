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
    error_cases,
    examples,
    failures,
    hygiene,
    naming,
    output,
    parameters,
    responses,
    validity,
    values,
)

__all__ = ["RULES"]
