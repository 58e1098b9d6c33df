/** Serves a design's resources, resource templates, prompts and the pages of its MCP Apps. */

import { existsSync } from "node:fs";
import {
  type GetPromptResult,
  type McpServer,
  type Prompt,
  type PromptMessage,
  ProtocolError,
  ProtocolErrorCode,
  type ReadResourceResult,
  type Resource,
  type ResourceTemplateType,
  type ServerContext,
  UriTemplate,
} from "@modelcontextprotocol/server";
import type { Design } from "./design.js";
import type { JsonObject } from "./json.js";
import type { ServerFactory } from "./mcp_server.js";
import { NotImplemented } from "./replies.js";

export type Content = string | Uint8Array;
/** The text of one message from the user, or messages as MCP sends them. */
export type Messages = string | PromptMessage[];

/** One read of a resource or a prompt. */
export interface Request<Resources = unknown> {
  /** The resource's address, or the prompt's name. */
  target: string;
  /** The headers of the HTTP request. There are none over stdio. */
  headers: Headers;
  signal: AbortSignal;
  /** What `start` in `lifespan.ts` returned. */
  resources: Resources;
}

/** A handler throws this to tell the client why it gets nothing, as for an unknown id. */
export class RequestRefused extends Error {}

type Arguments = Record<string, string>;
type Handler = (args: Arguments, request: Request) => unknown;

interface Readable {
  uri?: string;
  uriTemplate?: string;
  module: string;
  isPage: boolean;
  content: JsonObject;
}

interface Served {
  resources: Resource[];
  resourceTemplates: ResourceTemplateType[];
  prompts: Prompt[];
  readable: Readable[];
  gettable: { name: string; module: string; arguments: string[]; required: string[] }[];
  starterPage: string;
}

const APPS_EXTENSION = "io.modelcontextprotocol/ui";
// The SDK matches a template with a regular expression, which a long address could keep busy.
const LONGEST_MATCHED_URI = 2048;

/** Until `load` is called, each answer is a placeholder or the starter page. */
export class Primitives {
  private readonly served: Served;
  private handlers?: Map<string, Handler>;
  private resources: unknown;

  constructor(design: Design) {
    this.served = (design as Design & { primitives: Served }).primitives;
  }

  async load(resources: unknown): Promise<void> {
    this.resources = resources;
    this.handlers = new Map();
    for (const { module } of [...this.served.readable, ...this.served.gettable]) {
      const file = new URL(`../${module}.js`, import.meta.url);
      if (!existsSync(file)) continue;
      const { handle } = await import(file.href);
      if (typeof handle !== "function") {
        throw new TypeError(`${module}.ts must export a function named handle.`);
      }
      this.handlers.set(module, handle);
    }
  }

  addTo(factory: ServerFactory): ServerFactory {
    return (client) => {
      const mcp = factory(client);
      this.register(mcp);
      return mcp;
    };
  }

  private register({ server }: McpServer): void {
    const { resources, resourceTemplates, prompts, readable, starterPage } = this.served;
    if (readable.length > 0) {
      server.registerCapabilities({ resources: {} });
      server.setRequestHandler("resources/list", () => ({ resources }));
      server.setRequestHandler("resources/templates/list", () => ({ resourceTemplates }));
      server.setRequestHandler("resources/read", ({ params }, context) =>
        this.read(params.uri, context),
      );
    }
    if (prompts.length > 0) {
      server.registerCapabilities({ prompts: {} });
      server.setRequestHandler("prompts/list", () => ({ prompts }));
      server.setRequestHandler("prompts/get", ({ params }, context) =>
        this.get(params.name, params.arguments ?? {}, context),
      );
    }
    if (starterPage) server.registerCapabilities({ extensions: { [APPS_EXTENSION]: {} } });
  }

  private find(uri: string): [Readable, Arguments] {
    const fixed = this.served.readable.find((entry) => entry.uri === uri);
    if (fixed) return [fixed, {}];
    for (const entry of uri.length > LONGEST_MATCHED_URI ? [] : this.served.readable) {
      const variables = entry.uriTemplate && match(entry.uriTemplate, uri);
      if (variables) return [entry, variables];
    }
    throw refusal(`There is no resource at ${uri.slice(0, 200)}.`);
  }

  private async read(uri: string, context: ServerContext): Promise<ReadResourceResult> {
    const [{ module, isPage, content }, variables] = this.find(uri);
    const item = { uri, ...content };
    if (isPage && !this.handlers?.has(module)) {
      return { contents: [{ ...item, text: this.served.starterPage }] };
    }
    if (!this.handlers) {
      return { contents: [{ ...item, mimeType: "text/plain", text: placeholder(uri, variables) }] };
    }
    const body = await this.run(module, uri, variables, context);
    if (typeof body === "string") return { contents: [{ ...item, text: body }] };
    if (!(body instanceof Uint8Array)) throw failure(uri, "It returned neither text nor bytes.");
    return { contents: [{ ...item, blob: Buffer.from(body).toString("base64") }] };
  }

  private async get(
    name: string,
    args: Arguments,
    context: ServerContext,
  ): Promise<GetPromptResult> {
    const entry = this.served.gettable.find((each) => each.name === name);
    if (!entry) throw refusal(`There is no prompt named ${name.slice(0, 200)}.`);
    const missing = entry.required.filter((each) => !Object.hasOwn(args, each));
    if (missing.length > 0) throw refusal(`${name} needs: ${missing.join(", ")}.`);
    const unknown = Object.keys(args).filter((each) => !entry.arguments.includes(each));
    if (unknown.length > 0) {
      const shown = unknown.slice(0, 9).map((each) => each.slice(0, 60));
      throw refusal(`${name} does not take: ${shown.join(", ")}.`);
    }
    const text = this.handlers
      ? await this.run(entry.module, name, args, context)
      : placeholder(name, args);
    if (Array.isArray(text)) return { messages: text };
    if (typeof text !== "string") throw failure(name, "It returned neither text nor messages.");
    return { messages: [{ role: "user", content: { type: "text", text } }] };
  }

  private async run(module: string, target: string, args: Arguments, context: ServerContext) {
    const headers = context.http?.req?.headers ?? new Headers();
    const request = { target, headers, signal: context.mcpReq.signal, resources: this.resources };
    try {
      const handle = this.handlers?.get(module);
      if (!handle) throw new NotImplemented();
      return await handle(args, request);
    } catch (error) {
      if (error instanceof RequestRefused) throw refusal(error.message);
      if (!(error instanceof NotImplemented)) throw failure(target, error);
      throw new ProtocolError(ProtocolErrorCode.InternalError, `${target} is not implemented yet.`);
    }
  }
}

/** The SDK alone would demand every query parameter, in order, and leave the values encoded. */
function match(template: string, uri: string): Arguments | null {
  const [, path = template, names] = /^([^?]*)\{\?([^}]*)\}$/.exec(template) ?? [];
  const cut = names && uri.includes("?") ? uri.indexOf("?") : uri.length;
  const query = [...new URLSearchParams(uri.slice(cut))];
  try {
    const found = new UriTemplate(path).match(uri.slice(0, cut));
    if (!found) return null;
    return Object.fromEntries([
      ...Object.entries(found).map(([name, value]) => [name, decodeURIComponent(String(value))]),
      ...query.filter(([name]) => names?.split(",").includes(name)),
    ]);
  } catch {
    // A stray `%` is no part of any address.
    return null;
  }
}

function placeholder(target: string, args: Arguments): string {
  const given = Object.keys(args).length > 0 ? ` Given: ${JSON.stringify(args)}` : "";
  return `This is a placeholder for ${target}.${given}`;
}

function refusal(message: string): ProtocolError {
  return new ProtocolError(ProtocolErrorCode.InvalidParams, message);
}

/** An exception's text may hold secrets, so it goes to the log and not to the client. */
function failure(target: string, error: unknown): ProtocolError {
  console.error("%j failed:", target, error);
  return new ProtocolError(ProtocolErrorCode.InternalError, `${target} failed inside the server.`);
}
