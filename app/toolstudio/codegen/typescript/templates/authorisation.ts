/** Who may call which tool. A valid argument is not an authorised one. */

import type { Context } from "./lifespan.js";

/**
 * Runs after the arguments have passed their schema, and before the handler.
 *
 * `call.tool.designed.callers` is what the design says, and `call.headers` are the request's.
 * Until you write the check, a tool whose design limits its callers is refused to all of them.
 */
export async function isAllowed(call: Context): Promise<boolean> {
  return !call.tool.isRestricted;
}
