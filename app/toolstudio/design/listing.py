"""How a server presents itself in directories and manifests."""

import re
from collections.abc import Iterable

from toolstudio.clients import mcp, openai
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message
from toolstudio.schema.model import (
    JsonModel,
    Member,
    as_stripped,
    as_texts,
)

LABELS = {
    "displayName": Message("App name"),
    "icon": Message("Icon address"),
    "shortDescription": Message("Short description"),
    "longDescription": Message("Long description"),
    "category": Message("Category"),
    "useWhen": Message("Use this app when"),
    "author": Message("Developer"),
    "website": Message("Website"),
    "support": Message("Support page"),
    "privacy": Message("Privacy policy"),
    "terms": Message("Terms of service"),
    "license": Message("Licence"),
    "version": Message("Version"),
    "registryName": Message("Registry name"),
    "remoteUrl": Message("Public MCP address"),
    "pypiName": Message("PyPI package"),
    "repository": Message("Repository"),
}
# Each directory's limits, in characters.
MAX_LENGTHS = {"ChatGPT": openai.CHATGPT_LISTING, "MCP Registry": mcp.REGISTRY_LISTING}
ADDRESSES = ("icon", "website", "support", "privacy", "terms", "remoteUrl", "repository")
_ADDRESS = re.compile(r"https://[\w-]+[\w.:-]*(?:[/?#][!#-;=?-\[\]_a-z~]*)?", re.A)


class IncompleteListing(BadInput):
    """A manifest needs something that the listing does not say. Nothing is made up for it."""

    def __init__(self, faults: list[Message]) -> None:
        super().__init__(Message("This format needs more from the listing:"), faults)


class Listing(JsonModel):
    POINTER = "/listing"

    display_name = Member("displayName", as_stripped)
    icon = Member("icon", as_stripped)
    short_description = Member("shortDescription", as_stripped)
    long_description = Member("longDescription", as_stripped)
    category = Member("category", as_stripped)
    use_when = Member("useWhen", as_stripped)
    author = Member("author", as_stripped)
    website = Member("website", as_stripped)
    support = Member("support", as_stripped)
    privacy = Member("privacy", as_stripped)
    terms = Member("terms", as_stripped)
    license = Member("license", as_stripped)
    version = Member("version", as_stripped)
    registry_name = Member("registryName", as_stripped)
    remote_url = Member("remoteUrl", as_stripped)
    pypi_name = Member("pypiName", as_stripped)
    repository = Member("repository", as_stripped)
    starters = Member("starters", as_texts)

    def __getitem__(self, key: str) -> str:
        """Reads a text by its stored key, for the tables of labels and limits."""
        return as_stripped(self.stored.get(key))

    def given(self, **keys: str) -> dict[str, str]:
        """Returns the fields that are filled in.

        Each keyword maps a manifest's key to the listing's.
        """
        return {name: self[key] for name, key in keys.items() if self[key]}

    def faults(self, needed: Iterable[str], used: Iterable[str]) -> list[Message]:
        missing = Message("{label} (`{key}`) is missing.")
        insecure = Message("{label} (`{key}`) must be an address that starts with https://.")
        wrong = [(missing, key) for key in needed if not self[key]]
        wrong += [(insecure, key) for key in used if key in ADDRESSES and self.is_no_address(key)]
        return [message.with_values({"label": LABELS[key], "key": key}) for message, key in wrong]

    def too_long(self, limits: dict[str, int]) -> list[Message]:
        message = Message("{label} (`{key}`) may have at most {most} characters.")
        return [
            message.with_values({"label": LABELS[key], "key": key, "most": most})
            for key, most in limits.items()
            if len(self[key]) > most
        ]

    def is_no_address(self, key: str) -> bool:
        return bool(self[key]) and not _ADDRESS.fullmatch(self[key])
