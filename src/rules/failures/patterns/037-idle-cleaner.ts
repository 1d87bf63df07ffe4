import { pattern } from "../../../catalog/patterns.js";
import { notApplicable } from "../../rule.js";
import { claim } from "../facts.js";
import { defineRule, type PatternCode, patternFinding } from "../pattern-code.js";

const ID = "HUDI-RCA-037";

const nothingToClean = defineRule({
  id: "nothing-to-clean",
  about: "a cleaner that removes nothing because nothing is due",
  needs: ["faults"],
  symptoms: ["no-cleaning"],
  check({ faults, tableChecks, table, evidence }) {
    const path = table?.location ?? evidence.healthReports[0]?.source;
    const keepsUp = tableChecks.some(({ id, status }) => id === "cleaner" && status === "clear");
    const isExplained = faults.some((fault) => pattern(fault.pattern ?? "")?.symptoms.includes("no-cleaning"));
    if (path === undefined || !keepsUp || isExplained)
      return notApplicable("The cleaner is not shown to be up to date.");
    return [
      patternFinding(ID, "medium", [claim("The health check finds the cleaner up to date.", { kind: "file", path })]),
    ];
  },
});

export const idleCleaner: PatternCode = { ids: [ID], rules: [nothingToClean] };
