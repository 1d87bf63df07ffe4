import type { Pointer } from "../../../core/finding.js";
import { blindOperation, isInsert } from "../../repeated-inserts.js";
import { notApplicable } from "../../rule.js";
import { holds, indexOf, OPERATION } from "../conditions.js";
import { claim } from "../facts.js";
import { defineRule, keyFields, type PatternCode, patternFinding, pointersTo } from "../pattern-code.js";

const ID = "HUDI-RCA-013";

const repeatedInserts = defineRule({
  id: "repeated-inserts",
  about: "inserts that store a key again each time that it comes",
  symptoms: ["duplicates"],
  covers: ["insert-repeats-keys"],
  check(facts) {
    const { settings, run, operation, rounds } = facts;
    if (keyFields(facts, "recordkey").length === 0) return notApplicable("No record key is shown.");
    const blind = blindOperation(settings);
    if (blind) {
      const text = `The writer uses \`${blind}\` on a table with a record key, so a key that comes again is stored again.`;
      // One load of a table is what bulk_insert is for.
      const alike = run?.timeline.operations.filter(
        ({ type, table }) => type === operation?.type && table === operation.table,
      );
      const confidence = alike === undefined || alike.length > 1 || facts.symptom ? "high" : "medium";
      return patternFinding(ID, confidence, [claim(text, ...pointersTo(facts, OPERATION))]);
    }
    const blindInserts = rounds.filter((round) => isInsert(round.operation));
    if (blindInserts.length < 2) return [];
    const evidence = blindInserts.slice(-2).map(({ instant: time }): Pointer => ({ kind: "instant", time }));
    const text = `${blindInserts.length} recent commits are inserts, which store a key again if it comes again.`;
    return patternFinding(ID, "medium", [claim(text, ...evidence)]);
  },
});

const movedRows = defineRule({
  id: "rows-move-between-partitions",
  about: "an index that stores a row twice when its partition value changes",
  needs: ["symptom"],
  symptoms: ["duplicates"],
  check(facts) {
    if (keyFields(facts, "partition").length === 0 || !holds("partition-scoped-index", facts))
      return notApplicable("No index that looks within one partition is shown.");
    const text = `The ${indexOf(facts)} index looks within one partition, so a row whose partition value changes is stored twice.`;
    const keys = ["hoodie.index.type", "hoodie.table.partition.fields", "hoodie.datasource.write.partitionpath.field"];
    return patternFinding(ID, "low", [claim(text, ...pointersTo(facts, ...keys))]);
  },
});

export const duplicatesByConfiguration: PatternCode = { ids: [ID], rules: [repeatedInserts, movedRows] };
