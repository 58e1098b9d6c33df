"""A file that an export produces."""

from dataclasses import dataclass


@dataclass(frozen=True)
class File:
    path: str
    text: str
    # Whether the user edits this file. Such a file is written once and never replaced.
    is_yours: bool = False
