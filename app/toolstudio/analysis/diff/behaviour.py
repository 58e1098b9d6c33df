"""Compares the parts of a design that MCP does not list: errors, examples, guards and settings."""

from collections.abc import Iterator

from toolstudio.analysis.diff.change import Change, Impact
from toolstudio.clients.client import SEVERITY_LABELS, Severity
from toolstudio.design.notes import ToolNotes
from toolstudio.design.profiles import Profile
from toolstudio.design.responses.cases import ERRORS, EXAMPLES
from toolstudio.design.responses.convention import FAILURE
from toolstudio.design.settings import ToolsetSettings
from toolstudio.i18n.message import Message
from toolstudio.runtime.binding import Binding
from toolstudio.runtime.notes import ErrorCase
from toolstudio.runtime.replies import error_reply
from toolstudio.schema import pointers
from toolstudio.schema.json_values import pretty


def settings_changes(old: ToolsetSettings, new: ToolsetSettings) -> Iterator[Change]:
    if old.coerces != new.coerces:
        impact = Impact.HARMLESS if new.coerces else Impact.BREAKING
        accepted, refused = Message("Coercion was turned on."), Message("Coercion was turned off.")
        yield Change("coercion-changed", impact, "/coercion", accepted if new.coerces else refused)
    yield from _severity_changes(old.severities, new.severities)
    yield from _profile_changes(old.profiles, new.profiles)
    # The field names of a successful result are in each tool's schema, which is compared
    # separately.
    before, after = old.convention, new.convention
    if [getattr(before, role, "") for role in FAILURE] != [getattr(after, r, "") for r in FAILURE]:
        impact = Impact.POSSIBLY_BREAKING if before else Impact.ROUTING
        yield Change("failures-changed", impact, "/responses", Message("Errors have a new shape."))


def _severity_changes(old: dict[str, Severity], new: dict[str, Severity]) -> Iterator[Change]:
    for rule in (rule for rule in old | new if old.get(rule) != new.get(rule)):
        if rule in new:
            message = Message(
                "The severity of `{rule}` is now {severity}.",
                rule=rule,
                severity=SEVERITY_LABELS[new[rule]],
            )
        else:
            message = Message("The severity of `{rule}` is the default again.", rule=rule)
        pointer = pointers.child(ToolsetSettings.severities.pointer, rule)
        yield Change("severity-changed", Impact.HARMLESS, pointer, message)


def _profile_changes(old: list[Profile], new: list[Profile]) -> Iterator[Change]:
    before, after = ({profile.name: profile for profile in each} for each in (old, new))
    for name in (name for name in before | after if before.get(name) != after.get(name)):
        was, now = before.get(name), after.get(name)
        if was and now:
            only_grew = {*was.tools} <= {*now.tools} and was.pinned == now.pinned
            impact = Impact.ROUTING if only_grew else Impact.POSSIBLY_BREAKING
            message = Message("The profile `{name}` changed.", name=name)
        elif was:
            impact = Impact.BREAKING
            message = Message("The profile `{name}` was removed.", name=name)
        else:
            impact = Impact.HARMLESS
            message = Message("The profile `{name}` was added.", name=name)
        texts = pretty(was.stored) if was else "", pretty(now.stored) if now else ""
        pointer = pointers.child(ToolsetSettings.profiles.pointer, name)
        yield Change("profile-changed", impact, pointer, message, texts)


def notes_changes(old: ToolNotes, new: ToolNotes) -> Iterator[Change]:
    if old == new:
        return
    yield from _error_changes(old.errors, new.errors)
    before, after = ({each.name: each for each in notes.examples} for notes in (old, new))
    for name in before | after:
        if before.get(name) != after.get(name):
            message = _example_message(name in before, name in after).with_values({"name": name})
            yield Change(
                "example-changed", Impact.HARMLESS, pointers.child(EXAMPLES, name), message
            )
    callers = old.callers, new.callers
    if callers[0] != callers[1]:
        impact = Impact.POSSIBLY_BREAKING if callers[1] else Impact.HARMLESS
        message = Message("Who may call it changed.")
        yield Change("callers-changed", impact, ToolNotes.callers.pointer, message, callers)
    if old.binding != new.binding:
        is_same_call = _called(old) == _called(new) or not old.binding
        impact = Impact.HARMLESS if is_same_call else Impact.POSSIBLY_BREAKING
        texts = pretty(old.binding), pretty(new.binding)
        yield Change(
            "binding-changed",
            impact,
            Binding.POINTER,
            Message("How it calls its API changed."),
            texts,
        )
    guards = _guard_text(old), _guard_text(new)
    if guards[0] != guards[1]:
        message = Message("Its guards changed.")
        yield Change("guards-changed", Impact.HARMLESS, ToolNotes.guards.pointer, message, guards)


def _error_changes(old: dict[str, ErrorCase], new: dict[str, ErrorCase]) -> Iterator[Change]:
    """Counts a changed error as a routing change, because a model chooses its next call from it."""
    for code in old | new:
        before, after = old.get(code), new.get(code)
        if before != after:
            message = Message("The error `{code}` changed.")
            if not (before and after):
                added = Message("The error `{code}` was added.")
                message = added if after else Message("The error `{code}` was removed.")
            prose = _error_text(before), _error_text(after)
            place = pointers.child(ERRORS, code)
            yield Change(
                "error-changed", Impact.ROUTING, place, message.with_values({"code": code}), prose
            )


def _error_text(case: ErrorCase | None) -> str:
    return error_reply(case, None).text if case else ""


def _example_message(was_there: bool, is_there: bool) -> Message:
    if was_there and is_there:
        return Message("The example `{name}` changed.")
    added, removed = (
        Message("The example `{name}` was added."),
        Message("The example `{name}` was removed."),
    )
    return added if is_there else removed


def _called(notes: ToolNotes) -> tuple[str, str]:
    return notes.draft_binding.server, notes.operation


def _guard_text(notes: ToolNotes) -> str:
    return "\n".join(notes.guards.values())
