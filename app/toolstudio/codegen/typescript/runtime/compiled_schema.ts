/** A schema that Ajv has compiled, any part of which can be checked on its own. */

import type { Ajv, ErrorObject } from "ajv";
import { asList, asObject, childPointer, isObject, type JsonObject, mapValues } from "./json.js";
import { createAjv } from "./keywords.js";

// Ajv gives these a meaning, and JSON Schema does not.
const AJV_ONLY = new Set(["nullable", "id", "$async"]);
const HOLDS_DATA = new Set(["const", "default", "enum", "examples", "dependentRequired"]);
const HOLDS_NAMED_SCHEMAS = new Set([
  "$defs",
  "definitions",
  "dependencies",
  "dependentSchemas",
  "patternProperties",
  "properties",
]);

/** One of Ajv's errors. That of a union has the errors of each variant as its causes. */
export interface Failure extends ErrorObject {
  causes: Failure[][];
}

export class CompiledSchema {
  readonly root: JsonObject;
  readonly #ajv: Ajv;
  readonly #pointers = new Map<unknown, string>();

  constructor(schema: JsonObject) {
    this.root = asObject(this.#copy(schema, ""));
    this.#ajv = createAjv(schema).addSchema(this.root, "root");
    this.#ajv.getSchema("root");
  }

  /** `part` is `root` or a schema within it. */
  fits(value: unknown, part: unknown): boolean {
    return this.#errors(value, part).length === 0;
  }

  failures(value: unknown): Failure[] {
    return this.#nest(this.#errors(value, this.root));
  }

  #errors(value: unknown, part: unknown): ErrorObject[] {
    const fragment = this.#pointers.get(part)?.split("/").map(encodeURIComponent).join("/");
    const validate =
      typeof part === "boolean"
        ? this.#ajv.compile(part)
        : this.#ajv.getSchema(fragment === "" ? "root" : `root#${fragment}`);
    if (!validate) throw new Error(`The schema has nothing at ${fragment}.`);
    return validate(value) ? [] : [...(validate.errors ?? [])];
  }

  /** Ajv lists an error's causes just before it, and does not say how many there are. */
  #nest(errors: ErrorObject[]): Failure[] {
    const failures: Failure[] = [];
    for (let error = errors.pop(); error; error = errors.pop()) {
      const causes = this.#causes(error);
      errors.length = Math.max(0, errors.length - causes.flat().length);
      // The errors just before these two say what is wrong.
      if (error.keyword === "if" || error.keyword === "propertyNames") continue;
      const isUnmatchedUnion = error.keyword !== "contains" && !error.params.passingSchemas;
      failures.push({
        ...error,
        causes: isUnmatchedUnion ? causes.map((each) => this.#nest(each)) : [],
      });
    }
    return failures.reverse();
  }

  #causes({ keyword, schema, data, params, instancePath }: ErrorObject): ErrorObject[][] {
    if (keyword === "contains") return asList(data).map((item) => this.#errors(item, schema));
    if (keyword !== "anyOf" && keyword !== "oneOf") return [];
    // Ajv tries no more variants once a second one has matched.
    const tried = asList(schema).slice(0, params.passingSchemas?.[1]);
    return tried.map((variant) =>
      this.#errors(data, variant).map((cause) => ({
        ...cause,
        instancePath: instancePath + cause.instancePath,
      })),
    );
  }

  /** Copies a schema without what Ajv would misread, and notes where each part is. */
  #copy(schema: unknown, pointer: string): unknown {
    const copyMember = (part: unknown, key: string | number, parent = pointer) =>
      this.#copy(part, childPointer(parent, key));
    if (Array.isArray(schema)) return schema.map((part, index) => copyMember(part, index));
    if (!isObject(schema)) return schema;
    const kept = Object.entries(withNumericBounds(schema)).filter(([key]) => !AJV_ONLY.has(key));
    const copy = mapValues(Object.fromEntries(kept), (value, key) => {
      if (HOLDS_DATA.has(key)) return value;
      if (!HOLDS_NAMED_SCHEMAS.has(key)) return copyMember(value, key);
      const parent = childPointer(pointer, key);
      return mapValues(asObject(value), (part, name) => copyMember(part, name, parent));
    });
    this.#pointers.set(copy, pointer);
    return copy;
  }
}

/** In draft 4, `exclusiveMinimum` is a flag on `minimum`. Ajv knows only the later form. */
function withNumericBounds(schema: JsonObject): JsonObject {
  const changed = { ...schema };
  const flags = { minimum: "exclusiveMinimum", maximum: "exclusiveMaximum" };
  for (const [bound, flag] of Object.entries(flags)) {
    if (changed[flag] === true) changed[flag] = changed[bound];
    if (changed[flag] === false) delete changed[flag];
  }
  return changed;
}
