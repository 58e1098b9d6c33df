"""The savings that need no answer from a person, in the order in which they work best together."""

from toolstudio.bulk.savings import repeats, schema_trims, text_trims, wrappers
from toolstudio.bulk.savings.saving import Saving, in_each_tool
from toolstudio.i18n.message import Message

_NEEDS_INSTRUCTIONS = Message(
    "A client that does not show the server instructions to its model loses these texts. "
    "With a model API or n8n, put the instructions into your system prompt."
)
_SAVINGS = [
    Saving(
        "unused-definitions",
        Message("Remove unused `$defs`"),
        Message("No argument refers to them."),
        in_each_tool(schema_trims.drop_unused_definitions),
    ),
    Saving(
        "generated-titles",
        Message("Remove generated titles"),
        Message("A framework made each of them from the name that it stands beside."),
        in_each_tool(schema_trims.drop_generated_titles),
    ),
    Saving(
        "dialect",
        Message("Remove `$schema`"),
        Message("These schemas mean the same without it."),
        in_each_tool(schema_trims.drop_dialect),
    ),
    Saving(
        "null-options",
        Message("Remove “or null” from optional arguments"),
        Message("Their default is null, so leaving one out says the same."),
        in_each_tool(schema_trims.drop_null_options),
        Message(
            "A call that sends null is then refused, and a handler no longer gets null for an "
            "argument that was left out. Skip this if null clears a value in your server."
        ),
    ),
    Saving(
        "wrappers",
        Message("Take arguments out of their wrapper"),
        Message("These tools have one argument, such as `params`, that holds the real ones."),
        wrappers.unwrap_arguments,
        Message(
            "Calls then have another shape. The proxy wraps them again for the server that you "
            "have, and a generated server's handlers get them unwrapped."
        ),
    ),
    Saving(
        "single-use-definitions",
        Message("Write out `$defs` that are used once"),
        Message("The type then stands where it is used, with no reference to it."),
        in_each_tool(schema_trims.inline_definitions),
    ),
    Saving(
        "indentation",
        Message("Remove indentation from descriptions"),
        Message("It is left over from the code that they were written in."),
        in_each_tool(text_trims.drop_indentation),
    ),
    Saving(
        "schema-echoes",
        Message("Remove asides that repeat the schema"),
        Message("Such as “(optional)”, or a default or a list of choices that the schema has too."),
        in_each_tool(text_trims.drop_schema_echoes),
    ),
    Saving(
        "repeated-arguments",
        Message("Describe common arguments once, in the instructions"),
        Message(
            "Many tools describe them in the same words. A tool with other words keeps its own."
        ),
        repeats.move_argument_descriptions,
        _NEEDS_INSTRUCTIONS,
    ),
    Saving(
        "repeated-sentences",
        Message("Move repeated sentences to the instructions"),
        Message("Each then stands once, with the names of its tools."),
        repeats.move_sentences,
        _NEEDS_INSTRUCTIONS,
    ),
    Saving(
        "restatements",
        Message("Remove descriptions that only repeat a name"),
        Message("Such as “The issue number” for `issue_number`."),
        in_each_tool(text_trims.drop_restatements),
        Message("The score may fall, because the rubric would rather have you say more there."),
    ),
    Saving(
        "long-enums",
        Message("Replace long lists of choices with three examples"),
        Message("This is for lists of more than ten choices."),
        in_each_tool(schema_trims.open_long_enums),
        Message("The model must guess the other choices, and only your server checks its guess."),
        costs_meaning=True,
    ),
    Saving(
        "first-sentences",
        Message("Cut each argument's description to its first sentence"),
        Message("An argument that picks the tool's job keeps all of its description."),
        in_each_tool(text_trims.keep_first_sentences),
        Message("Later sentences often give formats, conditions and examples. Read what goes."),
        costs_meaning=True,
    ),
]
SAVINGS = {saving.key: saving for saving in _SAVINGS}
COVERED_CAUTION = Message(
    "This is judged from names and schemas, so check that the other tool does the same. "
    "It may also allow more, and a removed tool's examples and errors go with it."
)
