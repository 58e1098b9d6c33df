/** Takes a call through its steps: the argument check, authorisation, the handler, the reply. */

import { existsSync } from "node:fs";
import type { Contract } from "./contract.js";
import type { Design } from "./design.js";
import type { JsonObject } from "./json.js";
import { CheckedResult, DesignedError, NotImplemented, type Reply, ToolError } from "./replies.js";

export interface Call<Resources = unknown> {
  tool: Contract;
  arguments: JsonObject;
  /** The headers of the HTTP request. There are none over stdio. */
  headers: Headers;
  /** Aborts when the client cancels the call. */
  signal: AbortSignal;
  /** What `start` in `lifespan.ts` returned. */
  resources: Resources;
  /** The name that the client gives itself, if any. It proves nothing about who is calling. */
  clientName: string;
  /** This does nothing unless the client asked for progress. */
  reportProgress(progress: number, details?: { total?: number; message?: string }): Promise<void>;
}

export interface Lifespan<Resources> {
  start(): Promise<Resources>;
  stop(resources: Resources): Promise<void>;
}

export type Handler = (args: JsonObject, call: Call) => unknown;
export type IsAllowed<Resources> = (call: Call<Resources>) => boolean | Promise<boolean>;
export type Answer = (call: Call) => Promise<Reply>;

/** Returns each tool's handler by its name. A module in `handlers/` takes over from a binding. */
export async function loadHandlers(design: Design): Promise<Map<string, Handler>> {
  const handlers = new Map<string, Handler>();
  for (const { module, definition, bindings } of design.tools) {
    const written = new URL(`../handlers/${module}.js`, import.meta.url);
    const file = existsSync(written) ? written.href : bindings[0] && "./upstream/call.js";
    if (!file) continue;
    const { handle } = await import(file);
    if (typeof handle !== "function") {
      throw new TypeError(`handlers/${module}.ts must export a function named handle.`);
    }
    handlers.set(definition.name, handle);
  }
  return handlers;
}

export function fromHandlers<Resources>(
  handlers: Map<string, Handler>,
  isAllowed: IsAllowed<Resources>,
  resources: Resources,
): Answer {
  return async (received) => {
    const { tool } = received;
    let call = { ...received, resources };
    try {
      const pinned = structuredClone(tool.designed.pinned);
      call = { ...call, arguments: { ...tool.accept(received.arguments), ...pinned } };
      if ((await isAllowed(call)) !== true) return tool.notPermitted(call.arguments);
      const handle = handlers.get(tool.name);
      if (!handle) throw new NotImplemented();
      const result = await handle(call.arguments, call);
      return result instanceof CheckedResult ? result.reply : tool.succeed(result);
    } catch (error) {
      return replyToError(error, call);
    }
  };
}

function replyToError(error: unknown, { tool, arguments: args }: Call): Reply {
  if (error instanceof ToolError) return tool.fail(error.errorCase);
  if (error instanceof DesignedError) {
    const designed = tool.errorWithCode(error.code);
    if (designed) return tool.fail(designed, { ...args, ...error.values });
  }
  if (error instanceof NotImplemented) {
    return tool.fail({
      code: "not_implemented",
      wrong: `${tool.name} is not implemented yet. The arguments were valid.`,
      nextStep: "Tell the user that this tool is not available.",
      retryable: false,
    });
  }
  // An exception's text may hold secrets, so it goes to the log and not to the model.
  console.error("%s failed:", tool.name, error);
  return tool.fail({
    code: "internal_error",
    wrong: `${tool.name} failed inside the server, through no fault of the arguments.`,
    nextStep: "Tell the user, and do not invent a result.",
  });
}
