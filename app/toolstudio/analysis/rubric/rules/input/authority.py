"""Axis 3: arguments that a model must not control, or cannot know."""

import re

from toolstudio.analysis.rubric.context import ToolContext
from toolstudio.analysis.rubric.example_builders import TEXT, taking
from toolstudio.analysis.rubric.rule import Axis, Hit, Hits, rule
from toolstudio.analysis.text.names import VerbEffect
from toolstudio.clients.client import Severity
from toolstudio.i18n.message import Message

_SECRET = re.compile(
    r"(?:^|_)(?:(?:api|access|secret|private|service|auth)_?key|(?:access|auth|bearer|api|refresh"
    r"|session|github|bot)_?token|client_secret|password|passwd|credentials|authorization)$|^secret$"
)
_SECRET_PROSE = re.compile(r"(?i)bearer|auth|api (?:key|token)|인증")
_KEEPS_SECRETS = frozenset({"secret", "credential", "password", "user", "account"})
_TENANT = re.compile(r"(?:tenant|org|organi[sz]ation)_?id|tenant")
_DEPLOYMENT = re.compile(r"(?:base|api|server|endpoint|database|db)_(?:url|host)|connection_string")
_USER_MESSAGE = re.compile(
    r"(?:original|raw|full)_(?:user_)?(?:message|prompt|query|question|request)"
    r"|user_(?:message|prompt|utterance)|(?:chat|conversation)_history"
)
_PATH = re.compile(r"(?:^|_)(?:file_?path|dir_?path|directory|dir)$|^(?:input|output|local)_path$")
_GOOD = taking(order_number=TEXT)


def _named(tool: ToolContext, pattern: re.Pattern[str]) -> Hits:
    for field in tool.input.fields:
        if field.is_top_level and not field.has_choices and pattern.fullmatch(field.key):
            yield Hit(field.pointer, field=field.node.label)


@rule(
    Axis.INPUT,
    Severity.WARNING,
    0.5,
    message=Message("`{field}` looks like a secret. Keep it on the server."),
    reason=Message("An argument is written by the model and kept in the conversation's record."),
    bad=taking(api_key=TEXT),
    good=_GOOD,
)
def secret_argument(tool: ToolContext) -> Hits:
    # For a tool that manages secrets or accounts, a secret is the data and not the way in.
    if tool.named_effect is VerbEffect.WRITES and not _KEEPS_SECRETS.isdisjoint(tool.name_words):
        return
    for field in tool.input.fields:
        is_token = field.key == "token" and _SECRET_PROSE.search(field.description)
        is_secret = field.kind in ("string", "any") and (is_token or _SECRET.search(field.key))
        if is_secret and all(node.keyword != "items" for node in field.node.lineage()):
            yield Hit(field.pointer, field=field.node.label)


@rule(
    Axis.INPUT,
    Severity.WARNING,
    0.35,
    message=Message(
        "`{field}` lets the model choose whose data it sees. Take it from the sign-in."
    ),
    reason=Message("A model can be talked into sending another tenant's id."),
    bad=taking(tenant_id=TEXT),
    good=_GOOD,
)
def tenant_argument(tool: ToolContext) -> Hits:
    return _named(tool, _TENANT)


@rule(
    Axis.INPUT,
    Severity.HINT,
    0.25,
    message=Message("`{field}` looks like a deployment setting. Configure it on the server."),
    reason=Message("The model cannot know it, and whoever can set it can redirect the server."),
    bad=taking(base_url=TEXT),
    good=_GOOD,
)
def setting_argument(tool: ToolContext) -> Hits:
    return _named(tool, _DEPLOYMENT)


@rule(
    Axis.INPUT,
    Severity.HINT,
    0.25,
    message=Message("`{field}` asks for a copy of the conversation. Ask for the values you need."),
    reason=Message("Copying costs output tokens, and hands over more than the job needs."),
    bad=taking(user_message=TEXT),
    good=_GOOD,
)
def conversation_argument(tool: ToolContext) -> Hits:
    return _named(tool, _USER_MESSAGE)


@rule(
    Axis.INPUT,
    Severity.HINT,
    0.25,
    message=Message("`{field}` takes any file path. Restrict it with a pattern or choices."),
    reason=Message("An unrestricted path reaches every file that the server can."),
    bad=taking(file_path=TEXT),
    good=taking(file_path=TEXT | {"pattern": "^reports/[a-z0-9-]+\\.pdf$"}),
)
def path_unrestricted(tool: ToolContext) -> Hits:
    for field in tool.input.fields:
        if field.is_free_text and _PATH.search(field.key):
            yield Hit(field.pointer, tool.input.share, field=field.node.label)
