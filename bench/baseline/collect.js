// Loaded beside the baseline, so that the benchmark can read its memory without its garbage.

import { Session } from "node:inspector";

const session = new Session();
session.connect();
process.on("SIGUSR2", () => session.post("HeapProfiler.collectGarbage"));
