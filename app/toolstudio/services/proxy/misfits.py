"""Says where a design no longer fits the server behind it."""

from collections.abc import Iterator

from toolstudio.analysis.diff.schemas import schema_changes
from toolstudio.design import renames
from toolstudio.design.edits import apply
from toolstudio.design.merge.field_names import with_fields_renamed
from toolstudio.design.merge.results import missing_sources
from toolstudio.design.tool import INPUT_SCHEMA, OUTPUT_SCHEMA
from toolstudio.design.toolset import Design
from toolstudio.i18n.message import Message
from toolstudio.i18n.notices import Notices
from toolstudio.schema import pointers
from toolstudio.schema.json_values import ABSENT, JsonObject, as_object
from toolstudio.services.proxy.routes import Route, server_binding


def misfits(design: Design, served: Design, routes: list[Route]) -> list[Message]:
    notices = Notices()
    routed, used = {it.designed.name for it in routes}, {it.served.name for it in routes}
    for tool in (tool for tool in design.tools if tool.name not in routed):
        notices.add(Message("The server has no such tool, so it is not served."), tool.name)
    for tool in (tool for tool in design.tools if tool.name in routed):
        for case in (it for it in server_binding(tool).targets if it.when and it.tool not in used):
            lacking = Message("The server has no `{target}`, so calls with `{value}` fail.")
            notices.add(lacking.with_values({"target": case.tool, "value": case.when}), tool.name)
    for route in routes:
        for message in (*_input_misfits(route), *_result_misfits(route)):
            notices.add(message, route.designed.name)
        if (old := route.binding.tool) not in ("", route.served.name):
            renamed = Message("`{old}` was taken to be `{new}` now.")
            notices.add(renamed.with_values({"old": old, "new": route.served.name}))
        if route.designed.notes.callers:
            notices.add(Message("The proxy cannot check who may call a tool."), route.designed.name)
    for tool in (tool for tool in served.tools if tool.name not in used):
        notices.add(Message("The design lacks the server's tool, so it is hidden."), tool.name)
    return notices.messages()


def _input_misfits(route: Route) -> Iterator[Message]:
    """Yields what would break if callers of the design were to call the server instead."""
    names = {INPUT_SCHEMA + at: name for at, name in route.binding.names.items()}
    ours = with_fields_renamed(route.designed, names).document
    theirs = route.served.document
    for name in route.pinned:
        field = pointers.child(f"{INPUT_SCHEMA}/properties", name)
        if pointers.find(theirs, field) is ABSENT:
            yield Message("The server has no argument `{name}` to pin.", name=name)
        else:
            theirs, _ = apply(theirs, renames.remove(theirs, field))
    # The proxy passes on no argument of the server's that the design lacks.
    allowed = _input(ours) | {"additionalProperties": False}
    for change in schema_changes(allowed, _input(theirs), "input"):
        # The proxy sends the defaults that the design changed.
        if change.impact.breaks and not change.kind.endswith("default-changed"):
            yield Message("At the server: {change}", change=change.message)


def _input(document: JsonObject) -> JsonObject:
    return as_object(pointers.find(document, INPUT_SCHEMA))


def _result_misfits(route: Route) -> Iterator[Message]:
    if not route.changes_results:
        return
    if pointers.find(route.served.document, OUTPUT_SCHEMA) is not ABSENT:
        for path in missing_sources(route.designed, route.served):
            yield Message("The server's result declares no `{path}`.", path=path)
    elif not route.binding.sample:
        yield Message("The server lists no result schema, so its text must be JSON that fits ours.")
