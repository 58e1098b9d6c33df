"""What a server lists beside its tools: resources, resource templates and prompts.

MCP calls these, and tools, its primitives. Each is kept exactly as MCP lists it, in a list among
the toolset's settings. The prompts here are those that a server offers to its users. They have
nothing to do with the test questions of `design/prompts.py`.
"""

from typing import ClassVar

from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import as_text
from toolstudio.schema.model import JsonModel, Member, list_of


class Primitive(JsonModel):
    # The key of its list, both in a design file and in the server's reply.
    LIST: ClassVar[str]
    # The request that lists it, and the capability of a server that answers that request.
    METHOD: ClassVar[str]
    CAPABILITY: ClassVar[str]
    # The key by which a client asks for one.
    ID_KEY: ClassVar[str]
    # What one is called in the ids of changes, and what one and several are called for people.
    ID: ClassVar[str]
    LABEL: ClassVar[Message]
    PLURAL: ClassVar[Message]

    name = Member("name", as_text)
    title = Member("title", as_text)
    description = Member("description", as_text)

    @property
    def identity(self) -> str:
        return as_text(self.stored.get(self.ID_KEY))

    def labelled(self, message: Message) -> Message:
        """Returns a message about it, for a list in which others are spoken of too."""
        name = self.identity or self.name or "?"
        return Message("{kind} `{name}`: {message}", kind=self.LABEL, name=name, message=message)


class Resource(Primitive):
    LIST, METHOD, CAPABILITY = "resources", "resources/list", "resources"
    ID, ID_KEY = "resource", "uri"
    LABEL, PLURAL = Message("Resource"), Message("Resources")

    mime_type = Member("mimeType", as_text)


class ResourceTemplate(Primitive):
    LIST, METHOD, CAPABILITY = "resourceTemplates", "resources/templates/list", "resources"
    ID, ID_KEY = "resource-template", "uriTemplate"
    LABEL, PLURAL = Message("Resource template"), Message("Resource templates")

    mime_type = Member("mimeType", as_text)


class PromptArgument(JsonModel):
    name = Member("name", as_text)
    description = Member("description", as_text)
    is_required = Member("required", lambda value: value is True)


class McpPrompt(Primitive):
    LIST, METHOD, CAPABILITY = "prompts", "prompts/list", "prompts"
    ID, ID_KEY = "prompt", "name"
    LABEL, PLURAL = Message("MCP prompt"), Message("MCP prompts")

    arguments = Member("arguments", list_of(PromptArgument))


# By the key of their list.
PRIMITIVES: dict[str, type[Primitive]] = {
    kind.LIST: kind for kind in (Resource, ResourceTemplate, McpPrompt)
}
