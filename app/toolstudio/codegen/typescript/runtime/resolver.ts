/** Resolves `$ref` and `allOf`. A reference to another file is never fetched. */

import { asList, asText, find, isObject, type JsonObject } from "./json.js";

const LONGEST_REF_CHAIN = 16;

/** Returns where a local `$ref` points, relative to its root schema. */
export function refPointer(schema: JsonObject): string | undefined {
  const ref = asText(schema.$ref);
  if (ref !== "#" && !ref.startsWith("#/")) return undefined;
  return ref.slice(1).replace(/(?:%[0-9a-f]{2})+/gi, decodeURIComponent);
}

export function refTarget(root: JsonObject, schema: JsonObject): unknown {
  const pointer = refPointer(schema);
  return pointer === undefined ? undefined : find(root, pointer);
}

/** Replaces the `$ref` at the top of a schema with its target. Keywords beside the `$ref` win. */
export function followRefs(root: JsonObject, schema: JsonObject): JsonObject {
  let followed = schema;
  for (let hops = 0; hops < LONGEST_REF_CHAIN; hops++) {
    const target = refTarget(root, followed);
    if (!isObject(target)) break;
    const { $ref: _, ...beside } = followed;
    followed = { ...target, ...beside };
  }
  return followed;
}

/** Returns the schema and all that `$ref` and `allOf` add to it, each once, the nearest first. */
export function allParts(root: JsonObject, schema: JsonObject): JsonObject[] {
  const found = new Set([schema]);
  for (const each of found) {
    for (const part of [...asList(each.allOf), refTarget(root, each)]) {
      if (isObject(part)) found.add(part);
    }
  }
  return [...found];
}

export function variantsOf(schema: JsonObject): JsonObject[] {
  return [...asList(schema.anyOf), ...asList(schema.oneOf)].filter(isObject);
}

export function hasType(schema: JsonObject, name: string): boolean {
  return [schema.type].flat().includes(name);
}
