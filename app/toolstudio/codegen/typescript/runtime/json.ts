/** Reads JSON values whose keys come from outside, and so may be `__proto__` or `constructor`. */

export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function asObject(value: unknown): JsonObject {
  return isObject(value) ? value : {};
}

export function asList(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function asText(value: unknown): string {
  return typeof value === "string" ? value : "";
}

/** Returns a member of the object itself, and never one that it inherits. */
export function own<Value>(object: Record<string, Value>, key: string): Value | undefined {
  return Object.hasOwn(object, key) ? object[key] : undefined;
}

export function mapValues<From, To>(
  object: Record<string, From>,
  change: (value: From, key: string) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(object).map(([key, old]) => [key, change(old, key)]));
}

export function childPointer(pointer: string, key: string | number): string {
  return `${pointer}/${String(key).replaceAll("~", "~0").replaceAll("/", "~1")}`;
}

export function pointerKeys(pointer: string): string[] {
  const keys = pointer.split("/").slice(1);
  return keys.map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
}

export function member(parent: unknown, key: string): unknown {
  if (Array.isArray(parent)) return /^\d+$/.test(key) ? parent[Number(key)] : undefined;
  return own(asObject(parent), key);
}

/** Returns the value at a JSON Pointer, or `undefined`. */
export function find(root: unknown, pointer: string): unknown {
  return pointerKeys(pointer).reduce(member, root);
}

/** Returns a text that two values share only if they are equal, whatever the order of keys. */
export function canonical(value: unknown): string {
  return JSON.stringify(value, (_, part) =>
    isObject(part)
      ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)))
      : part,
  );
}

/** Returns JSON to quote in a sentence: on one line, with a space after each comma and colon. */
export function inline(value: unknown): string {
  const indented = JSON.stringify(value, null, 1) ?? "null";
  return indented.replace(/,\n */g, ", ").replace(/\n */g, "");
}

/** Returns the first characters of a text, without splitting one in two. */
export function truncate(text: string, longest: number): string {
  return [...text.slice(0, 2 * longest)].slice(0, longest).join("");
}
