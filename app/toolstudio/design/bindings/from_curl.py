"""Makes a binding, and the arguments that it needs, from the request of a `curl` command.

Pasted commands often hold real credentials, so no value that may be one is ever stored.
"""

import re
from collections import defaultdict
from itertools import pairwise
from urllib.parse import parse_qsl, urlsplit

from toolstudio.design.bindings.curl_command import CurlRequest
from toolstudio.design.bindings.edits import SCHEME_NAMES, bind
from toolstudio.design.edits import Edit, edit_between
from toolstudio.design.naming import unused_name
from toolstudio.design.tool import INPUT_SCHEMA
from toolstudio.runtime.binding import Binding, Location, SchemeKind, variable_for
from toolstudio.schema import pointers
from toolstudio.schema.inference import infer_schema
from toolstudio.schema.json_parser import parse
from toolstudio.schema.json_values import Json, JsonObject, as_list, as_object

_SECRET_NAME = re.compile(
    r"(?i)(api|app|auth|service|access|subscription|client|consumer|private)[-_]?key"
    r"|^(key|auth|appid|pwd)$|secret|passw|session|signature|authorization|token$"
)
_NOT_A_SECRET = re.compile(r"(?i)(page|next|max|continuation|pagination|sync)[-_]?token$")
_RANDOM = re.compile(r"(?=.*[0-9])[A-Za-z0-9_:=+.%-]{20,}")
# A number, a UUID, MongoDB's ObjectId, or an id with its kind in front, such as `cus_NffrFe…`.
_ID = re.compile(
    r"[0-9]+|(?i:[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})|[0-9a-f]{24}"
    r"|[a-z]{2,5}_(?=.*[A-Z])[A-Za-z0-9]{14,}"
)
_PLACEHOLDER = re.compile(r"\$?\{\{?([\w-]+)\}?\}|<([\w-]+)>|^[:$](\w+)$")
# A browser adds these by itself, and so does the server's HTTP client.
_USUAL_HEADER = re.compile(
    "accept-(encoding|language)|content-(type|length)|user-agent|origin|referer|host|connection"
    "|cache-control|pragma|priority|dnt|sec-.*|if-(none-match|modified-since)"
)
# These differ from call to call. With one idempotency key, only the first write would be made.
_PER_CALL_HEADER = re.compile("(x-)?(idempotency-key|request-id)|if-.*")
# Any other header's value might be a credential under a name that is not known here.
_PUBLIC_HEADER = re.compile("accept|prefer|.*version")


def bind_to_request(document: JsonObject, request: CurlRequest) -> Edit:
    builder = _Builder()
    binding = builder.binding_for(request)
    old = pointers.find(document, INPUT_SCHEMA)
    new = {"type": "object"} | as_object(old)
    designed = as_object(new.get("properties"))
    added = {name: field for name, field in builder.fields.items() if name not in designed}
    new["properties"] = designed | added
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
        query = "&".join([url.query, *request.query])
        self._add_form(Location.QUERY, parse_qsl(query, keep_blank_values=True))
        binding.update(**self._body(request))
        kind = headers.get("authorization", "Basic" if "@" in url.netloc else "")
        if (kind := kind.partition(" ")[0].lower()) in ("bearer", "basic"):
            headers.pop("authorization", None)
            binding.update(security=[{SCHEME_NAMES[SchemeKind(kind)]: {"type": kind}}])
        for name, value in headers.items():
            if not _USUAL_HEADER.fullmatch(name):
                self._add_header(name, value)
        return binding.replace(arguments=self._places, pinned=self._pinned)

    def _add_header(self, name: str, value: str) -> None:
        if _PUBLIC_HEADER.fullmatch(name):
            self._pinned.append({"in": "header", "name": name, "value": value})
        elif _PER_CALL_HEADER.fullmatch(name):
            self._add_argument(Location.HEADER, name, {"type": "string"})
        else:
            self._pin_to_variable(Location.HEADER, name)

    def _path(self, path: str) -> str:
        pairs = enumerate(pairwise(path.split("/")), start=1)
        return "/" + "/".join(self._segment(segment, before, n) for n, (before, segment) in pairs)

    def _segment(self, segment: str, before: str, position: int) -> str:
        """Returns the segment as the binding's path has it. `before` is the one on its left."""
        is_version = segment.isdecimal() and before in ("", "api")
        if _ID.fullmatch(segment) and not is_version:
            owner = re.sub(r"\W|s$", "", before) if re.fullmatch(r"[a-zA-Z_-]+", before) else ""
            return self._path_argument(f"{owner}_id".lstrip("_"))
        if _RANDOM.fullmatch(segment):
            self._pin_to_variable(Location.PATH, name := f"segment_{position}")
            return f"{{{name}}}"
        return _PLACEHOLDER.sub(lambda it: self._path_argument(it[it.lastindex or 0]), segment)

    def _path_argument(self, wanted: str) -> str:
        """Adds the argument, and returns its placeholder."""
        name = unused_name(wanted, self.fields)
        self._add_argument(Location.PATH, name, {"type": "string"})
        return f"{{{name}}}"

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
        if "=" not in text or (stated and "form" not in stated):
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
        if _SECRET_NAME.search(name) and not _NOT_A_SECRET.search(name):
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
