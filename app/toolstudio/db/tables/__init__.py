"""Documents are JSON text rather than JSON columns, which would not keep the order of keys."""

import pkgutil
from importlib import import_module

from sqlalchemy import MetaData
from sqlmodel import SQLModel


def all_tables() -> MetaData:
    """A table is known only once its module has been imported."""
    for module in pkgutil.iter_modules(__path__, f"{__name__}."):
        import_module(module.name)
    return SQLModel.metadata
