"""Makes sure that no export drops a pinned value in silence."""

from collections.abc import Iterator

from toolstudio.design.toolset import Design
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message
from toolstudio.i18n.notices import Notices
from toolstudio.runtime.binding import Pin


def left_to_the_caller(design: Design, notices: Notices) -> Design:
    """For a format that only describes tools, and makes no calls."""
    message = Message("This format sends no pinned values, so your own code must add `{name}`.")
    for tool in design.tools:
        for pin in tool.notes.draft_binding.all_pins:
            notices.add(message.with_values({"name": pin.name}), tool.name)
    return design


def constants_only(design: Design, _: Notices) -> Design:
    """For a generated server, which gives its handlers constants."""
    message = Message(
        "A handler gets only pinned constants, and `{name}` has none. Give it one, or bind the "
        "tool to an HTTP operation, or use the proxy."
    )
    pins = [(tool, pin) for tool, pin in _of_handlers(design) if pin.variable or pin.value is None]
    _refuse(pins, message)
    return design


def none_for_handlers(design: Design, _: Notices) -> Design:
    """For code that has no way to give a handler a value."""
    message = Message(
        "This format cannot send the pinned `{name}`. Export a Python or a TypeScript server, or "
        "use the proxy."
    )
    _refuse(list(_of_handlers(design)), message)
    return design


def _of_handlers(design: Design) -> Iterator[tuple[str, Pin]]:
    for tool in (tool for tool in design.tools if not tool.notes.binding):
        yield from ((tool.name, pin) for pin in tool.notes.draft_binding.all_pins)


def _refuse(pins: list[tuple[str, Pin]], message: Message) -> None:
    reasons = Notices()
    for tool, pin in pins:
        reasons.add(message.with_values({"name": pin.name}), tool)
    if pins:
        raise BadInput(Message("A pinned value would not be sent."), reasons.messages())
