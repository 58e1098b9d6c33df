"""A file that an export produces."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from toolstudio.i18n.message import Message


@dataclass(frozen=True)
class File:
    path: str
    text: str
    # Whether the user edits this file. Such a file is written once and never replaced.
    is_yours: bool = False
    # Texts that the user's own version must hold too, each with the advice to give if it does not.
    needs: Mapping[str, Message] = field(default_factory=dict, hash=False)
