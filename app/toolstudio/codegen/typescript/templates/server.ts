/** Serves the designed tools. Each one's code is in `handlers/`, or else in `generated/api/`. */

import { isAllowed } from "./authorisation.js";
import { fromHandlers, loadHandlers } from "./generated/calls.js";
import { serve } from "./generated/command.js";
import { serverFactory } from "./generated/mcp_server.js";
import { design, tools } from "./generated/tools.js";
import * as lifespan from "./lifespan.js";

await serve(
  (answer) => serverFactory(design, tools, answer),
  async (resources) => fromHandlers(await loadHandlers(design), isAllowed, resources),
  lifespan,
);
