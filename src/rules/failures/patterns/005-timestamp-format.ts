import { type PatternCode, settingClaim, settledBy } from "../pattern-code.js";

export const timestampFormat: PatternCode = {
  ids: ["HUDI-RCA-005"],
  refine: (facts) => settledBy(settingClaim(facts, "hoodie.keygen.timebased.input.dateformat", "The input format is")),
};
