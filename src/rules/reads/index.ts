// The rules that say why a query of a Hudi table is slow.
import type { RunAnalysis } from "../../derive/run/analysis.js";
import { lengthOf } from "../../derive/run/model.js";
import { ADVICE_FLOOR } from "../advice/index.js";
import { keepingOnly, limitsInForce, type Overrides, type Rule, type RuleResults, runRules } from "../rule.js";
import { NO_CAUSE, type ReadFacts } from "./facts.js";
import keyLookupScans from "./key-lookup-scans.js";
import mergedLogs from "./merged-logs.js";
import noDataSkipping from "./no-data-skipping.js";
import noPartitionPruning from "./no-partition-pruning.js";
import slowListing from "./slow-listing.js";
import smallFilesRead from "./small-files-read.js";

/** Each of them explains `--symptom slow-reads`, and so takes the place of the answer that no cause was found. */
export const READ_RULES: readonly Rule<ReadFacts>[] = [
  noPartitionPruning,
  keyLookupScans,
  noDataSkipping,
  mergedLogs,
  smallFilesRead,
  slowListing,
].map((rule) => ({ ...rule, symptoms: ["slow-reads"], covers: [NO_CAUSE, ...(rule.covers ?? [])] }));

/**
 * These rules report nothing for a run with no scan. A query is usually run again and again, so in a reader's log any
 * gain counts. In a writer's log the gain must reach the same share of the run as other advice.
 */
export async function judgeScans({ scans, timeline }: RunAnalysis, overrides?: Overrides): Promise<RuleResults> {
  if (scans.length === 0) return { findings: [], checked: [] };
  // Where a table was given, those of its scans that were not set against it would only draw advice to give it.
  const given = new Set(scans.flatMap(({ table, scan }) => (table ? [scan.table] : [])));
  const judged = scans.filter(({ table, scan }) => table !== null || !given.has(scan.table));
  const { findings, checked } = await runRules(
    READ_RULES,
    { scans: judged, version: timeline.hudiVersion?.value ?? null },
    overrides,
  );
  const { gainShare } = limitsInForce(ADVICE_FLOOR, overrides);
  const leastMs = timeline.operations.some(({ kind }) => kind === "write") ? gainShare * lengthOf(timeline) : 0;
  const worthwhile = findings.filter(({ gainMs = 0 }) => gainMs >= leastMs);
  return keepingOnly(worthwhile, checked);
}
