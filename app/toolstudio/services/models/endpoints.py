"""The endpoint that the studio uses: the environment's, or else the one that an admin has set."""

from threading import Lock

from pydantic import SecretStr

from toolstudio.db import model_endpoint
from toolstudio.db.database import Database
from toolstudio.db.tables.models import EndpointRow
from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.tool import Tool, blank_definition
from toolstudio.design.toolset import Design
from toolstudio.errors import BadInput, Conflict
from toolstudio.i18n.message import Message
from toolstudio.providers.endpoint import ModelEndpoint
from toolstudio.services import encryption
from toolstudio.services.auth import accounts
from toolstudio.services.auth.records import User
from toolstudio.services.config import ServerConfig
from toolstudio.services.evaluation.model_run import ModelAnswer, ModelRun

NO_MODEL = Message("No model is set up. An admin can set one.")
# The test offers a tool, because that is what some models and endpoints refuse.
_TEST = Design(
    ToolsetSettings().replace(prompts=[{"text": "What time is it now?", "expect": "get_time"}]),
    [Tool(blank_definition("get_time") | {"description": "Returns the current time."})],
)
_testing = Lock()


def current(database: Database, config: ServerConfig) -> ModelEndpoint | None:
    if endpoint := config.model_endpoint:
        return endpoint
    with database.reading() as session:
        row = model_endpoint.get(session)
    return _with_key(row, config) if row else None


def require(database: Database, config: ServerConfig, seen: str | None = None) -> ModelEndpoint:
    """`seen` is the destination that a person agreed to."""
    if (endpoint := current(database, config)) is None:
        raise BadInput(NO_MODEL)
    if seen not in (None, endpoint.destination):
        raise Conflict(Message("The model has been changed. Reload to see where this would go."))
    return endpoint


def stored(database: Database) -> ModelEndpoint | None:
    """What the admin entered, without the key."""
    with database.reading() as session:
        row = model_endpoint.get(session)
    return ModelEndpoint.model_validate_json(row.settings) if row else None


def save(
    database: Database, config: ServerConfig, admin: User, entered: ModelEndpoint, drops_key: bool
) -> None:
    """Without a new key the stored one is kept, but only for the address that it was typed for."""
    if config.model_endpoint:
        raise Conflict(Message("The environment sets the model, so it cannot be changed here."))
    if entered.address != str(entered.url).rstrip("/"):
        raise BadInput(Message("The address cannot have a user name, a password, a `?` or a `#`."))
    with accounts.writing_as_admin(database, admin) as session:
        row = model_endpoint.get(session)
        if row and row.encrypted_key and not (entered.key or drops_key):
            old = _with_key(row, config)
            if old is None or old.address != entered.address:
                raise BadInput(
                    Message("Enter the key for this address, or tick that it needs none.")
                )
            entered = entered.model_copy(update={"key": old.key})
        key = entered.key.get_secret_value()
        encrypted = encryption.encrypt(config, key) if key else ""
        model_endpoint.put(session, entered.model_dump_json(exclude={"key"}), encrypted)


def remove(database: Database, admin: User) -> None:
    with accounts.writing_as_admin(database, admin) as session:
        model_endpoint.remove(session)


def test(database: Database, config: ServerConfig, admin: User) -> ModelAnswer:
    accounts.require_admin(admin)
    run = ModelRun(require(database, config), _TEST)
    if not _testing.acquire(blocking=False):
        raise Conflict(Message("A test is still waiting for the model."))
    try:
        [answer] = run.answers(retries=0)
        return answer
    finally:
        _testing.release()


def _with_key(row: EndpointRow, config: ServerConfig) -> ModelEndpoint | None:
    """None if the key cannot be read, as when a backup was restored on another machine."""
    endpoint = ModelEndpoint.model_validate_json(row.settings)
    if not row.encrypted_key:
        return endpoint
    key = encryption.decrypt(config, row.encrypted_key)
    return None if key is None else endpoint.model_copy(update={"key": SecretStr(key)})
