import { present } from "../../../core/collections.js";
import { findIndexType } from "../conditions.js";
import { assessStageLoad, mergeMapClaim } from "../memory.js";
import type { PatternCode } from "../pattern-code.js";

const EXECUTOR_MEMORY = "HUDI-RCA-143";

export const indexMemory: PatternCode = {
  ids: ["HUDI-RCA-014"],
  refine(facts) {
    const index = findIndexType(facts);
    const reasons = assessStageLoad(facts).claims;
    // These indexes have no lookup to size.
    return /BUCKET|INMEMORY|FLINK_STATE/.test(index ?? "") ? { id: EXECUTOR_MEMORY, reasons } : { reasons };
  },
};

export const writeMemory: PatternCode = {
  ids: ["HUDI-RCA-015"],
  refine(facts, { variant }) {
    if (variant === "archival") return {};
    const oversized = mergeMapClaim(facts);
    return { reasons: [oversized, ...assessStageLoad(facts).claims].filter(present), settled: oversized !== null };
  },
};

export const outOfMemory: PatternCode = {
  ids: ["HUDI-RCA-138", EXECUTOR_MEMORY, "HUDI-RCA-146"],
  refine: (facts) => ({ reasons: assessStageLoad(facts).claims }),
};
