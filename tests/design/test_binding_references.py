"""A redesigned tool sends the same request and shows the same data as before."""

import pytest

from tests.designs import TEXT, fields, tool
from toolstudio.design import renames
from toolstudio.design.edits import Rename, apply
from toolstudio.design.references.follow import follow_in_notes
from toolstudio.design.references.moves import Moves
from toolstudio.design.responses import convention, result_format
from toolstudio.design.tool import INPUT_SCHEMA, OUTPUT_SCHEMA, Tool
from toolstudio.runtime.binding import Binding
from toolstudio.runtime.contract import Contract
from toolstudio.runtime.notes import Convention
from toolstudio.runtime.upstream_request import place_arguments
from toolstudio.runtime.upstream_result import shape_result

LINES = {"type": "array", "items": {"$ref": "#/$defs/Line"}}
ORDER = {
    "definition": tool(
        inputSchema=fields(lines=LINES) | {"$defs": {"Line": fields(sku=TEXT)}},
        outputSchema=fields(id=TEXT, source=TEXT, buyer=fields(name=TEXT)),
    ),
    "notes": {
        "errors": {"http_404": {"wrong": "No such order."}},
        "binding": {
            "method": "POST",
            "arguments": {"lines": {"in": "body", "name": "lines"}},
            "errors": {"404": "http_404"},
        },
    },
}
ANSWER = {"id": "7", "source": "web", "buyer": {"name": "Ann"}, "guidance": "Theirs."}


def changed(document, edit):
    new, _ = apply(document, edit)
    return follow_in_notes(Tool.from_document(new), Moves(document, new, edit)).document


def renamed(document, *steps):
    for pointer, name in steps:
        document = changed(document, renames.rename(document, pointer, name))
    return document


def result_of(document, answer=ANSWER):
    made = Tool.from_document(document)
    contract = Contract(made.definition, made.notes, Convention(), coerces=False)
    result = shape_result(contract, Binding(made.notes.binding), answer, {}, "shop.example")
    contract.succeed(result)
    return result


def test_renamed_arguments_are_sent_under_the_names_that_the_api_knows():
    document = renamed(
        ORDER,
        (f"{INPUT_SCHEMA}/properties/lines", "items"),
        (f"{INPUT_SCHEMA}/$defs/Line/properties/sku", "code"),
        (f"{INPUT_SCHEMA}/$defs/Line", "Item"),
        (f"{INPUT_SCHEMA}/$defs/Item/properties/code", "product"),
    )
    binding, schema = Binding(document["notes"]["binding"]), document["definition"]["inputSchema"]
    [sent] = place_arguments(binding, schema, {"items": [{"product": "t"}]})
    assert (sent.place.name, sent.value) == ("lines", [{"sku": "t"}])


def test_renamed_results_keep_their_sources_and_renaming_back_leaves_no_trace():
    fields_at = f"{OUTPUT_SCHEMA}/properties"
    document = renamed(
        ORDER, (f"{fields_at}/buyer/properties/name", "who"), (f"{fields_at}/buyer", "customer")
    )
    as_text = changed(document, result_format.set_format(document, as_text=True))
    for each in (document, as_text):
        assert result_of(each) == {"id": "7", "source": "web", "customer": {"who": "Ann"}}
    back = (f"{fields_at}/customer", "buyer"), (f"{fields_at}/buyer/properties/who", "name")
    assert renamed(document, *back) == ORDER


def test_a_status_follows_its_renamed_error():
    document = changed(ORDER, [Rename("/notes/errors/http_404", "no_order")])
    assert document["notes"]["binding"]["errors"] == {"404": "no_order"}


def test_the_convention_wraps_a_record_and_takes_none_of_its_own_fields_from_the_api():
    document = renamed(ORDER, (f"{OUTPUT_SCHEMA}/properties/id", "number"))
    document = changed(document, convention.apply_to_tool(document, Convention(), False, str))
    record = {"number": "7", "source": "web", "buyer": {"name": "Ann"}}
    assert result_of(document) == {"results": record, "guidance": ""}


@pytest.mark.parametrize(("rows", "has_more"), [([], False), (["a", "b"], True)])
def test_the_convention_counts_and_cuts_a_list(rows, has_more):
    schema = fields(orders={"type": "array", "items": TEXT, "maxItems": 1})
    document = ORDER | {"definition": tool(outputSchema=schema)}
    document = changed(document, convention.apply_to_tool(document, Convention(), True, str))
    result = result_of(document, {"orders": rows})
    assert (result["results"], result["total"], result["has_more"]) == (
        rows[:1],
        len(rows),
        has_more,
    )
    assert result["guidance"]
