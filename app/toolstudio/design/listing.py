"""How a server presents itself in directories and manifests."""

import re
from collections.abc import Iterable

from toolstudio.design.settings import ToolsetSettings
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import as_list, as_object, as_text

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
MAX_LENGTHS = {
    "ChatGPT": {"displayName": 30, "shortDescription": 30, "longDescription": 4_000, "author": 80},
    "MCP Registry": {
        "registryName": 200,
        "displayName": 100,
        "shortDescription": 100,
        "version": 255,
        "icon": 255,
    },
}
ADDRESSES = ("icon", "website", "support", "privacy", "terms", "remoteUrl", "repository")
_ADDRESS = re.compile(r"https://[\w-]+[\w.:-]*(?:[/?#][!#-;=?-\[\]_a-z~]*)?", re.A)


class IncompleteListing(BadInput):
    """A manifest needs something that the listing does not say. Nothing is made up for it."""

    def __init__(self, faults: list[Message]) -> None:
        super().__init__(Message("This format needs more from the listing:"), faults)


class Listing:
    def __init__(self, settings: ToolsetSettings) -> None:
        self._stored = as_object(settings.fields.get("listing"))

    def __getitem__(self, key: str) -> str:
        return as_text(self._stored.get(key)).strip()

    @property
    def starters(self) -> list[str]:
        return [text for text in as_list(self._stored.get("starters")) if isinstance(text, str)]

    def given(self, **keys: str) -> dict[str, str]:
        """Those that are filled in, each under a manifest's own name for it."""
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


def with_listing_values(settings: ToolsetSettings, **values: str) -> ToolsetSettings:
    return ToolsetSettings(
        settings.fields | {"listing": as_object(settings.fields.get("listing")) | values}
    )
