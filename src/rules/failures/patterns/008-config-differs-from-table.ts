import { pointerTo } from "../../../catalog/config.js";
import { findDrift } from "../../config/drift.js";
import { type Claim, claim, type Facts } from "../facts.js";
import { defineRule, type PatternCode, patternFinding, settledBy } from "../pattern-code.js";

const ID = "HUDI-RCA-008";

function driftClaims({ writers, tableProperties }: Facts): Claim[] {
  return findDrift(writers.at(-1) ?? [], tableProperties ?? []).map(({ what, writer, table }) =>
    claim(
      `The writer's ${what} is \`${writer.value}\`, and the table's is \`${table.value}\`.`,
      pointerTo(writer),
      pointerTo(table),
    ),
  );
}

const drift = defineRule({
  id: "writer-differs-from-table",
  about: "a writer whose keys, partitions or table type are not those that the table stores",
  needs: ["writer", "tableProperties"],
  covers: ["table-drift"],
  check(facts) {
    const claims = driftClaims(facts);
    return claims.length > 0 ? [patternFinding(ID, "high", claims, { severity: "critical" })] : [];
  },
});

export const configDiffersFromTable: PatternCode = {
  ids: [ID],
  refine: (facts) => settledBy(...driftClaims(facts)),
  rules: [drift],
};
