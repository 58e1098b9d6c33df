"""A toolset's settings: all that a design file holds beside its tools."""

from collections.abc import Iterable

from toolstudio.clients.client import Severity
from toolstudio.clients.registry import CLIENTS, DEFAULT_CLIENTS
from toolstudio.design.budget import Budget
from toolstudio.design.listing import Listing
from toolstudio.design.naming import slug
from toolstudio.design.notes import ToolsetWaiver
from toolstudio.design.primitives import (
    PRIMITIVES,
    McpPrompt,
    Primitive,
    Resource,
    ResourceTemplate,
)
from toolstudio.design.profiles import Profile, read_profiles
from toolstudio.design.prompts import Prompt
from toolstudio.runtime.notes import Convention
from toolstudio.schema.json_values import (
    ABSENT,
    Json,
    as_list,
    as_object,
    as_text,
)
from toolstudio.schema.model import (
    JsonModel,
    Member,
    as_texts,
    list_of,
)


def _read_clients(stored: Json) -> tuple[str, ...]:
    """MCP itself is always a target."""
    chosen = DEFAULT_CLIENTS if stored is ABSENT else as_list(stored)
    return tuple(client for client in CLIENTS if client == "mcp" or client in chosen)


def _read_severities(stored: Json) -> dict[str, Severity]:
    chosen = as_object(stored).items()
    return {rule: Severity(name) for rule, name in chosen if name in list(Severity)}


class ToolsetSettings(JsonModel):
    name = Member("name", as_text)
    server_name = Member("serverName", as_text)
    instructions = Member("instructions", as_text)
    # Whether the argument `"3"` may become `3`.
    coerces = Member("coercion", lambda value: value is True)
    clients = Member("clients", _read_clients)
    convention = Member("responses", Convention.read)
    budget = Member("budget", lambda value: Budget(as_object(value)))
    listing = Member("listing", lambda value: Listing(as_object(value)))
    resources = Member(Resource.LIST, list_of(Resource))
    resource_templates = Member(ResourceTemplate.LIST, list_of(ResourceTemplate))
    mcp_prompts = Member(McpPrompt.LIST, list_of(McpPrompt))
    # The test questions. The key `prompts` is MCP's, and belongs to the member above.
    prompts = Member("goldenPrompts", lambda value: list(map(Prompt.read, as_list(value))))
    profiles = Member("profiles", read_profiles)
    # Tools that were deleted or moved away while some prose still mentioned them.
    removed_tools = Member("removedTools", as_texts)
    waivers = Member("waivers", list_of(ToolsetWaiver))
    # By rule id.
    severities = Member("severities", _read_severities)

    @property
    def default_server_name(self) -> str:
        return slug(self.name, "mcp-server")

    @property
    def assigned_prompts(self) -> list[Prompt]:
        """The test questions that have a right answer, which may be that no tool is called."""
        return [prompt for prompt in self.prompts if not prompt.is_unassigned]

    def primitives(self, kind: type[Primitive]) -> list[Primitive]:
        return list_of(kind)(self.stored.get(kind.LIST))

    @property
    def primitive_counts(self) -> dict[type[Primitive], int]:
        return {kind: len(as_list(self.stored.get(key))) for key, kind in PRIMITIVES.items()}

    def unlisted(self, addresses: Iterable[str]) -> list[str]:
        """Returns those that no resource has, and that do not start as some template does."""
        listed = {each.identity for each in self.resources}
        starts = (each.identity.partition("{")[0] for each in self.resource_templates)
        prefixes = tuple(filter(None, starts))
        return [each for each in addresses if each not in listed and not each.startswith(prefixes)]

    def without_primitives(self) -> "ToolsetSettings":
        return ToolsetSettings({k: v for k, v in self.stored.items() if k not in PRIMITIVES})

    @property
    def slug(self) -> str:
        """What its files, and its entry in a client, are named."""
        return slug(self.server_name or self.name, "toolset")

    def with_prompts(self, prompts: list[Prompt]) -> "ToolsetSettings":
        """Settings that never had prompts do not gain an empty list of them."""
        stored = [prompt.stored for prompt in prompts]
        return self.replace(prompts=stored) if prompts or self.prompts else self

    def with_profiles(self, profiles: list[Profile]) -> "ToolsetSettings":
        """Settings that never had profiles do not gain an empty group of them."""
        if profiles == self.profiles:
            return self
        return self.replace(profiles={profile.name: profile.stored for profile in profiles})

    def with_listing(self, values: dict[str, str]) -> "ToolsetSettings":
        return self.replace(listing=self.listing.stored | values)
