/** What the handlers share, from when the server starts until it stops. */

import type { Call } from "./generated/calls.js";

/** What every call may use, such as a pool of database connections. */
export type Resources = Awaited<ReturnType<typeof start>>;

/** A handler's second parameter. */
export type Context = Call<Resources>;

/** Runs before the first call. Whatever it returns becomes `context.resources`. */
export async function start() {
  return {};
}

/** Runs when the server stops. Close here what `start` opened. */
export async function stop(_resources: Resources): Promise<void> {}
