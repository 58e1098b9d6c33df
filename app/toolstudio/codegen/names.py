"""Names a project's modules and classes, in the same way for every language."""

import keyword
import re
from hashlib import sha256

from toolstudio.design.naming import ascii_words, slug, unused_name
from toolstudio.runtime.notes import ErrorCase

_PLAIN = re.compile(r"[a-z][a-z0-9]*(?:_[a-z0-9]+)*")
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(?:com|lpt)[0-9]")
_LONGEST_NAME = 64


def module_name(tool_name: str) -> str:
    """Returns a tool's module name, which depends on no other tool and so never changes.

    A plain snake_case name is used as it is. Any other name gets two underscores and a hash, so
    that it cannot clash with a plain one.
    """
    is_reserved = keyword.iskeyword(tool_name) or _WINDOWS_DEVICE.fullmatch(tool_name)
    if _PLAIN.fullmatch(tool_name) and len(tool_name) <= _LONGEST_NAME and not is_reserved:
        return tool_name
    stem = slug(tool_name, "tool").replace("-", "_")
    start = "tool_" if stem[0].isdigit() else ""
    return f"{start}{stem}__{sha256(tool_name.encode()).hexdigest()[:8]}"


def class_name(text: str) -> str:
    name = "".join(word.capitalize() for word in ascii_words(text))[:_LONGEST_NAME]
    return name if name[:1].isalpha() else f"Field{name}"


def class_names(cases: dict[str, ErrorCase]) -> dict[str, str]:
    """Returns the name of each error's exception class, by the error's code."""
    names: dict[str, str] = {}
    for code in cases:
        preferred = class_name(code).removesuffix("Error") + "Error"
        names[code] = unused_name(preferred, {"DesignedError", *names.values()})
    return names
