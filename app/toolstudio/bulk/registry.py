"""Every bulk edit, by its `action`."""

from pydantic import ValidationError

from toolstudio.bulk import findings, hints, profiles, questions, replace, sharing, tools
from toolstudio.bulk.edit import BulkEdit
from toolstudio.bulk.redesign import detail, lookup, merge, paging, split
from toolstudio.bulk.savings import edits as savings
from toolstudio.design import limits
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import Json, as_object, as_text

_KINDS: list[type[BulkEdit]] = [
    detail.SplitList,
    findings.AnswerFindings,
    findings.FixFindings,
    findings.WaiveFindings,
    hints.SetHints,
    lookup.AddLookup,
    merge.MergeTools,
    paging.BoundList,
    replace.ReplaceText,
    sharing.ShareArgument,
    sharing.ShareError,
    profiles.DeleteProfile,
    profiles.PinEverywhere,
    profiles.SaveProfile,
    savings.RemoveCovered,
    savings.SaveTokens,
    questions.MakeTools,
    split.SplitTool,
    tools.AddPrompts,
    tools.AddTools,
    tools.DeleteTools,
    tools.EditSequence,
    tools.EditTools,
]
BULK_EDITS = {kind.model_fields["action"].default: kind for kind in _KINDS}


def kind_named(action: str) -> type[BulkEdit]:
    if action not in BULK_EDITS:
        known = ", ".join(BULK_EDITS)
        raise BadInput(Message("`{name}` is not an action. Use {known}.", name=action, known=known))
    return BULK_EDITS[action]


def read_edit(members: Json) -> BulkEdit:
    limits.check_json(members)
    try:
        return kind_named(as_text(as_object(members).get("action"))).model_validate(members)
    except ValidationError as error:
        first = error.errors()[0]
        missing, wrong = (
            Message("`{field}` needs a value."),
            Message("`{field}` cannot have that value."),
        )
        message = missing if first["type"] == "missing" else wrong
        raise BadInput(message.with_values({"field": (*first["loc"], "edit")[0]})) from error
