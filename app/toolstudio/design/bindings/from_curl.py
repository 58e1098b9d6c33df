"""Makes a binding, and the arguments that it needs, from the request of a `curl` command.

Pasted commands often hold real credentials, so no value that may be one is ever stored.
"""

import re
from collections import defaultdict
from urllib.parse import parse_qsl, urlsplit

from toolstudio.design.bindings.curl_command import CurlRequest
from toolstudio.design.bindings.edits import bind
from toolstudio.design.edits import Edit, edit_between
from toolstudio.design.naming import unused_name
from toolstudio.design.tool import INPUT_SCHEMA
from toolstudio.runtime.binding import Binding, Location, variable_for
from toolstudio.schema import pointers
from toolstudio.schema.inference import infer_schema
from toolstudio.schema.json_parser import parse
from toolstudio.schema.json_values import Json, JsonObject, as_list, as_object

_SECRET_NAME = re.compile(
    r"(?i)^key$|(api|service|access|subscription)[-_]?key|secret|passw|session|signature|^auth$"
    r"|authorization|(?<!page)(?<!page[-_])(?<!next)(?<!next[-_])(?<!max[-_])token$"
)
_RANDOM = re.compile(r"(?=.*[0-9])[A-Za-z0-9_:=+.%-]{20,}")
_ID = re.compile(r"(?i)[0-9]+|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_PLACEHOLDER = re.compile(r"\{\{?(\w+)\}?\}|[:$](\w+)|<(\w+)>")
# A browser adds these by itself, and so does the server's HTTP client.
_USUAL_HEADER = re.compile(
    "accept-(encoding|language)|content-(type|length)|user-agent|origin|referer|host|connection"
    "|cache-control|pragma|priority|dnt|sec-.*|if-.*"
)
# Any other header's value might be a credential under a name that is not known here.
_PUBLIC_HEADER = re.compile("accept|.*version")


def bind_to_request(document: JsonObject, request: CurlRequest) -> Edit:
    builder = _Builder()
    binding = builder.binding_for(request)
    old = pointers.find(document, INPUT_SCHEMA)
    new = {"type": "object"} | as_object(old)
    designed = as_object(new.get("properties"))
    new["properties"] = designed | builder.fields | designed
    in_path = [name for name, place in binding.arguments.items() if place.location is Location.PATH]
    required = as_list(new.get("required"))
    if missing := [name for name in in_path if name not in required]:
        new["required"] = required + missing
    return edit_between(old, new, INPUT_SCHEMA) + bind(document, binding)


class _Builder:
    def __init__(self) -> None:
        self.fields: JsonObject = {}
        self._places: JsonObject = {}
        self._pinned: list[JsonObject] = []

    def binding_for(self, request: CurlRequest) -> Binding:
        url, headers = urlsplit(request.url), dict(request.headers)
        binding = Binding().replace(
            server=f"{url.scheme}://{url.netloc.rpartition('@')[2]}",
            method=request.method,
            path=self._path(url.path),
        )
        self._add_form(Location.QUERY, parse_qsl(url.query, keep_blank_values=True))
        binding.update(**self._body(request))
        kind = headers.get("authorization", "Basic" * ("@" in url.netloc)).partition(" ")[0].lower()
        if kind in ("bearer", "basic"):
            headers.pop("authorization", None)
            binding.update(security=[{"TOKEN" if kind == "bearer" else "LOGIN": {"type": kind}}])
        for name, value in headers.items():
            if _PUBLIC_HEADER.fullmatch(name):
                self._pinned.append({"in": "header", "name": name, "value": value})
            elif not _USUAL_HEADER.fullmatch(name):
                self._pin_to_variable(Location.HEADER, name)
        return binding.replace(arguments=self._places, pinned=self._pinned)

    def _path(self, path: str) -> str:
        segments = path.split("/")
        for position, segment in enumerate(segments):
            named = _PLACEHOLDER.fullmatch(segment)
            owner = re.sub(r"\W|s$", "", segments[position - 1]) if position else ""
            name = unused_name(
                named[named.lastindex or 0] if named else f"{owner}_id".lstrip("_"), self.fields
            )
            if named or _ID.fullmatch(segment):
                self._add_argument(Location.PATH, name, {"type": "string"})
            elif _RANDOM.fullmatch(segment):
                self._pin_to_variable(Location.PATH, name := f"segment_{position}")
            else:
                continue
            segments[position] = f"{{{name}}}"
        return "/".join(segments) or "/"

    def _body(self, request: CurlRequest) -> JsonObject:
        """Adds the body's arguments, and returns the binding's members that describe it."""
        if request.parts:
            parts = [(name, text) for name, _, text in (it.partition("=") for it in request.parts)]
            self._add_form(Location.BODY, parts)
            files = [name for name, text in parts if text.startswith("@")]
            return {"media_type": "multipart/form-data", "files": files}
        if not (text := "&".join(request.data)):
            return {}
        stated = request.headers.get("content-type", "")
        if "json" in stated or text.lstrip().startswith(("{", "[")):
            self._add_json(parse(text))
            return {"media_type": stated or "application/json"}
        if stated and "form" not in stated:
            self._add_argument(Location.BODY, "", {"type": "string"})
        else:
            self._add_form(Location.BODY, parse_qsl(text, keep_blank_values=True))
        return {"media_type": stated or "application/x-www-form-urlencoded"}

    def _add_json(self, body: Json) -> None:
        for name, value in body.items() if isinstance(body, dict) else [("", body)]:
            self._add(Location.BODY, name, value)

    def _add_form(self, location: Location, pairs: list[tuple[str, str]]) -> None:
        values = defaultdict(list)
        for name, text in pairs:
            values[name].append(_typed(text))
        for name, each in values.items():
            self._add(location, name, each if len(each) > 1 else each[0])

    def _add(self, location: Location, name: str, value: Json) -> None:
        if _SECRET_NAME.search(name):
            self._pin_to_variable(location, name)
        else:
            self._add_argument(location, name, infer_schema([value]))

    def _add_argument(self, location: Location, name: str, schema: JsonObject) -> None:
        argument = unused_name(name or "body", self.fields)
        self.fields[argument] = schema
        self._places[argument] = {"in": location.value, "name": name}

    def _pin_to_variable(self, location: Location, name: str) -> None:
        self._pinned.append({"in": location.value, "name": name, "env": variable_for(name)})


def _typed(text: str) -> Json:
    """A query has only text. Longer numbers are more often codes than quantities."""
    return parse(text) if re.fullmatch("true|false|0|[1-9][0-9]{0,3}", text) else text
