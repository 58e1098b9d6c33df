"""A file that an export produces."""

from dataclasses import dataclass


@dataclass(frozen=True)
class File:
    path: str
    text: str
    # The user's to edit: written once, and never replaced.
    is_yours: bool = False
