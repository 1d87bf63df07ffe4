import { pointerTo, stringOf } from "../../../catalog/config.js";
import { isAtLeast } from "../../../catalog/version.js";
import { driftOf } from "../../config/drift.js";
import { notApplicable } from "../../rule.js";
import { type Claim, claim, type Facts } from "../facts.js";
import {
  defineRule,
  keyFields,
  type PatternCode,
  patternFinding,
  pointersTo,
  settledBy,
  tableAndWriterSettings,
} from "../pattern-code.js";

const ID = "HUDI-RCA-008";
const KEY_GENERATOR = [
  "hoodie.datasource.write.keygenerator.class",
  "hoodie.table.keygenerator.class",
  "hoodie.table.keygenerator.type",
];

function driftClaims({ writers, tableProperties }: Facts): Claim[] {
  return driftOf(writers.at(-1) ?? [], tableProperties ?? []).map(({ what, writer, table }) =>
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
  symptoms: ["duplicates"],
  covers: ["table-drift"],
  check(facts) {
    const claims = driftClaims(facts);
    return claims.length > 0 ? [patternFinding(ID, "high", claims, { severity: "critical" })] : [];
  },
});

const keyEncoding = defineRule({
  id: "key-encoding-changed",
  about: "a complex key of one field, which Hudi encodes differently from 0.14.1",
  needs: ["symptom"],
  symptoms: ["duplicates"],
  check(facts) {
    const isComplex = KEY_GENERATOR.some((key) => /complex/i.test(stringOf(tableAndWriterSettings(facts), key) ?? ""));
    if (!isComplex || keyFields(facts, "recordkey").length !== 1)
      return notApplicable("No complex key of one field is shown.");
    const hasNewEncoding = isAtLeast(facts.hudiVersion?.value ?? null, "0.14.1");
    if (hasNewEncoding === false) return [];
    const text =
      "From 0.14.1, ComplexKeyGenerator encodes a key of one field differently. Rows written before the upgrade no longer match, so updates duplicate them and deletes miss them.";
    const reason = claim(text, ...pointersTo(facts, ...KEY_GENERATOR));
    return patternFinding(ID, hasNewEncoding ? "medium" : "low", [reason], {
      variant: "key-encoding",
      category: "defect",
    });
  },
});

export const configDiffersFromTable: PatternCode = {
  ids: [ID],
  refine: (facts) => settledBy(...driftClaims(facts)),
  rules: [drift, keyEncoding],
};
