"""The JSON tab, whose text may not parse yet."""

from functools import cached_property

from toolstudio.errors import BadInput
from toolstudio.schema.json_parser import parse
from toolstudio.schema.json_values import pretty
from toolstudio.services.toolsets.commands.json_view import json_base
from toolstudio.services.toolsets.scoring import OpenTool
from toolstudio.services.toolsets.unparsed import unparsed_member


class JsonView:
    def __init__(self, opened: OpenTool) -> None:
        self._opened = opened

    @property
    def is_unparsed(self) -> bool:
        return self._opened.unparsed is not None

    @property
    def text(self) -> str:
        unparsed = self._opened.unparsed
        return pretty(self._opened.tool.definition) if unparsed is None else unparsed

    @property
    def base(self) -> str:
        if not self.is_unparsed:
            return json_base(self.text)
        started_from = self._opened.unparsed_base or ""
        return json_base(started_from, unparsed_member(self.text, started_from))

    @cached_property
    def fault(self) -> BadInput | None:
        if not self.is_unparsed:
            return None
        try:
            parse(self.text)
        except BadInput as fault:
            return fault
        return None
