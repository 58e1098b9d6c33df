"""What each button of the binding's form does to a tool's document."""

from toolstudio.design import renames
from toolstudio.design.bindings.cases import for_target, with_each_target
from toolstudio.design.bindings.gaps import argument_places, unplaced_arguments
from toolstudio.design.edits import Edit, TargetRemoved, apply, edit_between, put
from toolstudio.design.references.bindings import binding_in
from toolstudio.design.tool import INPUT_SCHEMA, Tool
from toolstudio.runtime.binding import PATH_PARAMETER, Binding, Location, Pin, Scheme, SchemeKind
from toolstudio.schema import pointers
from toolstudio.schema.json_values import ABSENT, Json, JsonObject, as_list, as_object

WITH_BODY = ("POST", "PUT", "PATCH")
# What says how the result is shaped, which holds whatever the tool calls.
_OF_THE_RESULT = (Binding.sources.key, Binding.cursor.key, Binding.sample.key)
SCHEME_NAMES = {
    SchemeKind.BEARER: "TOKEN",
    SchemeKind.BASIC: "LOGIN",
    SchemeKind.API_KEY: "API_KEY",
    SchemeKind.CLIENT_CREDENTIALS: "CLIENT",
}


def bind(document: JsonObject, request: Binding) -> Edit:
    """Replaces the request that the tool makes. An empty one leaves it to a handler."""
    kept = {key: each for key, each in binding_in(document).stored.items() if key in _OF_THE_RESULT}
    return [put(document, Binding.POINTER, request.stored | kept or ABSENT)]


def bind_by_hand(document: JsonObject) -> Edit:
    # A released design may name its operation only in words, such as `GET /orders/{id}`.
    method, _, path = Tool.from_document(document).notes.operation.partition(" /")
    edit = bind(document, Binding().replace(method=method if path else "GET", path=f"/{path}"))
    return edit + place_arguments(apply(document, edit)[0])


def bind_to_server(document: JsonObject) -> Edit:
    return bind(document, Binding().replace(tool=Tool.from_document(document).name or "tool"))


def place_arguments(document: JsonObject) -> Edit:
    """Gives each argument that has no place the usual one, under its own name."""
    tool = Tool.from_document(document)

    def placed(target: Binding) -> Binding:
        usual = Location.BODY if target.method in WITH_BODY else Location.QUERY
        in_path = PATH_PARAMETER.findall(target.path)
        added = {
            name: {"in": (Location.PATH if name in in_path else usual).value, "name": name}
            for name in unplaced_arguments(for_target(tool, target))
        }
        return target.replace(arguments=_stored_places(target) | added)

    return _change(document, with_each_target(binding_in(document), placed))


def pin_argument(document: JsonObject, name: str, **given: Json) -> Edit:
    """Takes an argument away from the model, and sends a fixed value in its place.

    `given` is the pin's `value` or `variable`. Without either, the argument's default is sent.
    """
    tool, pointer = Tool.from_document(document), pointers.child(f"{INPUT_SCHEMA}/properties", name)
    field = pointers.find(document, pointer)
    known = [as_object(field)[key] for key in ("const", "default") if key in as_object(field)]
    binding = with_pinned_argument(tool, name, **given or ({"value": known[0]} if known else {}))
    if field is ABSENT or binding == binding_in(document):
        raise TargetRemoved
    return renames.remove(document, pointer) + _change(document, binding)


def with_pinned_argument(tool: Tool, name: str, **given: Json) -> Binding:
    """Returns the tool's binding, in which each target that has a place for it gets this pin."""

    def pinned(target: Binding) -> Binding:
        if (place := argument_places(for_target(tool, target)).get(name)) is None:
            return target
        target = _with_pin(target, Pin(place.stored).replace(**given))
        if name in (stored := _stored_places(target)):
            target.update(arguments={key: each for key, each in stored.items() if key != name})
        return target

    return with_each_target(tool.notes.draft_binding, pinned)


def add_pin(document: JsonObject) -> Edit:
    binding = binding_in(document)
    pin = Pin().replace(location="header") if binding.is_http else Pin().replace(name="")
    return _change(document, _with_pin(binding, pin))


def set_scheme(document: JsonObject, kind: SchemeKind | None) -> Edit:
    scheme = Scheme().replace(kind=kind and kind.value)
    if kind is SchemeKind.API_KEY:
        scheme.update(location=Location.HEADER.value, name="X-API-Key")
    options = [{SCHEME_NAMES[kind]: scheme.stored}] if kind else []
    binding = with_each_target(binding_in(document), lambda it: it.replace(security=options))
    return _change(document, binding)


def _stored_places(binding: Binding) -> JsonObject:
    return as_object(binding.stored.get(Binding.arguments.key))


def _with_pin(binding: Binding, pin: Pin) -> Binding:
    return binding.replace(pinned=[*as_list(binding.stored.get(Binding.pinned.key)), pin.stored])


def _change(document: JsonObject, new: Binding) -> Edit:
    if not (notes := Tool.from_document(document).notes).has_target:
        raise TargetRemoved
    return edit_between(notes.draft_binding.stored, new.stored, Binding.POINTER)
