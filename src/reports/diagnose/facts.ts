// Puts the pieces of evidence together into the facts that the rules of `diagnose` judge.

import type { Symptom } from "../../catalog/patterns.js";
import type { QueryEngine } from "../../catalog/query-engines.js";
import { present } from "../../core/collections.js";
import type { Setting } from "../../core/setting.js";
import { chooseFlinkJob } from "../../derive/flink-job.js";
import { readBatchResult } from "../../derive/ledger/batch-result.js";
import { storedColumns } from "../../derive/ledger/record-rules.js";
import type { Operation, SourcedValue } from "../../derive/run/model.js";
import { settingsInEffect, sparkSettings } from "../../derive/run/settings.js";
import { isMultiTableStreamer } from "../../derive/run/streamer.js";
import { fitReleases } from "../../derive/trace/releases.js";
import type { Evidence } from "../../evidence/evidence.js";
import { pairSchemas } from "../../evidence/schema-roles.js";
import type { Table } from "../../readers/hudi/table.js";
import { tableThatFailed } from "../../readers/text/trace/weigh.js";
import { describeJob } from "../../rules/failures/conditions.js";
import type { Facts } from "../../rules/failures/facts.js";
import { allFrames } from "../../rules/failures/origin.js";
import { joinResults, type Overrides, type RuleResults } from "../../rules/rule.js";
import { findFailure } from "./failure.js";
import { versionFromFrames } from "./release.js";
import { analyseChosenRun, operationToDiagnose } from "./run.js";
import { checkpointsOfOthers, healthOfOther, stateOfReports, stateOfTable } from "./table-state.js";

export interface FactOptions {
  /** What the user sees, when nothing throws. */
  symptom?: Symptom;
  /** For the symptom `stale-reads`: the engine that runs the query. */
  reader?: QueryEngine;
  /** The Hudi release, for evidence that does not show it. If the evidence shows another, this one is used. */
  hudiVersion?: string;
  /** By `<rule id>.<name>`. */
  thresholds?: Overrides;
}

export async function gatherDiagnosisFacts(evidence: Evidence, options: FactOptions = {}): Promise<Facts> {
  const run = await analyseChosenRun(evidence, options.hudiVersion);
  const failure = findFailure(evidence, run);
  // The other tables of a multi-table run say nothing about the one that failed.
  const failedTable = evidence.logs.find((log) => log.failure && tableThatFailed(log.failure))?.tableName ?? null;
  const operation = run && operationToDiagnose(run.timeline, failure, failedTable);
  const configs = evidence.configs.filter(({ kind }) => kind === "writer-config");
  const writers = [
    ...configs.map(({ settings }) => settings),
    run ? settingsInEffect(run.timeline, operation) : [],
  ].filter(({ length }) => length > 0);
  const releaseFit =
    failure && fitReleases([failure.behind, failure].flatMap((one) => (one ? allFrames(one.trace) : [])));
  const hudiVersion = findStatedVersion(evidence, run, options.hudiVersion) ?? versionFromFrames(releaseFit);
  const isOneOfMany = failedTable !== null || Boolean(failure && run && isMultiTableStreamer(run.run));
  const table = chooseTable(evidence, operation, isOneOfMany);
  const loggedByFlink = chooseFlinkJob(evidence.logs, table?.properties.name ?? null)?.settings ?? [];
  const writerSettings = [...writers.flat(), ...loggedByFlink];
  const schemas = pairSchemas(evidence.schemas);
  const withoutTables: Facts = {
    evidence,
    symptom: options.symptom ?? symptomOfResult(evidence),
    reader: options.reader ?? null,
    failure,
    hudiVersion,
    releaseFit,
    run,
    operation,
    writers,
    settings: [
      ...(run ? sparkSettings(run.run.environment, `Spark properties in ${run.source}`) : []),
      ...writerSettings,
    ],
    hasConfig: configs.some(
      ({ source }) => !evidence.logs.some((log) => log.source === source && log.kind !== "trace"),
    ),
    table,
    tableProperties: findTableProperties(evidence, table),
    ...stateOfReports(evidence.healthReports),
    otherTables: { findings: [], checked: [] },
    tableColumns: schemas.table?.columns ?? (table && (await storedColumns(table))),
    incomingColumns: schemas.incoming?.columns ?? null,
    warnings: [...(run?.warnings ?? [])],
  };
  return withStateOfTables(withoutTables, writerSettings, options.thresholds);
}

async function withStateOfTables(facts: Facts, settings: Setting[], overrides?: Overrides): Promise<Facts> {
  const { evidence, table, run, failure } = facts;
  const job = { ...describeJob(facts), settings };
  const own = table ? await stateOfTable(table, job, overrides) : { ...facts, warnings: [] };
  const others = evidence.tables.flatMap((each) => (each.table === table ? [] : each.table));
  const health: RuleResults[] = [];
  for (const other of failure ? [] : others) {
    // A config is taken to be that of the first table's writer. Only a run shows the settings for the others.
    const write = run?.timeline.operations.findLast(
      (one) => one.kind === "write" && one.table === other.properties.name,
    );
    const settings = run && write ? settingsInEffect(run.timeline, write) : [];
    health.push(await healthOfOther(other, { ...job, settings, hasWholeConfig: false }, overrides));
  }
  return {
    ...facts,
    ...own,
    checkpoints: [...own.checkpoints, ...(await checkpointsOfOthers(others, overrides))],
    otherTables: joinResults(health),
    warnings: [...facts.warnings, ...own.warnings],
  };
}

function findStatedVersion({ logs }: Evidence, run: Facts["run"], given: string | undefined): SourcedValue | null {
  if (given !== undefined) return { value: given, origin: "--hudi-version" };
  const logged = logs
    .map(({ hudiVersion, source }) => hudiVersion && { value: hudiVersion, origin: source })
    .find(present);
  return run?.timeline.hudiVersion ?? logged ?? null;
}

/** Picks the table that the job was writing, when several were given. */
function chooseTable({ tables, logs }: Evidence, operation: Operation | null, mustMatch: boolean): Table | null {
  const name = operation?.table ?? logs.map(({ tableName }) => tableName).find(present);
  return (tables.find(({ table }) => table.properties.name === name) ?? (mustMatch ? null : tables[0]))?.table ?? null;
}

function findTableProperties({ configs }: Evidence, table: Table | null): Setting[] | null {
  const origin = "the table's hoodie.properties";
  const stored = [...(table?.properties.values ?? [])].map(([key, value]) => ({ key, value, origin }));
  return stored.length > 0 ? stored : (configs.find(({ kind }) => kind === "table-properties")?.settings ?? null);
}

/** The result of a query answers the symptom that the query was printed for. */
function symptomOfResult({ queryResults: [result] }: Evidence): Symptom | null {
  if (!result) return null;
  const batch = readBatchResult(result.text);
  if (!batch) return "duplicates";
  return "lacks" in batch || batch.stored_higher + batch.stored_lower === 0 ? "missing-rows" : "not-updated";
}
