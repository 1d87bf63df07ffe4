import type { PatternCode } from "../pattern-code.js";

/** A write can fail in these ways once another writer has rolled back its instant, markers and files. */
export const afterRollback: PatternCode = { ids: ["HUDI-RCA-033", "HUDI-RCA-039"], followsFrom: ["HUDI-RCA-006"] };
