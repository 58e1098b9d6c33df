/** Lists a design's tools over MCP, and passes their calls on. */

import {
  type CallToolResult,
  CLIENT_INFO_META_KEY,
  McpServer,
  ProtocolError,
  ProtocolErrorCode,
  type Tool,
} from "@modelcontextprotocol/server";
import type { Answer } from "./calls.js";
import type { Contract } from "./contract.js";
import type { Definition, Design } from "./design.js";
import { asObject, asText, type JsonObject, mapValues } from "./json.js";
import type { Reply } from "./replies.js";

/** The SDK calls a client "legacy" if its protocol revision is older than 2026-07-28. */
export type ServerFactory = (client: { era: "legacy" | "modern" }) => McpServer;

export function serverFactory(
  design: Design,
  tools: Map<string, Contract>,
  answer: Answer,
): ServerFactory {
  const { title, description, website, icon } = design.identity;
  const icons = icon ? [{ src: icon }] : undefined;
  const { name, version } = design;
  const identity = { name, version, title, description, websiteUrl: website, icons };

  return ({ era }) => {
    const listed = (tool: Contract) =>
      era === "legacy" ? forLegacyClient(tool.designed.definition) : tool.designed.definition;
    const mcp = new McpServer(identity, { instructions: design.instructions || undefined });
    // `registerTool` would rebuild each definition, and word the refusals itself.
    mcp.server.registerCapabilities({ tools: {} });
    mcp.server.setRequestHandler("tools/list", () => ({
      tools: [...tools.values()].map(listed) as Tool[],
    }));
    mcp.server.setRequestHandler("tools/call", async ({ params }, context) => {
      const tool = tools.get(params.name);
      if (!tool) {
        const message = `There is no tool named ${params.name}.`;
        throw new ProtocolError(ProtocolErrorCode.InvalidParams, message);
      }
      const progressToken = context.mcpReq._meta?.progressToken;
      const stated = asObject(context.mcpReq.envelope)[CLIENT_INFO_META_KEY];
      const reply = await answer({
        tool,
        arguments: params.arguments ?? {},
        headers: context.http?.req?.headers ?? new Headers(),
        signal: context.mcpReq.signal,
        resources: undefined,
        clientName: asText(asObject(stated ?? mcp.server.getClientVersion()).name),
        async reportProgress(progress, details) {
          if (progressToken === undefined) return;
          const params = { ...details, progressToken, progress };
          await context.mcpReq.notify({ method: "notifications/progress", params });
        },
      });
      return callResult(reply, listed(tool));
    });
    return mcp;
  };
}

/** Returns the definition, without anything that would make an older client reject the list. */
function forLegacyClient({ outputSchema, ...rest }: Definition): Definition {
  return {
    ...rest,
    inputSchema: withoutBooleanFields(rest.inputSchema),
    ...(outputSchema?.type === "object" && { outputSchema: withoutBooleanFields(outputSchema) }),
  };
}

function withoutBooleanFields(schema: JsonObject): JsonObject {
  if (!schema.properties) return schema;
  const properties = mapValues(asObject(schema.properties), (field) =>
    field === false ? { not: {} } : asObject(field),
  );
  return { ...schema, properties };
}

function callResult({ text, isError, structured }: Reply, listed: Definition): CallToolResult {
  const result: CallToolResult = { content: [{ type: "text", text }], isError };
  const isStructured = structured !== undefined && listed.outputSchema;
  return isStructured ? { ...result, structuredContent: structured } : result;
}
