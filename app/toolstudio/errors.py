"""All that the studio refuses on purpose. Pages and commands each word these in one place."""

from collections.abc import Sequence

from toolstudio.i18n.message import Message


class StudioError(Exception):
    def __init__(self, message: Message, details: Sequence[Message] = ()) -> None:
        super().__init__(message)
        self.message = message
        self.details = details

    def __str__(self) -> str:
        return "\n".join(map(str, [self.message, *self.details]))

    def __reduce__(self) -> tuple[object, ...]:
        """To cross between processes, whatever arguments a subclass takes."""
        return type(self).__new__, (type(self), *self.args), vars(self)


class BadInput(StudioError):
    """The input cannot be used as it is."""


class BadSyntax(BadInput):
    def __init__(self, language: str, reason: Message, line: int, column: int) -> None:
        message = Message("Invalid {language} at line {line}, column {column}: {reason}")
        place = {"line": line, "column": column}
        super().__init__(message.with_values({"language": language, "reason": reason, **place}))
        self.line = line
        self.column = column


class BadSetting(BadInput):
    def __init__(self, name: str, advice: Message | str) -> None:
        super().__init__(Message("`{name}` cannot be used. {advice}", name=name, advice=advice))


class TooLarge(BadInput):
    """The input is past one of the stated limits."""


class NotFound(StudioError):
    pass


class Forbidden(StudioError):
    """The person may see the thing, but not do this to it."""


class Throttled(StudioError):
    pass


class Conflict(StudioError):
    """The document no longer holds what the author of an edit last saw."""


class Unavailable(StudioError):
    """Nothing is wrong with the request, and trying it again later may work."""


class EtagMismatch(Conflict):
    pass
