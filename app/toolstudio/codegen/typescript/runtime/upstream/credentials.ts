/** Reads credentials and pinned values from the environment, and keeps them out of replies. */

import type { Binding, Pin, Place, Scheme } from "../binding.js";
import { asObject, asText, isObject } from "../json.js";
import { ToolError } from "../replies.js";
import { readBody } from "./answer_body.js";
import { percentEncode } from "./parameter_styles.js";
import { notSetUp, type Placed } from "./placed_values.js";
import { send } from "./send.js";

const AUTHORIZATION: Place = { location: "header", name: "Authorization" };
// A shorter value, such as a tenant's number, would be found in ordinary data.
const SHORTEST_SECRET = 8;
const USUAL_LIFETIME_SECONDS = 300;
const MARGIN_SECONDS = 30;

interface Grant {
  token: string;
  expiry: number;
}

/** Each OAuth token, by its address, its client and its scopes. */
const grants = new Map<string, Grant>();

/** What one call takes from the environment. */
export class Credentials {
  readonly #secrets = new Set<string>();

  constructor(
    readonly binding: Binding,
    readonly server: string,
  ) {}

  async fixedValues(signal: AbortSignal): Promise<Placed[]> {
    const values: Placed[] = this.binding.pinned.map((pin) => ({
      place: pin,
      value: this.#pinned(pin),
    }));
    for (const scheme of this.#chosenSchemes()) {
      const secret = this.#read(scheme.variable);
      values.push(
        scheme.kind === "apiKey"
          ? { place: scheme, value: secret }
          : { place: AUTHORIZATION, value: await this.#authorization(scheme, secret, signal) },
      );
    }
    return values.map((each) => ({ ...each, isFixed: true }));
  }

  /** After the API has refused a token, the next call asks for a new one. */
  forgetTokens(): void {
    for (const [key, { token }] of grants) if (this.#secrets.has(token)) grants.delete(key);
  }

  /** Returns the value without the secrets, which an API may well quote in its answer. */
  hiddenIn(value: unknown): unknown {
    const spellings = [...this.#secrets]
      .filter((secret) => secret.length >= SHORTEST_SECRET)
      .flatMap((secret) => [secret, percentEncode(secret), formEncode(secret)]);
    const hide = (part: unknown): unknown => {
      if (Array.isArray(part)) return part.map(hide);
      if (isObject(part))
        return Object.fromEntries(Object.entries(part).map((pair) => pair.map(hide)));
      if (typeof part !== "string") return part;
      return spellings.reduce((text, secret) => text.replaceAll(secret, "[hidden]"), part);
    };
    return hide(value);
  }

  #pinned(pin: Pin): unknown {
    if (pin.variable) return this.#read(pin.variable);
    // Without its tenant's header, for example, a call might return everyone's data.
    if (pin.value === null) throw notSetUp(`The pinned \`${pin.name}\` has no value.`);
    return pin.value;
  }

  #read(variable: string): string {
    const value = process.env[variable]?.trim();
    if (!value) throw notSetUp(`The environment variable ${variable} is not set.`);
    this.#secrets.add(value);
    return value;
  }

  /** With no option set up, the first is returned, so that its variable is named. */
  #chosenSchemes(): Scheme[] {
    const options = this.binding.security.toSorted((a, b) => +!a.length - +!b.length);
    const ready = options.find((schemes) => schemes.every(({ variable }) => process.env[variable]));
    return ready ?? options[0] ?? [];
  }

  async #authorization(scheme: Scheme, secret: string, signal: AbortSignal): Promise<string> {
    let token = scheme.kind === "basic" ? base64(secret) : secret;
    if (scheme.kind === "oauth2") {
      const url = new URL(scheme.tokenUrl, `${this.server.replace(/\/+$/, "")}/`);
      token = await accessToken(url, secret, scheme.scopes.join(" "), signal);
    }
    this.#secrets.add(token).add(splitPair(secret)[1]);
    return `${scheme.kind === "basic" ? "Basic" : "Bearer"} ${token}`;
  }
}

async function accessToken(url: URL, client: string, scope: string, signal: AbortSignal) {
  const key = JSON.stringify([url, client, scope]);
  let grant = grants.get(key);
  if (!grant || Date.now() >= grant.expiry) {
    grant = await requestToken(url, client, scope, signal);
    grants.set(key, grant);
  }
  return grant.token;
}

/** RFC 6749 has the client's id and secret form-encoded before they are joined. */
async function requestToken(url: URL, client: string, scope: string, signal: AbortSignal) {
  const headers = {
    authorization: `Basic ${base64(splitPair(client).map(formEncode).join(":"))}`,
    "content-type": "application/x-www-form-urlencoded",
  };
  const body = `grant_type=client_credentials${scope && `&scope=${formEncode(scope)}`}`;
  const answer = await send({ method: "POST", url, headers, body }, signal);
  const { access_token, expires_in } = asObject(readBody(answer));
  const token = asText(access_token);
  if (!token) {
    const wrong = `The API gave the server no access token (HTTP ${answer.status}).`;
    throw new ToolError(wrong, { nextStep: "Nothing was done. Tell the user.", retryable: false });
  }
  const seconds = typeof expires_in === "number" ? expires_in : USUAL_LIFETIME_SECONDS;
  return { token, expiry: Date.now() + (seconds - MARGIN_SECONDS) * 1_000 };
}

/** Splits `user:password`, where only the password may hold a colon. */
function splitPair(pair: string): [string, string] {
  const [name = "", ...rest] = pair.split(":");
  return [name, rest.join(":")];
}

function formEncode(text: string): string {
  return percentEncode(text).replaceAll("%20", "+");
}

function base64(text: string): string {
  return Buffer.from(text).toString("base64");
}
