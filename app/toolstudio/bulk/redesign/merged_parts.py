"""Makes each part of a merged tool from the same part of the tools that it replaces."""

from collections.abc import Sequence
from typing import NamedTuple

from toolstudio.analysis.text.words import sentences
from toolstudio.bulk.redesign import references
from toolstudio.bulk.redesign.references import Follow
from toolstudio.bulk.redesign.schemas import carried, paired_fields, result_of
from toolstudio.bulk.redesign.union import SchemaUnion
from toolstudio.design.bindings.cases import joined
from toolstudio.design.bindings.pinning import input_schema, own_arguments
from toolstudio.design.naming import unused_name
from toolstudio.design.notes import Effect, ToolNotes
from toolstudio.design.responses.result_format import schema_pointer
from toolstudio.design.tool import OUTPUT_SCHEMA, Tool
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message, Translate
from toolstudio.i18n.notices import Notices
from toolstudio.runtime.binding import Binding
from toolstudio.runtime.schema_parts import SchemaPart
from toolstudio.schema import pointers
from toolstudio.schema.json_values import ABSENT, JsonObject, as_list, as_object, same
from toolstudio.schema.walk import required_names

# What MCP assumes of a tool that does not state a hint. It is always the more careful answer.
_CAREFUL_HINTS = {
    "readOnlyHint": False,
    "destructiveHint": True,
    "idempotentHint": False,
    "openWorldHint": True,
}
_LOOSENED = Message(
    "The tools disagree on the rules or the default of these fields, so the merged tool allows "
    "what any of them did."
)


class MergeSource(NamedTuple):
    tool: Tool
    # The value of the new argument that stands for it.
    value: str


def merged_tool(
    variants: Sequence[MergeSource],
    texts: tuple[str, str, str],
    translate: Translate,
    notices: Notices,
) -> tuple[Tool, list[Follow]]:
    """`texts` are its name, description and new argument. It comes with each variant's `Follow`."""
    name, description, argument = texts
    tools = [variant.tool for variant in variants]
    definition = _shared_members(tools, notices) | {"name": name, "description": description}
    definition["inputSchema"] = _input(variants, argument, description, translate, notices)
    definition["annotations"] = _hints(tools, notices)
    definition = {key: value for key, value in definition.items() if value}
    merged = _with_result(Tool(definition, _notes(tools, notices), tools[0].id), tools, notices)
    errors, codes = _errors(variants)
    examples, labels = _examples(variants, argument, codes)
    binding = _binding(variants, merged, argument, codes, notices)
    notes = references.with_members(merged.notes, errors=errors, examples=examples, binding=binding)
    merged = Tool(merged.definition, notes, merged.id)
    follows = [
        references.following(
            tool,
            merged,
            _places(ToolNotes.errors.pointer, own_codes)
            | _places(ToolNotes.examples.pointer, own_labels),
        )
        for tool, own_codes, own_labels in zip(tools, codes, labels, strict=True)
    ]
    return references.with_waivers_and_links(
        merged, list(zip(tools, follows, strict=True))
    ), follows


def _places(holder: str, names: dict[str, str]) -> dict[str, str]:
    return {pointers.child(holder, old): pointers.child(holder, new) for old, new in names.items()}


def _shared_members(tools: Sequence[Tool], notices: Notices) -> JsonObject:
    """A title, an icon or an app that is only one tool's would be wrong for the others."""
    definitions = [as_object(tool.definition) for tool in tools]
    rebuilt = ("name", "description", "inputSchema", "outputSchema", "annotations")
    shared = {}
    for key in dict.fromkeys(key for each in definitions for key in each):
        values = [each.get(key, ABSENT) for each in definitions]
        if key in rebuilt or all(same(value, values[0]) for value in values):
            shared[key] = None if key in rebuilt else values[0]
        else:
            notices.add(Message("The tools differ in these members, which are left out."), key)
    return shared


def _input(
    variants: Sequence[MergeSource],
    argument: str,
    description: str,
    translate: Translate,
    notices: Notices,
) -> JsonObject:
    schema = _united([input_schema(tool) for tool, _ in variants], notices)
    meanings = _meanings(variants, description)
    field = {"type": "string", "enum": [value for _, value in variants]}
    if meanings:
        field["description"] = "\n".join(meanings)
    else:
        notices.add(Message("Describe `{name}`: say what each value means.", name=argument))
    fields = {
        name: _with_usage(each, name, variants, argument, translate)
        for name, each in as_object(schema.get("properties")).items()
    }
    required = [argument, *as_list(schema.get("required"))]
    return schema | {"properties": {argument: field} | fields, "required": required}


def _meanings(variants: Sequence[MergeSource], description: str) -> list[str]:
    """Returns the old descriptions as a list, in which a sentence that several had stands once."""
    values_by_sentence: dict[str, list[str]] = {}
    for tool, value in variants:
        for sentence in dict.fromkeys(sentences(tool.description)):
            values_by_sentence.setdefault(sentence, []).append(value)
    lines: dict[str, list[str]] = {}
    for sentence, values in values_by_sentence.items():
        if sentence not in description:
            lines.setdefault(", ".join(values), []).append(sentence)
    return [f"- {values}: {' '.join(own)}" for values, own in lines.items()]


def _united(schemas: list[JsonObject], notices: Notices) -> JsonObject:
    union = SchemaUnion(schemas)
    for name in union.loosened:
        notices.add(_LOOSENED, name)
    return union.schema


def _with_usage(
    field: JsonObject,
    name: str,
    variants: Sequence[MergeSource],
    argument: str,
    translate: Translate,
) -> JsonObject:
    """Says which values it goes with. Clients refuse a schema that says so by `oneOf` or `if`."""
    taking = [value for tool, value in variants if name in own_arguments(tool)]
    needing = [value for tool, value in variants if name in required_names(input_schema(tool))]
    said = []
    if len(taking) < len(variants):
        only = Message("Only when `{argument}` is {values}.")
        then_required = Message("Only when `{argument}` is {values}, and then required.")
        said.append((then_required if needing == taking else only, taking))
    if needing and needing != taking:
        said.append((Message("Required when `{argument}` is {values}."), needing))
    if not (said and isinstance(field, dict)):
        return field
    added = [
        translate(message.with_values({"argument": argument, "values": ", ".join(values)}))
        for message, values in said
    ]
    return field | {"description": references.with_sentences(field.get("description"), *added)}


def _hints(tools: Sequence[Tool], notices: Notices) -> JsonObject:
    stated = [as_object(as_object(tool.definition).get("annotations")) for tool in tools]
    writers = [each for each in stated if each.get("readOnlyHint") is not True]
    if 0 < len(writers) < len(stated):
        notices.add(Message("This mixes reading with writing, so clients will ask before reads."))
    hints = {k: v for k, v in stated[0].items() if all(same(it.get(k), v) for it in stated)}
    for key, careful in _CAREFUL_HINTS.items():
        # These two say nothing of a tool that only reads.
        asked = writers or stated if key in ("destructiveHint", "idempotentHint") else stated
        if any(each.get(key) is careful for each in asked):
            hints[key] = careful
        elif all(key in each for each in asked):
            hints[key] = not careful
    return hints


def _notes(tools: Sequence[Tool], notices: Notices) -> ToolNotes:
    all_notes = [tool.notes for tool in tools]
    callers = list(dict.fromkeys(each.callers for each in all_notes))
    if len(callers) > 1:
        notices.add(Message("The tools have different callers. Check who may use each value."))
    effects = [each.effect for each in all_notes if each.effect]
    return references.with_members(
        ToolNotes({k: v for each in reversed(all_notes) for k, v in each.stored.items()}),
        effect=max(effects, key=list(Effect).index).value if len(effects) == len(tools) else None,
        callers="; ".join(filter(None, callers)),
        guards=_joined_texts([each.guards for each in all_notes]),
        justifications=_joined_texts([each.justifications for each in all_notes]),
        questions=list(dict.fromkeys(text for each in all_notes for text in each.questions)),
        upstream="; ".join(dict.fromkeys(each.upstream for each in all_notes if each.upstream)),
        former_names=[it.stored for each in all_notes for it in each.former_names],
        text_schema=None,
    )


def _joined_texts(versions: list[dict[str, str]]) -> dict[str, str]:
    return {
        key: " ".join(dict.fromkeys(it[key] for it in versions if it.get(key)))
        for each in versions
        for key in each
    }


def _with_result(merged: Tool, tools: Sequence[Tool], notices: Notices) -> Tool:
    if not any(map(result_of, tools)):
        return merged
    if lacking := [tool.name for tool in tools if not result_of(tool)]:
        # Without a schema, all that an API sends would reach the model, for the other tools too.
        message = Message("Design the result of `{tool}` first, since the others have theirs.")
        raise BadInput(message.with_values({"tool": lacking[0]}))
    schema = _united(list(map(result_of, tools)), notices)
    if any(schema_pointer(tool.document) == OUTPUT_SCHEMA for tool in tools) and (
        schema.get("type") == "object"
    ):
        return Tool(merged.definition | {"outputSchema": schema}, merged.notes, merged.id)
    return Tool(merged.definition, merged.notes.replace(text_schema=schema), merged.id)


def _errors(variants: Sequence[MergeSource]) -> tuple[JsonObject, list[dict[str, str]]]:
    """Returns all errors, and each tool's new codes. Two wordings of one code both stay."""
    errors: JsonObject = {}
    codes: list[dict[str, str]] = []
    for tool, value in variants:
        codes.append({})
        for code, case in as_object(tool.notes.stored.get(ToolNotes.errors.key)).items():
            is_free = errors.get(code, case) == case
            codes[-1][code] = code if is_free else unused_name(f"{code}_{value}", errors)
            errors[codes[-1][code]] = case
    return errors, codes


def _examples(
    variants: Sequence[MergeSource], argument: str, codes: list[dict[str, str]]
) -> tuple[JsonObject, list[dict[str, str]]]:
    """Returns all examples, and the new name of each tool's own."""
    examples: JsonObject = {}
    labels: list[dict[str, str]] = []
    for (tool, value), own_codes in zip(variants, codes, strict=True):
        labels.append({})
        for example in tool.notes.examples:
            wish = f"{example.name} ({value})" if example.name in examples else example.name
            label = labels[-1][example.name] = unused_name(wish, examples)
            moved = example.replace(arguments={argument: value} | as_object(example.arguments))
            if example.error in own_codes:
                moved.update(error=own_codes[example.error])
            examples[label] = moved.stored
    return examples, labels


def _binding(
    variants: Sequence[MergeSource],
    merged: Tool,
    argument: str,
    codes: list[dict[str, str]],
    notices: Notices,
) -> JsonObject:
    kinds = {(tool.notes.has_target, bool(tool.notes.binding)) for tool, _ in variants}
    if len(kinds) > 1:
        raise BadInput(
            Message(
                "These tools must all call an HTTP API, all call an MCP server, or all have no "
                "binding."
            )
        )
    if not variants[0].tool.notes.has_target:
        notices.add(Message("These tools have no binding, so one handler must do all their work."))
        return {}
    for tool in (tool for tool, _ in variants if tool.notes.draft_binding.switch):
        message = Message("`{tool}` is a merged tool. Split it, and then merge all at once.")
        raise BadInput(message.with_values({"tool": tool.name}))
    cases = [_case(each, merged, own) for each, own in zip(variants, codes, strict=True)]
    return joined([case.replace(switch=argument) for case in cases]).stored


def _case(variant: MergeSource, merged: Tool, codes: dict[str, str]) -> Binding:
    tool, binding = variant.tool, variant.tool.notes.draft_binding
    inputs = SchemaPart(input_schema(tool)), SchemaPart(input_schema(merged))
    results = SchemaPart(result_of(tool)), SchemaPart(result_of(merged))
    # A field that this tool did not return must not start to, just because its target sends it.
    unsent = {at: None for old, new in paired_fields(*results) if not old for at in new.starts}
    own, always = own_arguments(tool), required_names(input_schema(merged))
    required = [name for name in own if name in required_names(input_schema(tool))]
    return binding.replace(
        when=variant.value,
        omits=[name for name in list(own_arguments(merged))[1:] if name not in own],
        requires=[name for name in required if name not in always],
        names=carried(binding.names, *inputs),
        sources=unsent | carried(binding.sources, *results),
        errors={status: codes.get(code, code) for status, code in binding.errors.items()},
    )
