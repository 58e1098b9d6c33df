"""Axis 3: arguments that a model must not control, or cannot know."""

import re

from toolstudio.analysis.rubric.context import ToolContext
from toolstudio.analysis.rubric.example_builders import TEXT, taking
from toolstudio.analysis.rubric.rule import Axis, Hit, Hits, Kind, rule
from toolstudio.analysis.rubric.schema_context import Field
from toolstudio.analysis.rubric.tool_shape import ToolShape
from toolstudio.analysis.text.names import VerbEffect
from toolstudio.clients.client import Severity
from toolstudio.i18n.message import Message

_SECRET = re.compile(
    r"(?:^|_)(?:(?:api|access|secret|private|service|auth)_?key|(?:access|auth|bearer|api|refresh"
    r"|session|github|bot)_?token|client_secret|password|passwd|credentials|authorization)$|^secret$"
)
_SECRET_PROSE = re.compile(r"(?i)bearer|auth|api (?:key|token)|인증")
_KEEPS_SECRETS = frozenset({"secret", "credential", "password", "user", "account"})
_CHECKS = frozenset({"verify", "validate", "decode", "refresh"})
_TENANT = re.compile(r"(?:tenant|org|organi[sz]ation)_?id")
_TENANT_NAME = re.compile(r"tenant|org|조직|테넌트")
_DEPLOYMENT = re.compile(r"(?:base|api|server|endpoint|database|db)_(?:url|host)|connection_string")
_USER_MESSAGE = re.compile(
    r"(?:original|raw|full)_(?:user_)?(?:message|prompt|query|question|request)"
    r"|user_(?:message|prompt|utterance)|(?:chat|conversation)_history"
)
_PATH = re.compile(r"(?:^|_)(?:file_?path|dir_?path|directory|dir)$|^(?:input|output|local)_path$")
_CONFINED = re.compile(
    r"allowed director|sandbox|relative to|repository|must be (?:within|inside|under)"
    r"|(?:in|inside|under) the workspace|허용된|작업 ?공간"
)
# Where to work is the user's to choose, and may be anywhere.
_WORKING_DIRECTORY = re.compile(r"(?:work(?:ing)?|project)_dir")
_SAVES = frozenset({"save", "write", "export", "download", "delete", "remove"})
_GOOD = taking(order_number=TEXT)


def _reaches_any_file(tool: ToolContext, field: Field) -> bool:
    if _WORKING_DIRECTORY.match(field.key) or _CONFINED.search(tool.input_text.lower()):
        return False
    # Beside the file's content, a path is only a label, unless the content is saved there.
    is_written = tool.verb in _SAVES or field.key.startswith(("output", "save"))
    return is_written or not any(key.endswith("content") for key in tool.input.keys)


def _named(tool: ToolShape, pattern: re.Pattern[str]) -> Hits:
    for field in tool.input.top_fields:
        if not field.has_choices and pattern.fullmatch(field.key):
            yield Hit(field.pointer, field=field.node.label)


@rule(
    Axis.INPUT,
    Severity.WARNING,
    0.5,
    control="{at}:remove",
    message=Message("`{field}` looks like a secret. Keep it on the server."),
    reason=Message("An argument is written by the model and kept in the conversation's record."),
    bad=taking(api_key=TEXT),
    good=_GOOD,
)
def secret_argument(tool: ToolShape) -> Hits:
    # For a tool that manages secrets or accounts, a secret is the data and not the way in.
    if tool.named_effect is VerbEffect.WRITES and not _KEEPS_SECRETS.isdisjoint(tool.name_words):
        return
    checks = not _CHECKS.isdisjoint(tool.name_words)
    for field in tool.input.fields:
        is_token = field.key == "token" and _SECRET_PROSE.search(field.description)
        is_secret = field.kind in ("string", "any") and (is_token or _SECRET.search(field.key))
        # A tool that checks or renews a token must be given the token.
        is_checked = checks and field.key.rpartition("_")[2] in tool.name_words
        if (
            is_secret
            and not is_checked
            and all(node.keyword != "items" for node in field.node.lineage())
        ):
            yield Hit(field.pointer, field=field.node.label)


@rule(
    Axis.INPUT,
    Severity.WARNING,
    0.35,
    control="{at}:remove",
    message=Message(
        "`{field}` lets the model choose whose data it sees. Take it from the sign-in."
    ),
    reason=Message("A model can be talked into sending another tenant's id."),
    bad=taking(["tenant_id"], tenant_id=TEXT),
    good=_GOOD,
)
def tenant_argument(tool: ToolContext) -> Hits:
    hits = list(_named(tool, _TENANT))
    # An administrator's tool for organisations takes the id of the one that it manages.
    if not hits or _TENANT_NAME.search(f"{tool.name} {tool.prose.opening}".lower()):
        return ()
    required = {field.pointer for field in tool.input.fields if field.node.is_required}
    return [hit for hit in hits if hit.pointer in required]


@rule(
    Axis.INPUT,
    Severity.HINT,
    0.25,
    control="{at}:remove",
    message=Message("`{field}` looks like a deployment setting. Configure it on the server."),
    reason=Message("The model cannot know it, and whoever can set it can redirect the server."),
    bad=taking(base_url=TEXT),
    good=_GOOD,
)
def setting_argument(tool: ToolShape) -> Hits:
    # A tool whose job is to connect must be told where to.
    is_its_job = tool.verb in ("connect", "configure", "switch", "add", "register")
    # Beside an HTTP method, an address is part of a request that the caller composes.
    is_a_request = not tool.input.keys.isdisjoint(("api_method", "http_method"))
    return () if is_its_job or is_a_request else _named(tool, _DEPLOYMENT)


@rule(
    Axis.INPUT,
    Severity.HINT,
    0.25,
    control="{at}:remove",
    message=Message("`{field}` asks for a copy of the conversation. Ask for the values you need."),
    reason=Message("Copying costs output tokens, and hands over more than the job needs."),
    bad=taking(user_message=TEXT),
    good=_GOOD,
)
def conversation_argument(tool: ToolShape) -> Hits:
    return _named(tool, _USER_MESSAGE)


@rule(
    Axis.INPUT,
    Severity.HINT,
    0.2,
    kind=Kind.UNMET,
    control="{at}/pattern",
    message=Message(
        "The schema lets `{field}` point anywhere. Restrict it with a pattern or allowed values."
    ),
    reason=Message("An unrestricted path reaches every file that the server can."),
    bad=taking(output_path=TEXT),
    good=taking(output_path=TEXT | {"pattern": "^reports/[a-z0-9-]+\\.pdf$"}),
)
def path_unrestricted(tool: ToolContext) -> Hits:
    for field in tool.input.fields:
        if field.is_free_text and _PATH.search(field.key) and _reaches_any_file(tool, field):
            yield Hit(field.pointer, tool.input.share, field=field.node.label)


@rule(
    Axis.INPUT,
    Severity.WARNING,
    0.6,
    control="{at}:remove",
    message=Message(
        "`{field}` is the framework's own context, which a model cannot send. Remove it."
    ),
    reason=Message(
        "It leaks into the schema when the framework does not recognise its annotation."
    ),
    bad=taking(ctx={"title": "Context", "type": "object"}),
    good=_GOOD,
)
def framework_context_exposed(tool: ToolShape) -> Hits:
    for field in tool.input.top_fields:
        if field.key in ("ctx", "context", "self", "cls"):
            is_class = field.flat.get("title") == "Context" and "$ref" in str(field.node.schema)
            is_unexplained = field.kind in ("any", "object") and not field.description
            if is_class or (field.key != "context" and is_unexplained):
                yield Hit(field.pointer, field=field.node.label)
