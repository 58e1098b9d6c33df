/** The formats that JSON Schema defines. Others, such as `url` and `int32`, are not checked. */

import { domainToASCII } from "node:url";
import formats, { type FormatName } from "ajv-formats";

type Check = (text: string) => boolean;

const CLOCK = /^\d\d:\d\d:\d\d(?:\.\d+)?(?:z|[+-]\d\d:\d\d)$/i;

function fromAjv(name: FormatName): Check {
  const format = formats.default.get(name);
  const check = typeof format === "object" && "validate" in format ? format.validate : format;
  return check instanceof RegExp ? (text) => check.test(text) : (check as Check);
}

function percentEncoded(text: string): string {
  return text.replace(/[^\p{ASCII}\p{Cs}]+/gu, encodeURI);
}

export const FORMATS: Record<string, Check> = {
  date: fromAjv("date"),
  duration: fromAjv("duration"),
  email: fromAjv("email"),
  hostname: fromAjv("hostname"),
  ipv4: fromAjv("ipv4"),
  ipv6: fromAjv("ipv6"),
  "json-pointer": fromAjv("json-pointer"),
  regex: fromAjv("regex"),
  "relative-json-pointer": fromAjv("relative-json-pointer"),
  uri: fromAjv("uri"),
  "uri-reference": fromAjv("uri-reference"),
  "uri-template": fromAjv("uri-template"),

  // Ajv would also take a space for the `T`, an offset with no minutes, and a `urn:uuid:` prefix.
  time: (text) => CLOCK.test(text) && fromAjv("time")(text),
  "date-time": (text) =>
    /^.{10}t/i.test(text) && CLOCK.test(text.slice(11)) && fromAjv("date-time")(text),
  uuid: (text) => !text.includes(":") && fromAjv("uuid")(text),

  // Ajv lacks these. Each is one of the formats above, once its text is in ASCII.
  iri: (text) => fromAjv("uri")(percentEncoded(text)),
  "iri-reference": (text) => fromAjv("uri-reference")(percentEncoded(text)),
  "idn-email": (text) => fromAjv("email")(text.replace(/\P{ASCII}/gu, "a")),
  "idn-hostname": (text) => fromAjv("hostname")(domainToASCII(text)),
};
