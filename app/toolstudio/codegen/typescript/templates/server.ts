/** Serves the designed tools. Each one's code is in `handlers/`. */

import { isAllowed } from "./authorisation.js";
import { fromHandlers, loadHandlers } from "./generated/calls.js";
import { serve } from "./generated/command.js";
import type { Design } from "./generated/design.js";
import stored from "./generated/design.json" with { type: "json" };
import { serverFactory } from "./generated/mcp_server.js";

const design = stored as unknown as Design;

serve(serverFactory(design, fromHandlers(await loadHandlers(design), isAllowed)));
