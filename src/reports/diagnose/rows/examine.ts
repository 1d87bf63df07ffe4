// Gathers what the evidence shows about a table's rows: the ledgers first, and then as many keys as the budget allows.

import { enumOf, findSetting, pointerTo } from "../../../catalog/config.js";
import { isAtLeast } from "../../../catalog/version.js";
import { compareText } from "../../../core/collections.js";
import { lazy } from "../../../core/data.js";
import { InputError } from "../../../core/errors.js";
import type { Pointer } from "../../../core/finding.js";
import { series, size } from "../../../core/format.js";
import { DAY, MIB } from "../../../core/units.js";
import { analyseKeys, type KeyAnalysis } from "../../../derive/keys/duplicates.js";
import { analyseQueryResult } from "../../../derive/keys/query-result.js";
import { listSnapshot } from "../../../derive/keys/snapshot.js";
import { type BatchCounts, readBatchResult } from "../../../derive/ledger/batch-result.js";
import { findContests } from "../../../derive/ledger/contests.js";
import type { RunWrite } from "../../../derive/ledger/model.js";
import { recordRules } from "../../../derive/ledger/record-rules.js";
import { type TableWrites, tableWrites } from "../../../derive/ledger/table-writes.js";
import { parseCommand, readsHudi, scannedTable } from "../../../derive/run/plans.js";
import { commitsWithNewData } from "../../../derive/table/history.js";
import { readHistory } from "../../../derive/table/read-history.js";
import type { OpenOptions } from "../../../io/open.js";
import { instantTimeAt, wallTime } from "../../../readers/hudi/clock.js";
import type { Table } from "../../../readers/hudi/table.js";
import { describeJob } from "../../../rules/failures/conditions.js";
import type { Facts } from "../../../rules/failures/facts.js";
import { tableAndWriterSettings } from "../../../rules/failures/pattern-code.js";
import type { KnownWrite, RowFacts, RowSymptom } from "../../../rules/rows/facts.js";
import { ROW_BUDGET } from "../../../rules/rows/index.js";
import { limitsInForce, type Overrides } from "../../../rules/rule.js";
import { orderingPrinter } from "../../table/record/ordering-text.js";
import { tableFromSettings } from "./query.js";

export interface RowOptions extends Pick<OpenOptions, "onProgress" | "readsRows"> {
  thresholds?: Overrides;
}

export interface Examination extends RowFacts {
  symptom: RowSymptom;
  /** From the data files, or from the pasted result of the query for duplicates. */
  keys: KeyAnalysis | null;
  /** Why the data files gave no keys, as a sentence. `null` when they did, or when no table was given. */
  whyNoKeys: string | null;
  warnings: string[];
}

/**
 * At least one partition is always read, even if it is over the budget. But if it is more than this many times the
 * budget, it is left to the Spark query.
 */
const LARGEST_PARTITION = 4;
const QUERY_TYPE = "hoodie.datasource.query.type";

export async function examineRows(facts: Facts, symptom: RowSymptom, options: RowOptions): Promise<Examination> {
  const { table, run, operation } = facts;
  const budget = limitsInForce(ROW_BUDGET, options.thresholds);
  const timeline = table?.hasContent ? await recentWrites(table, budget.writes, budget.archivedDays) : null;
  const names = [table?.properties.name ?? operation?.table, table?.root?.name].map((name) => name?.toLowerCase());
  const ofRun = run?.writes.filter((write) => write.table === null || names.includes(write.table.toLowerCase())) ?? [];
  const pasted = await readPastedResults(facts);
  const fromFiles =
    table && !pasted.keys
      ? await readKeys(table, symptom, budget.mib * MIB, options)
      : { keys: pasted.keys, contests: null, whyNoKeys: null };
  return {
    symptom,
    writes: joinWrites(ofRun, timeline),
    recordRules: lazy(() => recordRules(table, tableAndWriterSettings(facts))),
    job: describeJob(facts),
    timeline,
    logs: facts.evidence.logs,
    readOptimizedQuery: findReadOptimizedQuery(facts),
    commitsWithoutKeys:
      table?.hasContent && symptom === "duplicates" && !fromFiles.keys
        ? commitsWithNewData(await readHistory(table))
        : null,
    batch: pasted.batch,
    ...fromFiles,
    warnings: pasted.warnings,
  };
}

async function recentWrites(table: Table, most: number, archivedDays: number): Promise<TableWrites> {
  const newest = wallTime((await table.instants()).at(-1)?.time ?? "") ?? 0;
  const since = instantTimeAt(newest - archivedDays * DAY);
  return tableWrites(table, most, since);
}

/**
 * Merges the writes of the event log with those of the table. A write that both show gets the event log's ledger, which
 * includes the table's counts. A write that matches no commit keeps its position in the run.
 */
function joinWrites(ofRun: RunWrite[], timeline: TableWrites | null): KnownWrite[] {
  const ofTable = new Map(timeline?.writes.map((write) => [write.instant, write]));
  const joined = ofRun.map((write) => ({ ...ofTable.get(write.instant ?? ""), ...write }));
  for (const { instant } of ofRun) ofTable.delete(instant ?? "");
  let latest = "";
  const placed = [...joined, ...ofTable.values()].map((write) => {
    latest = write.instant ?? latest;
    return { write, time: latest };
  });
  return placed.sort((a, b) => compareText(a.time, b.time)).map(({ write }) => write);
}

type FromFiles = Pick<Examination, "keys" | "contests" | "whyNoKeys">;

async function readKeys(table: Table, symptom: RowSymptom, mostBytes: number, options: RowOptions): Promise<FromFiles> {
  const without = (whyNoKeys: string): FromFiles => ({ keys: null, contests: null, whyNoKeys });
  if (!options.readsRows) return without("Only `hudi-rca diagnose` opens data files.");
  try {
    const snapshot = await listSnapshot(table, { mostBytes });
    const { bytes, files } = snapshot.coverage;
    if (files === 0 && snapshot.missing.length > 0) return without("This copy of the table has no data files.");
    const scope = { mostBytes, onProgress: options.onProgress };
    const found = symptom === "duplicates" ? null : await findContests(table, snapshot, scope);
    const contests = found && { ...found, print: await orderingPrinter(table) };
    if (bytes > LARGEST_PARTITION * mostBytes) {
      const why = `The newest partition alone has ${size(bytes)} of files, which is past the budget of ${size(mostBytes)}.`;
      return { ...without(why), contests };
    }
    const keys = await analyseKeys(table, scope, snapshot);
    const [unread] = keys.unread;
    if (unread && keys.counts.rows === 0)
      return without(`No data file could be read (the first because ${unread.why}).`);
    return { keys, contests, whyNoKeys: null };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return without(error.message);
  }
}

async function readPastedResults(facts: Facts) {
  const pasted = { keys: null as KeyAnalysis | null, batch: null as BatchCounts | null, warnings: [] as string[] };
  for (const { source, text } of facts.evidence.queryResults) {
    const batch = readBatchResult(text);
    if (batch && "lacks" in batch)
      pasted.warnings.push(
        `${source} has no row for ${series(batch.lacks, 5, "or")}. Give all the rows that the query prints, with the numbers as Spark shows them.`,
      );
    else if (batch) pasted.batch = batch;
    else {
      try {
        pasted.keys = await analyseQueryResult(facts.table ?? (await tableFromSettings(facts)), text);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        pasted.warnings.push(`${source}: ${error.message}`);
      }
    }
  }
  return pasted;
}

/** From Hudi 1.0 a plan looks the same for both kinds of query, unless it names the `_ro` table. */
function findReadOptimizedQuery({ settings, run, table, hudiVersion }: Facts): Pointer | null {
  if (table && table.properties.type !== "MERGE_ON_READ") return null;
  const ofQueries = run?.run.sqlExecutions.flatMap(({ modifiedConfigs: { [QUERY_TYPE]: value }, id }) =>
    value ? { key: QUERY_TYPE, value, origin: `session settings of SQL execution ${id}` } : [],
  );
  const all = [...settings, ...(ofQueries ?? [])];
  const setting = enumOf(all, QUERY_TYPE) === "READ_OPTIMIZED" && findSetting(all, QUERY_TYPE);
  if (setting) return pointerTo(setting);
  if (!run || !table) return null;
  const isBeforeHudi1 = isAtLeast(hudiVersion?.value ?? null, "1.0.0") === false;
  const query = run.run.sqlExecutions.findLast(({ plan }) => {
    if (!readsHudi(plan) || parseCommand(plan)) return false;
    const { name, path } = scannedTable(plan);
    if (name === `${table.properties.name}_ro`) return true;
    const isOfTable = [table.root?.name, table.properties.name].some((folder) => path?.endsWith(`/${folder}`));
    return isBeforeHudi1 && isOfTable && !plan.includes("MergeOnRead");
  });
  return query ? { kind: "line", source: run.source, line: query.line } : null;
}
