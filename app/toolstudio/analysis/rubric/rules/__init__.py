"""Every rule, by id. Importing a module registers its rules."""

from importlib import import_module
from pkgutil import walk_packages

from toolstudio.analysis.rubric.rule import REGISTRY as RULES

for _module in walk_packages(__path__, f"{__name__}."):
    import_module(_module.name)

__all__ = ["RULES"]
