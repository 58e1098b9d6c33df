"""Tool Studio: design MCP tools, with a live score and token cost.

The names in `__all__` are the library's public interface. Everything else may change.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from toolstudio.design.toolset import Design
    from toolstudio.errors import StudioError
    from toolstudio.library import (
        BaselineResult,
        CheckFinding,
        CheckResult,
        DiffEntry,
        DiffResult,
        ExportResult,
        ToolScore,
        check,
        diff,
        export,
        load,
    )

__all__ = [
    "BaselineResult",
    "CheckFinding",
    "CheckResult",
    "Design",
    "DiffEntry",
    "DiffResult",
    "ExportResult",
    "StudioError",
    "ToolScore",
    "check",
    "diff",
    "export",
    "load",
]


def __getattr__(name: str) -> object:
    """Imports the library on first use, so that the command starts without waiting for it."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from toolstudio import library

    return getattr(library, name)
