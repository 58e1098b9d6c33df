"""A binding says what a tool calls: an HTTP operation, or a tool of another MCP server.

It never holds a secret.
"""

import re
from collections.abc import Iterable, Mapping
from enum import StrEnum

from toolstudio.schema import pointers
from toolstudio.schema.json_values import ABSENT, Json, JsonObject, as_list, as_object, as_text
from toolstudio.schema.model import (
    JsonModel,
    Member,
    as_stripped,
    as_texts,
    as_texts_by_key,
    list_of,
    one_of,
)

PATH_PARAMETER = re.compile(r"\{([^{}]+)\}")
# A source that starts with this names a header of the response, and not a place in its body.
FROM_HEADER = "header:"
# The style of a file in the body. Its argument is base64, and the API gets the bytes.
BASE64 = "base64"
# What the model is told when the outcome of a write is not known.
MAY_BE_DONE = "The change may have been made. Check before you call again, and tell the user."
_WORD = re.compile(r"[A-Z]+(?![a-z])[0-9]*|[A-Z]?[^\W_A-Z]+")


class Location(StrEnum):
    PATH = "path"
    QUERY = "query"
    HEADER = "header"
    COOKIE = "cookie"
    BODY = "body"


class Place(JsonModel):
    """Where a value goes in the request, and how it is written there."""

    location = Member("in", one_of(Location, None))
    # In the body, a value with no name is the whole body.
    name = Member("name", as_stripped)
    # One of OpenAPI's styles, `json` or `BASE64`. Empty means the usual one for the location.
    style = Member("style", as_stripped)
    explode = Member("explode", lambda value: value if isinstance(value, bool) else None)


class Pin(Place):
    """A value that the API needs and that the model must not see or choose."""

    value = Member[Json]("value", lambda value: None if value is ABSENT else value)
    # The environment variable that holds the value, if it is not a constant.
    variable = Member("env", as_stripped)


class SchemeKind(StrEnum):
    BEARER = "bearer"
    BASIC = "basic"
    API_KEY = "apiKey"
    CLIENT_CREDENTIALS = "oauth2"


class Scheme(Place):
    """One way to authenticate. Only an API key has a place of its own."""

    kind = Member("type", one_of(SchemeKind, SchemeKind.BEARER))
    token_url = Member("tokenUrl", as_stripped)
    scopes = Member("scopes", as_texts)


def variable_for(scheme_name: str) -> str:
    return "_".join(["UPSTREAM", *_WORD.findall(scheme_name)]).upper()


def _read_security(stored: Json) -> list[dict[str, Scheme]]:
    return [
        {name: Scheme(as_object(scheme)) for name, scheme in as_object(option).items()}
        for option in as_list(stored)
    ]


def _read_arguments(stored: Json) -> dict[str, Place]:
    places = {name: Place(as_object(place)) for name, place in as_object(stored).items()}
    return {name: place for name, place in places.items() if place.location}


def _read_sources(stored: Json) -> dict[str, str | None]:
    return {at: each if isinstance(each, str) else None for at, each in as_object(stored).items()}


def own_key(name: str) -> str:
    """Returns the source of a field that has none listed."""
    return pointers.child("", name)


def source_of(sources: Mapping[str, str | None], name: str, places: Iterable[str]) -> str | None:
    """`places` are the field's pointers. It has one in each option of a union that declares it."""
    return next((sources[at] for at in places if at in sources), own_key(name))


class Binding(JsonModel):
    POINTER = "/notes/binding"

    # The name of the other MCP server's tool. A binding has either this or an HTTP method.
    tool = Member("tool", as_stripped)
    # The one argument of that tool, if it takes all of ours inside an object.
    wrapper = Member("wrapper", as_stripped)
    server = Member("server", as_stripped)
    method = Member("method", lambda value: as_stripped(value).upper() or "GET")
    path = Member("path", as_stripped)
    media_type = Member("mediaType", as_stripped)
    # The parts of a multipart body that are sent as files.
    files = Member("files", as_texts)
    # Any one of these options will do. Each has the schemes that it needs, by their names.
    security = Member("security", _read_security)
    arguments = Member("arguments", _read_arguments)
    pinned = Member("pinned", list_of(Pin))
    # The target's name for each field that was renamed, by its pointer in the input schema. An
    # HTTP operation's own arguments are not here, since their places name them.
    names = Member("names", as_texts_by_key)
    # Where a field of the result comes from, by its pointer in the result's schema. A source is a
    # pointer into the API's value for the enclosing object, or None for a field that the server
    # works out. A field that is not listed comes from the key of its own name.
    sources = Member("sources", _read_sources)
    # The source of the next page's cursor, if the result has one.
    cursor = Member("cursor", as_stripped)
    # The response that the result was shaped from, with its values masked.
    sample = Member[Json]("sample", lambda value: None if value is ABSENT else value)
    # The code of the designed error for each status, such as `404` or `5XX`. A tool of an MCP
    # server has no statuses, so there the key is a phrase that its error contains.
    errors = Member("errors", as_texts_by_key)

    # The argument whose value picks one of the cases. It is not sent.
    switch = Member("switch", as_stripped)
    # Each is the part of a binding that holds for one value. `targets` says how they add up.
    cases = Member("cases", lambda value: list(map(as_object, as_list(value))))
    # In a case: its value, the arguments that it does not take, and the optional ones it needs.
    when = Member("when", as_text)
    omits = Member("omits", as_texts)
    requires = Member("requires", as_texts)

    @property
    def is_http(self) -> bool:
        return any(Binding.method.key in each for each in (self.stored, *self.cases))

    @property
    def all_pins(self) -> list[Pin]:
        """Those of its cases too."""
        return [pin for each in (self.stored, *self.cases) for pin in Binding(each).pinned]

    @property
    def targets(self) -> list["Binding"]:
        """Returns a whole binding for each case, or just this one if it has none."""
        shared = {key: each for key, each in self.stored.items() if key != Binding.cases.key}
        return [Binding(_with_case(shared, case)) for case in self.cases] or [self]


def _with_case(shared: JsonObject, case: JsonObject) -> JsonObject:
    """A case adds to the pinned values and to each object, and replaces any other member."""
    whole = shared | case
    for key in shared.keys() & case.keys():
        if key == Binding.pinned.key:
            whole[key] = as_list(shared[key]) + as_list(case[key])
        elif isinstance(case[key], dict):
            whole[key] = as_object(shared[key]) | case[key]
    return whole
