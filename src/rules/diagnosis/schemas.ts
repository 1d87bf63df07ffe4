import { unique } from "../../core/collections.js";
import { codeSeries } from "../../core/format.js";
import { pairSchemas } from "../../evidence/schema-roles.js";
import { defineRule } from "../failures/pattern-code.js";
import { notApplicable } from "../rule.js";

export const schemasNotCompared = defineRule({
  id: "schemas-not-compared",
  about: "several schemas, with nothing to show which is the table's",
  needs: [],
  check({ evidence }) {
    const { unpaired } = pairSchemas(evidence.schemas);
    if (unpaired.length === 0) return notApplicable("No schema's role is in doubt.");
    const sources = unique(unpaired.map(({ source }) => source));
    return {
      severity: "warning",
      title: `The schemas in ${codeSeries(sources, 3)} were not compared, because nothing shows which is the table's.`,
      evidence: [],
      action:
        "Run `hudi-rca schema diff TABLE INCOMING` with the table's schema first, or put `table` in its file's name.",
    };
  },
});
