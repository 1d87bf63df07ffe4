import type { PatternCode } from "../pattern-code.js";

export const tableNotFound: PatternCode = {
  ids: ["HUDI-RCA-149"],
  followsFrom: ["HUDI-RCA-032"],
  refine: (_facts, _match, [damage]) => (damage?.pattern ? { id: damage.pattern } : {}),
};
