"""Finds the subtypes of each schema that has a discriminator and no list of options.

Such a schema stands for any of its subtypes. JSON Schema has no discriminator, so without a union
in its place none of the subtypes' fields would be declared.
"""

from collections import defaultdict

from toolstudio.schema import pointers
from toolstudio.schema.json_values import JsonObject, as_list, as_object, as_text
from toolstudio.schema.resolver import ref_pointer, ref_to


def subtype_unions(document: JsonObject) -> dict[str, list[JsonObject]]:
    """Returns one option for each subtype, by the pointer of the schema that they extend."""
    folder = "/definitions" if "swagger" in document else "/components/schemas"
    named = as_object(pointers.find(document, folder))
    schemas = {pointers.child(folder, name): as_object(schema) for name, schema in named.items()}
    children = defaultdict(list)
    for pointer, schema in schemas.items():
        for part in as_list(schema.get("allOf")):
            children[ref_pointer(as_object(part))].append(pointer)
    unions = {
        pointer: _options(schema["discriminator"], children[pointer], folder)
        for pointer, schema in schemas.items()
        if "discriminator" in schema and schema.keys().isdisjoint(("oneOf", "anyOf"))
    }
    return {pointer: options for pointer, options in unions.items() if options}


def _options(discriminator: object, children: list[str], folder: str) -> list[JsonObject]:
    # Swagger 2.0 gives only the field's name.
    given = {"propertyName": discriminator} | as_object(discriminator)
    mapping = {tag: as_text(target) for tag, target in as_object(given.get("mapping")).items()}
    # A mapping may give a schema's name in place of a reference.
    refs = {
        tag: target if "/" in target else ref_to(pointers.child(folder, target))
        for tag, target in mapping.items()
    }
    mapped = {ref_pointer({"$ref": ref}) for ref in refs.values()}
    refs |= {pointers.last_key(child): ref_to(child) for child in children if child not in mapped}
    field = as_text(given["propertyName"])
    return [
        {"allOf": [{"$ref": ref}], "properties": {field: {"enum": [tag]}}}
        for tag, ref in refs.items()
        if field
    ]
