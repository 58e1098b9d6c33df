/** Sets up Ajv to read a schema as JSON Schema defines it, and as the studio does. */

import { Ajv, type Options } from "ajv";
import { Ajv2019 } from "ajv/dist/2019.js";
import { Ajv2020 } from "ajv/dist/2020.js";
import { FORMATS } from "./formats.js";
import { asText, canonical, type JsonObject } from "./json.js";

const OPTIONS: Options = {
  allErrors: true,
  // Each error then holds the value and the rule, which its explanation quotes.
  verbose: true,
  // Otherwise every object would seem to have a field named `constructor`.
  ownProperties: true,
  inlineRefs: false,
  // The export has checked the schema already, and a vendor's keywords are allowed in it.
  meta: false,
  validateSchema: false,
  strict: false,
  logger: false,
  formats: FORMATS,
  code: { regExp: Object.assign(compilePattern, { code: "compilePattern" }) },
};

export function createAjv(schema: JsonObject): Ajv {
  const ajv = forDialect(asText(schema.$schema));
  // Ajv's own versions of these divide inexactly, and take quadratic time.
  ajv.removeKeyword("multipleOf").addKeyword({
    keyword: "multipleOf",
    type: "number",
    errors: false,
    validate: isMultiple,
  });
  ajv.removeKeyword("uniqueItems").addKeyword({
    keyword: "uniqueItems",
    type: "array",
    errors: false,
    validate: (isAsked: boolean, items: unknown[]) =>
      !isAsked || new Set(items.map(canonical)).size === items.length,
  });
  return ajv;
}

function forDialect(uri: string): Ajv {
  if (/draft-0[467]/.test(uri)) return new Ajv({ ...OPTIONS, ignoreKeywordsWithRef: true });
  return uri.includes("2019-09") ? new Ajv2019(OPTIONS) : new Ajv2020(OPTIONS);
}

/** Many real patterns, such as `[\w-.]`, are valid only without the Unicode flag. */
function compilePattern(pattern: string): RegExp {
  try {
    return new RegExp(pattern, "u");
  } catch (error) {
    // Without the flag, these escapes would be read as plain letters.
    if (/\\[pPAzZ]/.test(pattern)) throw error;
    return new RegExp(pattern);
  }
}

/** Divides in decimal, where 19.99 is a multiple of 0.01. */
function isMultiple(step: number, value: number): boolean {
  const [a, b] = [decimal(value), decimal(step)];
  const least = Math.min(a.exponent, b.exponent);
  const scaled = ({ digits, exponent }: typeof a) => digits * 10n ** BigInt(exponent - least);
  return scaled(a) % scaled(b) === 0n;
}

function decimal(value: number): { digits: bigint; exponent: number } {
  const [mantissa = "", power] = value.toExponential().split("e");
  const [whole, fraction = ""] = mantissa.split(".");
  return { digits: BigInt(whole + fraction), exponent: Number(power) - fraction.length };
}
