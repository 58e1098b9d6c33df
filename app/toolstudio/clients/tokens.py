"""Counts what a tool costs in a vendor's prompt.

No vendor publishes its rendering, and only OpenAI its tokenizer. The manual gives the
method and the measured errors.
"""

from collections.abc import Callable
from dataclasses import dataclass

from toolstudio.clients import tokenizer
from toolstudio.schema.json_values import Json, JsonObject, as_object, as_text
from toolstudio.schema.walk import Node


@dataclass(frozen=True)
class TokenCounter:
    label: str
    # The models that `overhead` holds for.
    models: str
    # The tokens that each request costs once, however many tools there are.
    overhead: int
    # Whether the vendor's own tokenizer is not the one that we count with.
    estimated: bool
    # Renders a tool from its name, description and input schema.
    render_parts: Callable[[str, str, JsonObject], str]
    render_field: Callable[[JsonObject, Node], str]
    count: Callable[[str], int] = tokenizer.count

    def render(self, definition: Json) -> str:
        """Returns the tool as a model sees it, without title, annotations or output schema."""
        tool = as_object(definition)
        name, description = as_text(tool.get("name")), as_text(tool.get("description"))
        return self.render_parts(name, description, as_object(tool.get("inputSchema")))

    def tool_tokens(self, definition: Json) -> int:
        return self.count(self.render(definition))

    def field_tokens(self, root: JsonObject, field: Node) -> int:
        return self.count(self.render_field(root, field))
