"""How a server presents itself in directories and manifests."""

import re
from collections.abc import Iterable

from packaging.version import InvalidVersion, Version

from toolstudio.clients import mcp, openai
from toolstudio.design import addresses
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import Json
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
# The registry takes more than semantic versions, such as `2026.1` or PyPI's `1.0rc1`, but no range.
_VERSION = re.compile(r"(?!.*\.[xX]\b)v?[0-9][0-9A-Za-z.+_!-]*")
# The registry's own rules are in `internal/validators` of modelcontextprotocol/registry.
_REGISTRY_NAME = re.compile(r"(?ai)[a-z0-9][a-z0-9.-]*[a-z0-9]/[a-z0-9][\w.-]*[a-z0-9]")
_REPOSITORY = re.compile(r"(?a)https://(www\.)?git(hub|lab)\.com/[\w.-]+/[\w.-]+/?")
_PYPI_NAME = re.compile(r"(?ai)[a-z0-9]([\w.-]*[a-z0-9])?")
_IN_THE_REGISTRY = ("website", "icon", "repository", "remoteUrl")


def _as_address(value: Json) -> str:
    """A text that is no address stays as it is, to be reported."""
    return addresses.to_ascii(as_stripped(value)) or as_stripped(value)


class IncompleteListing(BadInput):
    """A manifest needs something that the listing does not say. Nothing is made up for it."""

    def __init__(self, faults: list[Message]) -> None:
        super().__init__(Message("This format needs more from the listing:"), faults)


class Listing(JsonModel):
    POINTER = "/listing"

    display_name = Member("displayName", as_stripped)
    icon = Member("icon", _as_address)
    short_description = Member("shortDescription", as_stripped)
    long_description = Member("longDescription", as_stripped)
    category = Member("category", as_stripped)
    use_when = Member("useWhen", as_stripped)
    author = Member("author", as_stripped)
    website = Member("website", _as_address)
    support = Member("support", _as_address)
    privacy = Member("privacy", _as_address)
    terms = Member("terms", _as_address)
    license = Member("license", as_stripped)
    version = Member("version", as_stripped)
    registry_name = Member("registryName", as_stripped)
    remote_url = Member("remoteUrl", _as_address)
    pypi_name = Member("pypiName", as_stripped)
    repository = Member("repository", _as_address)
    starters = Member("starters", as_texts)

    def __getitem__(self, key: str) -> str:
        """Reads a text by its stored key, for the tables of labels and limits."""
        return (_as_address if key in ADDRESSES else as_stripped)(self.stored.get(key))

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
        return bool(self[key]) and addresses.to_ascii(self[key]) is None

    def private_addresses(self, keys: Iterable[str]) -> list[Message]:
        message = Message("{label} (`{key}`) cannot be reached from the internet.")
        return [
            message.with_values({"label": LABELS[key], "key": key})
            for key in keys
            if addresses.to_ascii(self[key]) and not addresses.is_public(self[key])
        ]

    def version_faults(self) -> list[Message]:
        is_wrong = self.version and not _VERSION.fullmatch(self.version)
        return [Message("A version is three numbers, such as `1.4.0`.")] if is_wrong else []

    @property
    def has_registry_name(self) -> bool:
        return bool(_REGISTRY_NAME.fullmatch(self.registry_name))

    @property
    def has_pypi_name(self) -> bool:
        return bool(_PYPI_NAME.fullmatch(self.pypi_name))

    @property
    def has_pypi_version(self) -> bool:
        try:
            Version(self.version)
        except InvalidVersion:
            return False
        return True

    def pypi_faults(self) -> list[Message]:
        faults = []
        if self.pypi_name and not self.has_pypi_name:
            faults.append(Message("A PyPI package's name looks like `my-server`."))
        if self.version and not self.has_pypi_version:
            faults.append(Message("A Python package's version looks like `1.4.0` or `1.4.0rc1`."))
        return faults

    def registry_faults(self) -> list[Message]:
        """Returns every reason why `server.json` cannot be written from this listing."""
        faults = self.faults(("registryName", "shortDescription", "version"), _IN_THE_REGISTRY)
        faults += self.too_long(mcp.REGISTRY_LISTING)
        if self.registry_name and not self.has_registry_name:
            faults.append(Message("A registry name looks like `io.github.USER/SERVER`."))
        faults += self.version_faults()
        faults += self.pypi_faults() if self.pypi_name else []
        faults += self.private_addresses(["remoteUrl"])
        if addresses.to_ascii(self.repository) and not _REPOSITORY.fullmatch(self.repository):
            faults.append(
                Message(
                    "The registry takes only a repository like `https://github.com/USER/NAME` or "
                    "`https://gitlab.com/USER/NAME`. Correct `repository`, or leave it empty."
                )
            )
        if "'" in self.website:
            faults.append(Message("The registry needs each `'` in `website` written as `%27`."))
        if not (self.remote_url or self.pypi_name):
            faults.append(Message("Say where the server is: `remoteUrl`, `pypiName` or both."))
        return faults
