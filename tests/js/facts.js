/** What the server's own code says. test_in_node.py writes it. */

import { readFileSync } from "node:fs";

export const facts = JSON.parse(readFileSync(process.env.SERVER_FACTS, "utf8"));
