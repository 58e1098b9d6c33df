"""The example toolsets, each a design file in English and in Korean."""

from toolstudio.design.toolset import Design
from toolstudio.errors import NotFound
from toolstudio.formats.detect import read_bytes
from toolstudio.i18n.message import Message
from toolstudio.paths import PACKAGE

EXAMPLES = {
    "gifts": (
        Message("Gift recommender"),
        Message("Five steps from a profile to an order, with reasons and a guarded purchase."),
    ),
    "apartments-poor": (
        Message("Apartment trades, poor"),
        Message("Seven look-alike tools that pass an API through. See what each fault costs."),
    ),
    "apartments-good": (
        Message("Apartment trades, good"),
        Message("The same job in three tools, with a lookup for the region code."),
    ),
    "parts": (
        Message("Parts inventory"),
        Message("A slim search to choose with, and a detail tool for the rest."),
    ),
    "documents": (
        Message("Document search"),
        Message("Bounded passages with their sources, and an honest “nothing found”."),
    ),
}


def studio_design() -> Design:
    """What `/mcp` serves. It is for models, and so only in English."""
    return read_bytes((PACKAGE / "mcp" / "design.json").read_bytes()).design


def example(key: str, language: str) -> Design:
    if key == "studio":
        return studio_design()
    if key not in EXAMPLES:
        raise NotFound(Message("There is no such example."))
    return read_bytes((PACKAGE / "examples" / f"{key}.{language}.json").read_bytes()).design
