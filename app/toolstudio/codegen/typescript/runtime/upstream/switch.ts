/** Picks the target of a call, for a tool that has one for each value of an argument. */

import type { Binding } from "../binding.js";
import type { DesignedTool } from "../design.js";
import { type JsonObject, own } from "../json.js";
import { ToolError } from "../replies.js";
import { SchemaPart } from "./schema_parts.js";

const NOT_SENT = { nextStep: "Nothing was sent. Correct it and call again." };

/** Returns the target and its arguments. */
export function pickTarget(
  { bindings, definition }: DesignedTool,
  args: JsonObject,
): { binding: Binding; args: JsonObject } {
  const [first] = bindings;
  if (first && !first.switch) return { binding: first, args };
  const name = first?.switch ?? "";
  const chosen = own(args, name) ?? null;
  const value = typeof chosen === "string" ? chosen : JSON.stringify(chosen);
  const condition = `when \`${name}\` is ${value}`;
  const binding = bindings.find((each) => each.when === value);
  if (!binding) throw new ToolError(`There is nothing to call ${condition}.`, NOT_SENT);

  const isGiven = (key: string) => own(args, key) !== undefined;
  // To drop such an argument could do harm: it might be the one that asks for a dry run.
  const stray = binding.omits.find(isGiven);
  if (stray) throw new ToolError(`\`${stray}\` does not apply ${condition}.`, NOT_SENT);
  const { fields } = new SchemaPart(definition.inputSchema);
  const missing = binding.requires.find((key) => fields.has(key) && !isGiven(key));
  if (missing) throw new ToolError(`\`${missing}\` is required ${condition}.`, NOT_SENT);
  const others = Object.entries(args).filter(([key]) => key !== name);
  return { binding, args: Object.fromEntries(others) };
}
