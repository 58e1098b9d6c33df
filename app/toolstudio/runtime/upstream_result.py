"""Turns an API's answer into the designed result: only its fields, under their designed names."""

from collections.abc import Mapping

from toolstudio.runtime.binding import FROM_HEADER, Binding, own_key, source_of
from toolstudio.runtime.notes import Convention
from toolstudio.runtime.replies import Rows
from toolstudio.runtime.schema_parts import SchemaPart
from toolstudio.runtime.served_tool import ServedTool
from toolstudio.schema import pointers
from toolstudio.schema.json_values import ABSENT, Json, JsonObject, as_list, as_object


def shape_result(
    tool: ServedTool, binding: Binding, body: Json, headers: Mapping[str, str], origin: str
) -> Json:
    """`origin` is what the result cites as its source."""
    shaper, root = _Shaper(tool, binding, headers), SchemaPart(tool.schema or {})
    result = shaper.shape(root, body)
    if isinstance(result, list):
        return tool.wrap_rows(Rows(result)) if root.items.starts else result
    if not isinstance(result, dict):
        return result
    sources = {name: shaper.source(name, part) for name, part in root.fields.items()}
    computed = {name for name, source in sources.items() if source is None}
    cursor = next((name for name in sources if sources[name] == binding.cursor != ""), "")
    is_last_page = bool(cursor) and not result.get(cursor)
    completed = _completed(tool, result, computed, origin, is_last_page)
    if result.get(cursor):
        has_more, rows = (tool.convention or Convention()).has_more, tool.list_field or ""
        completed |= {has_more: True} if has_more in computed else {}
        # The API's next page starts after all its rows, so it would skip those that were cut.
        if len(as_list(completed.get(rows))) < len(as_list(result.get(rows))):
            del completed[cursor]
    return completed


def _completed(
    tool: ServedTool, result: JsonObject, computed: set[str], origin: str, is_last_page: bool
) -> JsonObject:
    """Cuts the rows to their cap, and fills in the convention's fields that the API lacks."""
    names, field = tool.convention or Convention(), tool.list_field or ""
    rows, total = result.get(field, []), str(result.get(names.total))
    # Many APIs send their count as text.
    if total.isdecimal() and tool.fields.get(names.total, {}).get("type") == "integer":
        result = result | {names.total: int(total)}
    if not (field and isinstance(rows, list)):
        usual = as_object(tool.wrap_rows(Rows([result], source=origin)))
        return result | {name: usual[name] for name in usual if name in computed}
    usual = tool.wrap_rows(Rows(rows, int(total) if total.isdecimal() else None, source=origin))
    # Some APIs report a failure with status 200. That must not pass for an empty list.
    taken = computed | ({field} if field in result or (computed and total == "0") else set())
    if len(usual[field]) < len(rows):
        taken.add(names.has_more)
    elif is_last_page:
        # The total counts the earlier pages too, so it does not show that rows are left.
        alone = tool.wrap_rows(Rows(rows))
        usual |= {name: alone[name] for name in (names.has_more, names.guidance) if name in alone}
    return result | {name: usual[name] for name in usual if name in taken}


class _Shaper:
    def __init__(self, tool: ServedTool, binding: Binding, headers: Mapping[str, str]) -> None:
        self._tool, self._sources, self._headers = tool, binding.sources, headers
        self._takes_null: dict[SchemaPart, bool] = {}

    def shape(self, part: SchemaPart, value: Json) -> Json:
        if isinstance(value, list) and (part.items.starts or not part.fields):
            return [self.shape(part.items, item) for item in value]
        # An object may wrap a list or a scalar, which one of its fields then takes whole.
        wraps = any(self.source(name, field) == "" for name, field in part.fields.items())
        if not (isinstance(value, dict) or wraps):
            return value
        found = {name: self._find(name, field, value) for name, field in part.fields.items()}
        return self._other_members(part, as_object(value)) | {
            name: self.shape(part.fields[name], member)
            for name, member in found.items()
            if member is not ABSENT and (member is not None or self._may_be_null(part.fields[name]))
        }

    def source(self, name: str, field: SchemaPart) -> str | None:
        return source_of(self._sources, name, field.starts)

    def _find(self, name: str, field: SchemaPart, value: Json) -> Json:
        if (source := self.source(name, field)) is None:
            return ABSENT
        if source.startswith(FROM_HEADER):
            return self._headers.get(source.removeprefix(FROM_HEADER).lower(), ABSENT)
        return pointers.find(value, source)

    def _other_members(self, part: SchemaPart, value: JsonObject) -> JsonObject:
        if not part.takes_other_keys:
            return {}
        used = {self.source(name, field) for name, field in part.fields.items()}
        return {
            key: self.shape(part.other_values, member)
            for key, member in value.items()
            if key not in part.fields and own_key(key) not in used
        }

    def _may_be_null(self, field: SchemaPart) -> bool:
        """Many APIs send null for a field that their document only calls optional."""
        if field not in self._takes_null:
            self._takes_null[field] = field.takes_null(self._tool.output)
        return self._takes_null[field]
