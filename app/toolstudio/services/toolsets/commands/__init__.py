"""The commands that edit a design. Pages, the API and other programs all send these."""

from typing import Annotated, TypeAlias

from pydantic import Field

from toolstudio.i18n.message import Translate
from toolstudio.services.auth.access import Access
from toolstudio.services.idempotency import idempotent
from toolstudio.services.toolsets.commands import (
    bindings,
    common,
    json_view,
    primitives,
    responses,
    schemas,
    settings,
    texts,
)
from toolstudio.services.toolsets.commands.base import Command, CommandContext, CommandResult

_Shared: TypeAlias = (
    texts.SetText | texts.SetName | common.GrantWaiver | common.WithdrawWaiver | common.Replay
)
ToolCommand: TypeAlias = Annotated[
    _Shared
    | texts.RenameKey
    | json_view.SetJson
    | json_view.DiscardUnparsed
    | schemas.SetKind
    | schemas.SetRequired
    | schemas.SetNullable
    | schemas.AddSchema
    | schemas.AddField
    | schemas.AddVariant
    | schemas.AddDefinition
    | schemas.ShareType
    | schemas.Unlink
    | schemas.MoveField
    | schemas.Remove
    | bindings.Bind
    | bindings.Unbind
    | bindings.SetScheme
    | bindings.PlaceArguments
    | bindings.PinArgument
    | bindings.AddPin
    | bindings.RemovePin
    | responses.ApplyConvention
    | responses.SetResultFormat
    | responses.AddError
    | responses.SaveTriedCall
    | responses.SaveRefusals
    | responses.SetEffect
    | responses.AddRequestKey
    | responses.AddDryRun,
    Field(discriminator="action"),
]
SettingsCommand: TypeAlias = Annotated[
    _Shared
    | texts.RenameRole
    | settings.SetClient
    | settings.SetSeverity
    | settings.AdoptConvention
    | settings.SwitchConventionNames
    | settings.ExplainConvention
    | settings.RemovePrompt
    | primitives.AddPrimitive
    | primitives.AddPromptArgument
    | primitives.RemovePrimitive,
    Field(discriminator="action"),
]


@idempotent
def run(access: Access, owner: str, command: Command, translate: Translate) -> CommandResult:
    """`owner` is the id of the tool to change, or `TOOLSET` for the toolset's settings."""
    with access.drafting() as draft:
        return command.run(CommandContext(draft, owner, translate))
