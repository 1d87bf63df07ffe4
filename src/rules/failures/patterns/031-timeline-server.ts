import { claim } from "../facts.js";
import type { PatternCode } from "../pattern-code.js";

/** A slow timeline server is often only the symptom of a table in a bad state. */
export const timelineServer: PatternCode = {
  ids: ["HUDI-RCA-031"],
  followsFrom: ["HUDI-RCA-006", "HUDI-RCA-018", "HUDI-RCA-020", "HUDI-RCA-021", "HUDI-RCA-022"],
  refine: (_facts, _match, underlying) => ({
    reasons: underlying.map(({ pattern, finding: { title, evidence } }) =>
      claim(`Mend ${pattern} first, as it loads the driver: ${title}`, ...evidence),
    ),
  }),
};
