// What the ledgers of some writes show without any symptom.
import { lazy } from "../../core/data.js";
import { recordRules } from "../../derive/ledger/record-rules.js";
import type { Table } from "../../readers/hudi/table.js";
import type { TargetJob } from "../../rules/remedies/job.js";
import type { KnownWrite } from "../../rules/rows/facts.js";
import { judgeRows } from "../../rules/rows/index.js";
import type { Overrides, RuleResults } from "../../rules/rule.js";
import type { InstantFacts } from "./table-facts.js";

/** `writes` are to one table, oldest first. */
export function judgeLedgers(
  writes: KnownWrite[],
  table: Table | null,
  job: TargetJob = { settings: [], version: null },
  thresholds?: Overrides,
): Promise<RuleResults> {
  return judgeRows(
    { symptom: null, writes, job, recordRules: lazy(() => recordRules(table, job.settings)) },
    thresholds,
  );
}

export const writesAmong = (instants: InstantFacts[]): KnownWrite[] =>
  instants.flatMap(({ time, operation, ledger }) =>
    ledger ? { instant: time, operation: operation ?? "write", ledger } : [],
  );
