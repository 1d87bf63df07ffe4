// Puts together what the plan, the metrics, the stages and the table say about each scan.
import { isAtLeast } from "../../catalog/version.js";
import { groupBy, maxBy, minBy, present, sum, unique } from "../../core/collections.js";
import type { Setting } from "../../core/setting.js";
import type { Table } from "../../readers/hudi/table.js";
import type { LoggedScan } from "../../readers/spark/logged-scan.js";
import type { SparkRun } from "../../readers/spark/model.js";
import type { PhasedStage, RunTimeline } from "../run/model.js";
import { sessionSettings } from "../run/settings.js";
import { readHistory } from "../table/read-history.js";
import type { AnalysedScan, LivePartition, QueryKind, ScanAmounts, ScannedTable } from "./model.js";
import { countFiles, findMissedFilter, selectPartitions } from "./partitions.js";
import { folderName, kindInPlan, parseScan, type ScanPlan } from "./plan.js";
import { isRedacted, type Predicate } from "./predicates.js";
import { gatherQueries, type Query } from "./queries.js";
import { readTableStates } from "./table.js";

export interface RunScans {
  /** In the order of their queries. */
  scans: AnalysedScan[];
  /** Those of the given tables that the run scanned. */
  scanned: Set<Table>;
  warnings: string[];
}

/** Comparing a scan with its table takes a pass over the table's files, so it is done only for the longest scans. */
const MOST_COMPARED_SCANS = 100;

interface FoundScan {
  logged: LoggedScan;
  plan: ScanPlan;
  query: Query;
}

export async function analyseScans(run: SparkRun, timeline: RunTimeline, tables: readonly Table[]): Promise<RunScans> {
  const result: RunScans = { scans: [], scanned: new Set(), warnings: [] };
  if (run.scans.length === 0) return result;
  const queries = gatherQueries(run, timeline);
  const found = run.scans.flatMap((logged): FoundScan[] => {
    const [plan, query] = [parseScan(logged), queries.get(logged.sqlExecutionId)];
    // Hudi reads its own metadata table with such scans too.
    return query && !plan.path?.includes("/.hoodie/") ? [{ logged, plan, query }] : [];
  });
  const states = new Map<FoundScan, ScannedTable | null>();
  const names = new Map<FoundScan, string | null>();
  for (const table of tables) {
    const own = await scansOfTable(table, found, tables.length === 1, result.warnings);
    if (own.length === 0) continue;
    result.scanned.add(table);
    const stateAt = await readTableStates(table);
    const longest = own.toSorted((a, b) => b.query.end - b.query.start - (a.query.end - a.query.start));
    for (const each of own) names.set(each, table.properties.name);
    for (const each of longest.slice(0, MOST_COMPARED_SCANS)) states.set(each, stateAt(each.query.start));
  }
  const ofApplication = Object.entries(run.environment.spark)
    .filter(([key]) => key.startsWith("hoodie."))
    .map(([key, value]): Setting => ({ key, value, origin: "Spark properties" }));
  const version = timeline.hudiVersion?.value ?? null;
  for (const inQuery of groupBy(found, ({ query }) => query).values()) {
    const largest = maxBy(inQuery, ({ logged }) => logged.files ?? 0);
    for (const each of inQuery) {
      const analysed = analyseScan(each, states.get(each) ?? null, version, ofApplication);
      analysed.scan.table = names.get(each) ?? analysed.scan.table;
      result.scans.push(each === largest ? analysed : { ...analysed, listingStages: [] });
    }
  }
  if (result.scans.some(({ predicates }) => predicates.some(({ values }) => values.some(isRedacted)))) {
    result.warnings.push(
      "The values in this log's filters are redacted, so advice cannot name the partitions that a range or a date selects.",
    );
  }
  return result;
}

/**
 * A copy of a table can have any folder name. So if only one table is given and the log scans only one, they are taken
 * to be the same when their columns match.
 */
async function scansOfTable(
  table: Table,
  found: FoundScan[],
  isOnlyTable: boolean,
  warnings: string[],
): Promise<FoundScan[]> {
  const own = [table.properties.name, table.root?.name].filter(present).map((name) => name.toLowerCase());
  const location = withoutScheme(table.root?.location ?? "");
  const atLocation = found.filter(({ plan }) => plan.path && withoutScheme(plan.path) === location);
  if (atLocation.length > 0) return atLocation;
  const named = found.filter(({ plan }) =>
    [plan.catalogName, folderName(plan)].some((name) => name && own.includes(name.toLowerCase())),
  );
  const paths = unique(found.map(({ plan }) => withoutScheme(plan.path ?? "")));
  if (named.length > 0 || !isOnlyTable || paths.length !== 1 || paths[0] === "") return named;
  const columns = new Set((await readHistory(table)).columns);
  const fits = found.every(({ plan }) =>
    plan.columns.every((name) => columns.has(name) || name.startsWith("_hoodie_")),
  );
  if (fits) warnings.push(`${table.location} is taken to be the table that the log reads, since it has those columns`);
  return fits ? found : [];
}

const withoutScheme = (path: string): string => path.replace(/^\w+:\/*|^\/+|\/+$/g, "");

function analyseScan(
  found: FoundScan,
  given: ScannedTable | null,
  version: string | null,
  ofApplication: Setting[],
): AnalysedScan {
  const { logged, plan, query } = found;
  const { execution, start, end } = query;
  const kind = kindOfQuery(found, given, version);
  const stages = query.stages.filter(({ stage }) => logged.stageIds.includes(stage.id));
  const files = logged.files ?? slicesMerged(stages);
  // A table with fewer files than the query read has since been compacted or clustered, and cleaned.
  const table = given && (files ?? 0) <= countFiles(given.partitions) ? given : null;
  const isWritten = ({ test }: Predicate): boolean => test !== "not-null";
  const partitionFilters = plan.partitionFilters.filter(isWritten);
  const predicates = [...partitionFilters, ...plan.dataFilters.filter(isWritten)];
  const partitionColumns = given?.properties.partitionFields ?? plan.partitionColumns;
  const onPartitions = predicates.filter(
    ({ columns }) => columns.length > 0 && columns.every((name) => partitionColumns?.includes(name)),
  );
  const selected = table && selectPartitions(table.partitions, onPartitions);
  const firstScanStage = minBy(
    query.stages.filter(({ stage }) => query.scanStageIds.has(stage.id)),
    (stage) => stage.start,
  );
  const isWhole =
    selected !== null && countFiles(selected) === files && kind !== "incremental" && kind !== "time-travel";
  const whole = isWhole ? amountsIn(selected, kind, null) : null;
  return {
    scan: {
      sqlExecutionId: execution.id,
      start,
      end,
      table: plan.catalogName ?? folderName(plan),
      path: plan.path,
      kind,
      filters: predicates.map(({ text }) => text),
      columns: unique(predicates.flatMap(({ columns }) => columns)),
      planMs: firstScanStage ? Math.max(firstScanStage.start - start, 0) : (logged.listingMs ?? 0),
      readMs: Math.round(sum(stages, ({ wallMs }) => wallMs)),
      stageIds: unique(logged.stageIds),
      read: {
        partitions: whole?.partitions ?? partitionsInLog(found),
        files,
        logFiles: whole?.logFiles ?? null,
        bytes: whole?.bytes ?? logged.bytes,
        rows: logged.rows,
      },
      keptRows: logged.keptRows,
      inTable: table && amountsIn(table.partitions, "snapshot", table.rowsPerByte),
    },
    predicates,
    partitionFilters,
    partitionColumns,
    isBatched: logged.metadata.Batched === "true",
    table,
    selected,
    missedFilter: findMissedFilter(predicates, partitionColumns ?? [], selected),
    consulted: query.consulted,
    settings: [
      ...ofApplication,
      ...sessionSettings(execution).filter(({ key }) => key.startsWith("hoodie.")),
      ...Array.from(plan.options, ([key, value]) => ({
        key,
        value,
        origin: `options of SQL execution ${execution.id}`,
      })),
    ],
    stages,
    listingStages: query.listingStages,
  };
}

/**
 * Spark's "number of partitions read" counts file slices from Hudi 1.1, which names its own file format. Before that it
 * also counts the partitions whose files were all skipped.
 */
function partitionsInLog({ logged: { metadata, partitions, files }, query }: FoundScan): number | null {
  const { columns, empty } = query.consulted;
  const maySkip = columns.length > empty.length || (files ?? 0) < (partitions ?? 0);
  return maySkip || metadata.Format?.includes("FileGroup") ? null : partitions;
}

/** Before 1.0 only a relation merges logs, and from 1.0 a scan that merges them gives rows and not batches. */
function kindOfQuery({ logged, plan }: FoundScan, table: ScannedTable | null, version: string | null): QueryKind {
  const kind = kindInPlan(plan);
  if (kind !== "snapshot" || table?.properties.type !== "MERGE_ON_READ" || plan.isRelation) return kind;
  return logged.metadata.Batched === "true" || isAtLeast(version, "1.0.0") === false ? "read-optimized" : kind;
}

/** A Merge-on-Read relation has no metrics of files, but its RDD has one partition for each file slice. */
function slicesMerged(stages: PhasedStage[]): number | null {
  const merging = stages[0]?.stage.rdds.filter(({ name }) => name === "HoodieMergeOnReadRDD") ?? [];
  return merging.length === 1 ? (merging[0]?.partitions ?? null) : null;
}

function amountsIn(partitions: LivePartition[], kind: QueryKind, rowsPerByte: number | null): ScanAmounts {
  const slices = partitions.flatMap((partition) => partition.slices);
  const merged = kind === "read-optimized" ? [] : slices;
  const baseBytes = sum(slices, (slice) => slice.baseBytes);
  return {
    partitions: partitions.length,
    files: slices.length,
    logFiles: sum(merged, ({ logFiles }) => logFiles),
    bytes: baseBytes + sum(merged, ({ logBytes }) => logBytes),
    rows: rowsPerByte === null ? null : Math.round(baseBytes * rowsPerByte),
  };
}
