/** Says what is wrong with a value, in words that a model can act on. */

import type { Failure } from "./compiled_schema.js";
import { asList, asObject, inline, isObject, member, own, pointerKeys, truncate } from "./json.js";

const EXPECTATIONS: Record<string, (rule: string) => string> = {
  type: (rule) => `of type ${rule}`,
  enum: (rule) => `one of ${rule}`,
  const: (rule) => `exactly ${rule}`,
  minimum: (rule) => `at least ${rule}`,
  maximum: (rule) => `at most ${rule}`,
  exclusiveMinimum: (rule) => `greater than ${rule}`,
  exclusiveMaximum: (rule) => `less than ${rule}`,
  multipleOf: (rule) => `a multiple of ${rule}`,
  minLength: (rule) => `at least ${rule} characters long`,
  maxLength: (rule) => `at most ${rule} characters long`,
  pattern: (rule) => `text that matches ${rule}`,
  format: (rule) => `text in the format ${rule}`,
  minItems: (rule) => `a list of at least ${rule} items`,
  maxItems: (rule) => `a list of at most ${rule} items`,
  uniqueItems: () => "a list without repeats",
};

/** `root` is the whole value that was checked. */
export function explain(failure: Failure, root: unknown): string {
  const { keyword, schema: rule, params } = failure;
  const schema = asObject(failure.parentSchema);
  const fields = asObject(schema.properties);
  const place = (key: string) => formatPath(root, [...pointerKeys(failure.instancePath), key]);
  switch (keyword) {
    case "required": {
      const name = params.missingProperty;
      return `${place(name)} is missing. ${describeRequired(own(fields, name))}`;
    }
    case "unevaluatedProperties":
      return `${place(params.unevaluatedProperty)} is not expected here. Leave it out.`;
    case "additionalProperties": {
      const known = Object.keys(fields).join(", ") || "none";
      const wrong = `${place(params.additionalProperty)} is not a known field.`;
      return `${wrong} Leave it out. Known fields: ${known}.`;
    }
    case "false schema":
      return `${quote(failure, root)} It holds something that must be left out.`;
  }
  if (failure.causes.length > 0) return explainUnion(failure, root);
  const expected = describeRule(keyword, rule);
  return expected
    ? `${quote(failure, root)} It must be ${expected}.${describeExample(schema.examples)}`
    : `${quote(failure, root)} It must satisfy ${abbreviate({ [keyword]: rule })}.`;
}

/** Explains the errors of the variant that was meant, or lists the types if none was. */
function explainUnion(union: Failure, root: unknown): string {
  const depth = (cause: Failure) =>
    pointerKeys(cause.instancePath).length - pointerKeys(union.instancePath).length;
  const isWrongType = (cause: Failure) => cause.keyword === "type" && depth(cause) === 0;
  // A field with one fixed value is how a call says which variant it means.
  const isWrongTag = (cause: Failure) =>
    depth(cause) <= 1 &&
    (cause.keyword === "const" || (cause.keyword === "enum" && asList(cause.schema).length === 1));

  const fitting = union.causes.filter((variant) => !variant.some(isWrongType));
  const meant = fitting.filter((variant) => !variant.some(isWrongTag)).flat();
  const [deepest] = meant.sort((a, b) => depth(b) - depth(a));
  if (deepest) return explain(deepest, root);
  const tags = fitting.flat().filter(isWrongTag);
  if (tags[0]) return `${quote(tags[0], root)} It must be ${listRules(tags)}.`;
  const types = listRules(union.causes.flat().filter(isWrongType));
  return `${quote(union, root)} It must be of type ${types}.`;
}

function listRules(failures: Failure[]): string {
  return [...new Set(failures.map((failure) => abbreviate(failure.schema)))].join(" or ");
}

function quote(failure: Failure, root: unknown): string {
  return `${formatPath(root, pointerKeys(failure.instancePath))} is ${abbreviate(failure.data)}.`;
}

function describeRequired(field: unknown): string {
  if (!isObject(field)) return "It is required.";
  const stated = ["type", "enum", "pattern"].filter((keyword) => keyword in field);
  const rules = ["required", ...stated.map((keyword) => describeRule(keyword, field[keyword]))];
  const about =
    typeof field.description === "string" ? ` (${truncate(field.description, 300)})` : "";
  return `It is ${rules.join(" and ")}${about}.${describeExample(field.examples)}`;
}

function describeRule(keyword: string, rule: unknown): string | undefined {
  return EXPECTATIONS[keyword]?.(abbreviate(rule, 600));
}

function describeExample(examples: unknown): string {
  return asList(examples).length > 0 ? ` Example: ${abbreviate(asList(examples)[0])}.` : "";
}

function formatPath(root: unknown, keys: string[]): string {
  let path = "";
  let parent = root;
  for (const key of keys) {
    path += Array.isArray(parent) ? `[${key}]` : `.${truncate(key, 120)}`;
    parent = member(parent, key);
  }
  return path ? `\`${path.replace(/^\./, "")}\`` : "The value";
}

function abbreviate(value: unknown, longest = 120): string {
  const text = inline(value);
  const start = truncate(text, longest);
  return start === text ? text : `${start}…`;
}
