import { blindOperation } from "../../repeated-inserts.js";
import { notApplicable } from "../../rule.js";
import { isFlink, OPERATION } from "../conditions.js";
import { claim } from "../facts.js";
import { defineRule, type PatternCode, patternFinding, pointersTo, recordKeyFields } from "../pattern-code.js";

const ID = "HUDI-RCA-013";

const repeatedInserts = defineRule({
  id: "repeated-inserts",
  about: "inserts that store a key again each time that it comes",
  covers: ["insert-repeats-keys"],
  check(facts) {
    const { settings, run, operation } = facts;
    if (recordKeyFields(facts).length === 0) return notApplicable("No record key is shown.");
    if (isFlink(facts)) return notApplicable("Flink's append mode is for rows that never come again.");
    const blind = blindOperation({ settings, version: facts.hudiVersion?.value ?? null });
    // One load of a table is what bulk_insert is for.
    const alike = run?.timeline.operations.filter(
      ({ type, table }) => type === operation?.type && table === operation.table,
    );
    if (!blind || (alike !== undefined && alike.length < 2)) return [];
    const text = `The writer uses \`${blind}\` on a table with a record key, so a key that comes again is stored again.`;
    return {
      ...patternFinding(ID, "high", [claim(text, ...pointersTo(facts, OPERATION))]),
      action: "To see whether that has happened, run `hudi-rca table duplicates` on the table.",
    };
  },
});

export const duplicatesByConfiguration: PatternCode = { ids: [ID], hintsAt: "duplicates", rules: [repeatedInserts] };
