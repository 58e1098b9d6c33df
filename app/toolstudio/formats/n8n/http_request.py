"""Writes a binding's request as expressions, which send only the arguments that were given.

This follows `runtime/upstream_request.py`. n8n's own lists of parameters would not do, because they
send every entry, even an empty one.
"""

from typing import NamedTuple

from toolstudio.design import limits
from toolstudio.formats.n8n import from_ai
from toolstudio.formats.n8n.arguments import Declared
from toolstudio.formats.n8n.credentials import secret_places
from toolstudio.formats.n8n.javascript import expression, literal, object_of
from toolstudio.runtime.binding import PATH_PARAMETER, Binding, Location, Place
from toolstudio.runtime.parameter_styles import DELIMITERS, escape, explodes_in_a_form
from toolstudio.runtime.schema_parts import SchemaPart
from toolstudio.schema.json_values import Json, JsonObject

_BAD_HEADER = "A header cannot hold a line break"
_BAD_PATH = "A value in the path is empty, or has . or .. as a part. Nothing was sent"


class RequestValue(NamedTuple):
    place: Place
    # The JavaScript that gives it.
    code: str
    is_scalar: bool
    is_pinned: bool = False


class RequestWriter:
    def __init__(
        self, binding: Binding, schema: JsonObject, arguments: dict[str, Declared]
    ) -> None:
        self._binding, places, fields = binding, binding.arguments, SchemaPart(schema).fields
        self._values: list[RequestValue] = []
        size = 0
        for name, declared in arguments.items():
            value = _argument(places[name], declared, _renames(fields[name], binding.names))
            limits.check_expansion(size := size + len(value.code))
            self._values.append(value)
        # Pinned values come last, so that they win wherever a later value replaces an earlier one.
        self._values += [
            RequestValue(pin, literal(pin.value), not isinstance(pin.value, dict | list), True)
            for pin in binding.pinned
            if not pin.variable
        ]

    def at(self, location: Location) -> list[RequestValue]:
        return [value for value in self._values if value.place.location is location]

    def url(self) -> str:
        in_path = {value.place.name: value for value in self.at(Location.PATH)}
        address = f"{self._binding.server.rstrip('/')}/{self._binding.path.removeprefix('/')}"
        # Every second piece is the name of a parameter.
        start, *pieces = PATH_PARAMETER.split(self._binding.path)
        start = address.removesuffix(self._binding.path.removeprefix(start))
        statements, url = [], [literal(start)]
        numbers = {name: number for number, name in enumerate(dict.fromkeys(pieces[::2]))}
        if pieces:
            parts = ", ".join(_path_text(in_path[name]) for name in numbers)
            statements.append(f"const path = [{parts}];")
            # n8n refuses a text that is no address, and shows it to the model.
            statements.append(f"if (path.some(leavesPath)) return {literal(_BAD_PATH)};")
        for name, following in zip(pieces[::2], pieces[1::2], strict=True):
            url += [f"path[{numbers[name]}]", *([literal(following)] if following else [])]
        if self.at(Location.QUERY):
            statements.append(f"const query = {self._encoded(Location.QUERY, '&')};")
            url.append(f"(query && {literal('&' if '?' in address else '?')} + query)")
        return expression([*statements, f"return {' + '.join(url)};"])

    def headers(self) -> str:
        values = self.at(Location.HEADER)
        pairs = [f"[{literal(each.place.name.lower())}, {_header_text(each)}]" for each in values]
        if self.at(Location.COOKIE):
            pairs.append(f"['cookie', optional({self._encoded(Location.COOKIE, '; ')})]")
        kept = f"[{', '.join(pairs)}].filter(([, value]) => given(value))"
        return expression(
            [
                f"const headers = {kept};",
                # n8n would drop such a character unnoticed. It refuses a text that is not JSON.
                "if (headers.some(([, value]) => /[\\x00-\\x1f\\x7f]/.test(value))) "
                f"return {literal(_BAD_HEADER)};",
                "return JSON.stringify(Object.fromEntries(headers.map(([k, y]) => [k, utf8(y)])));",
            ]
        )

    def body(self) -> str:
        values, media_type = self.at(Location.BODY), self._binding.media_type or "json"
        if media_type.startswith("application/x-www-form-urlencoded"):
            return expression([f"return {self._encoded(Location.BODY, '&')};"])
        whole = next((value.code for value in values if not value.place.name), None)
        members = [f"{literal(each.place.name)}: {each.code}" for each in values if each.place.name]
        body = (
            whole if whole and not members else object_of([f"...{whole}"] * bool(whole) + members)
        )
        # `JSON.stringify` leaves out a member that is undefined.
        write = "JSON.stringify" if "json" in media_type else "text"
        return expression([f"return {write}({body});"])

    def _encoded(self, location: Location, separator: str) -> str:
        """An object's keys can become names, so a fixed name is kept from every other value."""
        values = self.at(location)
        fixed = [*(each.place for each in values if each.is_pinned), *secret_places(self._binding)]
        names = [escape(place.name) for place in fixed if place.location is location]
        pairs = [f"...{_form_pairs(each)}" for each in values if not each.is_pinned]
        if pairs and names:
            pairs = [f"...[{', '.join(pairs)}].filter(([k]) => !{literal(names)}.includes(k))"]
        pairs += [f"...{_form_pairs(each)}" for each in values if each.is_pinned]
        return f"encoded([{', '.join(pairs)}], {literal(separator)})"


def _argument(place: Place, declared: Declared, renames: list[Json]) -> RequestValue:
    code, is_scalar = from_ai.call(declared.call), declared.type != "json"
    if declared.call.default == "":
        code = f"optional({code})"
    # Outside JSON, a number is written just as the model wrote it.
    has_types = place.location is Location.BODY or place.style == "json" or not is_scalar
    if declared.call.type != declared.type and has_types:
        code = f"parsed({code})"
    if renames:
        code = f"renamed({code}, {literal(renames)}, 0)"
    return RequestValue(place, code, is_scalar)


def _renames(argument: SchemaPart, names: dict[str, str]) -> list[Json]:
    """Returns the table that the helper `renamed` reads, if any field within was renamed."""
    parts, rows = [argument], {tuple(argument.starts): 0}

    def row_of(part: SchemaPart) -> int:
        if part.starts and tuple(part.starts) not in rows:
            rows[tuple(part.starts)] = len(parts)
            parts.append(part)
        return rows.get(tuple(part.starts), -1)

    table: list[Json] = []
    for part in parts if names else ():
        fields = [
            [key, next((names[at] for at in field.starts if at in names), key), row_of(field)]
            for key, field in part.fields.items()
        ]
        table.append(
            {"fields": fields, "items": row_of(part.items), "others": row_of(part.other_values)}
        )
    has_renames = any(key != name for row in table for key, name, _ in row["fields"])
    return table if has_renames else []


def _code(value: RequestValue) -> str:
    return f"JSON.stringify({value.code})" if value.place.style == "json" else value.code


def _form_pairs(value: RequestValue) -> str:
    place, name = value.place, literal(escape(value.place.name))
    if value.is_pinned and value.is_scalar and place.location is Location.COOKIE:
        return f"[[{name}, text({value.code})]]"
    if not place.name:
        return f"wholeForm({value.code})"
    if value.is_scalar or place.style == "json":
        return f"pair({name}, {_code(value)})"
    if place.style == "deepObject":
        return f"nested({name}, {value.code})"
    if explodes_in_a_form(place):
        return f"exploded({name}, {value.code})"
    return f"joined({name}, {value.code}, {literal(DELIMITERS.get(place.style, ','))})"


def _path_text(value: RequestValue) -> str:
    place, explodes = value.place, bool(value.place.explode)
    if place.style == "matrix":
        pairs = _form_pairs(value._replace(place=place.replace(style="form", explode=explodes)))
        return f"{pairs}.map((each) => ';' + each.join('=')).join('')"
    if place.style == "label":
        return "'.' + " + _joined(value, f"{_code(value)} ?? ''", "esc", "." if explodes else ",")
    return _joined(value, f"{_code(value)} ?? ''", "esc", ",")


def _header_text(value: RequestValue) -> str:
    if value.is_scalar:
        return f"text({_code(value)})"
    return f"[{_code(value)}].filter(given).map((x) => {_joined(value, 'x', 'text', ',')})[0]"


def _joined(value: RequestValue, code: str, write: str, separator: str) -> str:
    if value.is_scalar:
        return f"{write}({code})"
    return f"pieces({code}, {write}, '{'=' if value.place.explode else ','}').join('{separator}')"
