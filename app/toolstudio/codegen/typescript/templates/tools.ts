/** The design, and the contract of each of its tools. */

import { contracts } from "./contract.js";
import type { Design } from "./design.js";
import stored from "./design.json" with { type: "json" };

export const design = stored as unknown as Design;
export const tools = contracts(design);
