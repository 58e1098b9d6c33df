/** Follows a schema down along with a value, keeping track of where in the schema each part is. */

import { asList, asObject, childPointer, find, type JsonObject } from "../json.js";
import { refPointer } from "../resolver.js";

/** All the schemas that may describe one value: through `$ref`, `allOf` and each option. */
export class SchemaPart {
  readonly #schemas = new Map<string, JsonObject>();
  readonly #below = new Map<string, SchemaPart>();
  #fields?: Map<string, SchemaPart>;

  constructor(
    readonly root: JsonObject,
    readonly starts = [""],
  ) {
    const pending = new Set(starts);
    for (const pointer of pending) {
      const schema = asObject(find(root, pointer));
      this.#schemas.set(pointer, schema);
      pending.add(refPointer(schema) ?? pointer);
      for (const key of ["allOf", "anyOf", "oneOf"]) {
        for (const index of asList(schema[key]).keys()) pending.add(`${pointer}/${key}/${index}`);
      }
    }
  }

  get fields(): Map<string, SchemaPart> {
    this.#fields ??= this.#collectFields();
    return this.#fields;
  }

  get items(): SchemaPart {
    return this.#under("items");
  }

  /** What describes the values under keys that are no field. */
  get otherValues(): SchemaPart {
    return this.#under("additionalProperties");
  }

  /** An object that lists its fields has only those, unless it says otherwise. */
  get takesOtherKeys(): boolean {
    const schemas = [...this.#schemas.values()];
    const isOpen = schemas.some((each) => each.patternProperties || each.additionalProperties);
    const isClosed = schemas.some((each) => each.additionalProperties === false);
    return isOpen || !(isClosed || this.fields.size > 0);
  }

  /** Returns what a table that is keyed by pointer says of this part. */
  lookUp<Value>(table: Record<string, Value>): Value | undefined {
    return this.starts.map((pointer) => table[pointer]).find((value) => value !== undefined);
  }

  #collectFields(): Map<string, SchemaPart> {
    const starts = new Map<string, string[]>();
    for (const [pointer, schema] of this.#schemas) {
      for (const name of Object.keys(asObject(schema.properties))) {
        starts.set(name, [
          ...(starts.get(name) ?? []),
          childPointer(`${pointer}/properties`, name),
        ]);
      }
    }
    return new Map([...starts].map(([name, each]) => [name, new SchemaPart(this.root, each)]));
  }

  #under(keyword: string): SchemaPart {
    const holders = [...this.#schemas].filter(([, schema]) => keyword in schema);
    const starts = holders.map(([pointer]) => `${pointer}/${keyword}`);
    const part = this.#below.get(keyword) ?? new SchemaPart(this.root, starts);
    this.#below.set(keyword, part);
    return part;
  }
}
