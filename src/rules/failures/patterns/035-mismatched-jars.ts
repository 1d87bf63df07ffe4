import type { PatternCode } from "../pattern-code.js";

/** This one pattern covers every kind of linkage error, so it can say less about each of them than the index does. */
export const mismatchedJars: PatternCode = { ids: ["HUDI-RCA-035"], keepsLinkageExplanation: true };
