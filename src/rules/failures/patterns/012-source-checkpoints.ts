import { notApplicable } from "../../rule.js";
import { claim } from "../facts.js";
import { defineRule, type PatternCode, patternFinding } from "../pattern-code.js";

const OUTSIDE_SOURCE = "HUDI-RCA-012";
const NO_NEW_DATA = "HUDI-RCA-038";

const stoppedSource = defineRule({
  id: "source-stands-still",
  about: "a source checkpoint that went back or stopped moving, as the reason that no data arrives",
  needs: ["table", "symptom"],
  symptoms: ["no-new-data", "stalled"],
  check({ checkpoints, rounds }) {
    if (!rounds.some(({ checkpoint }) => checkpoint))
      return notApplicable("No commit that was read stores a checkpoint.");
    // Commits that write records under one checkpoint are no sign of a quiet source.
    const isQuiet = !rounds.at(-1)?.records;
    const finding = checkpoints.find(({ id }) => id === "rewound" || id === "idle" || (id === "frozen" && isQuiet));
    if (!finding) return [];
    const id = finding.id === "rewound" ? OUTSIDE_SOURCE : NO_NEW_DATA;
    return patternFinding(id, "medium", [claim(finding.title, ...finding.evidence)]);
  },
});

export const sourceCheckpoints: PatternCode = {
  ids: [OUTSIDE_SOURCE, "HUDI-RCA-019", NO_NEW_DATA],
  // The checkpoints suggest that the source is at fault, but do not prove it: its own position is never in the evidence.
  refine: ({ checkpoints }) => ({ reasons: checkpoints.map(({ title, evidence }) => claim(title, ...evidence)) }),
  onlyOnSpark: true,
  unlessHeldUp: [NO_NEW_DATA],
  rules: [stoppedSource],
};
