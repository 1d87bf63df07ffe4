// Redacts the scans of Hudi tables in a plan, by parsing them and writing them out again. Columns, operators and the
// names of functions are kept. Each value in a filter becomes a token, and the rest of the plan is dropped.
import { asListOfFields, type Fields, numberOrZero } from "../core/json.js";
import { isTimeFilter } from "../derive/scans/partitions.js";
import { parseScan, type ScanPlan } from "../derive/scans/plan.js";
import { type Predicate, REDACTED_DATE } from "../derive/scans/predicates.js";
import { canUseStatistics } from "../derive/scans/skipping.js";
import type { File } from "../io/entry.js";
import type { Names } from "../privacy/names.js";
import { redactPath } from "../privacy/paths.js";
import { redactKey, redactSetting } from "../privacy/settings.js";
import { type IndexDefinition, parseIndexDefinitions } from "../readers/hudi/index-definitions.js";
import {
  findHudiScans,
  isStatisticsScan,
  OUTPUT_ROWS,
  type PlannedScan,
  readScanNode,
  rowCountsIn,
  SCAN_METRICS,
} from "../readers/spark/scans.js";

const KEPT_METRICS: unknown[] = Object.values(SCAN_METRICS);

/** Takes a `sparkPlanInfo`, and gives nothing for one with no scan of a Hudi table. */
export function redactScans(names: Names, plan: unknown): Fields | undefined {
  const children = findHudiScans(plan).map((planned) => {
    const scan = redactScan(names, planned);
    return planned.isLimited ? { nodeName: "CollectLimit", children: [scan] } : scan;
  });
  return children.length > 0 ? { nodeName: "Scans", children } : undefined;
}

function redactScan(names: Names, planned: PlannedScan): Fields {
  const node = readScanNode(planned);
  if (isStatisticsScan(node.name, node.summary)) {
    return {
      nodeName: "LocalTableScan",
      simpleString: "[fileName#0, _minValue#0]",
      metrics: keptMetrics(planned.scan),
    };
  }
  const plan = parseScan(node);
  const print = (predicates: Predicate[]): string[] => predicates.map((each) => redactPredicate(names, each));
  const path = redactPath(names, plan.path ?? "");
  const table = plan.catalogName === null ? "" : ` spark_catalog.${names.keepTable(plan.catalogName)}`;
  const nodeName = plan.isRelation
    ? `Scan ${names.words(plan.reader)}(${redactOptions(names, plan)}, basePath='${path}')${table}`
    : `Scan Hudi${table}`;
  const stored = plan.columns.filter((name) => !plan.partitionColumns?.includes(name));
  const scan = {
    nodeName,
    simpleString: `${nodeName} [${plan.columns.map((name) => reference(names, name))}]`,
    metrics: keptMetrics(planned.scan),
    metadata: plan.isRelation
      ? {}
      : {
          Location: `${names.words(plan.reader)} [${path}]`,
          Format: node.metadata.Format?.includes("FileGroup") ? "HudiFileGroup" : "Parquet",
          Batched: String(node.metadata.Batched === "true"),
          ReadSchema: `struct<${stored.map((name) => `${name}:any`)}>`,
          PartitionFilters: `[${print(plan.partitionFilters).join(", ")}]`,
          DataFilters: `[${print(plan.dataFilters).join(", ")}]`,
        },
  };
  if (!planned.filter) return scan;
  const simpleString = `Filter (${print(plan.dataFilters).join(" AND ")})`;
  return { nodeName: "Filter", simpleString, metrics: keptMetrics(planned.filter), children: [scan] };
}

const reference = (names: Names, column: string): string => `${names.keep(column)}#0`;

const redactOptions = (names: Names, { options }: ScanPlan): string =>
  Array.from(options, ([key, value]) =>
    key.startsWith("hoodie.")
      ? `${redactKey(names, key)} -> ${redactSetting(names, key, value)}`
      : `${key} -> ${names.token("value", value)}`,
  ).join(", ");

const keptMetrics = ({ metrics }: Fields): Fields[] =>
  asListOfFields(metrics)
    .filter(({ name }) => KEPT_METRICS.includes(name))
    .map(({ name, accumulatorId }) => ({ name, accumulatorId: numberOrZero(accumulatorId) }));

function redactPredicate(names: Names, predicate: Predicate): string {
  const { text, columns, test, functions, values } = predicate;
  const references = columns.map((name) => reference(names, name));
  if (test === "not-null") return `isnotnull(${references})`;
  if (test === "other") return `condition(${[...references, names.token("value", text)].join(", ")})`;
  const subject = functions.reduceRight(
    (inner, name) => `${canUseStatistics({ ...predicate, functions: [name] }) ? name : names.words(name)}(${inner})`,
    String(references),
  );
  const tokens = values.map((value) => (isTimeFilter(predicate) ? REDACTED_DATE : "") + names.token("value", value));
  return tokens.length === 1 ? `(${subject} ${test} ${tokens})` : `${subject} IN (${tokens})`;
}

/** Of a stage's accumulators, only the counts of rows stay. */
export const rowCountAccumulables = (accumulables: unknown): Fields[] =>
  rowCountsIn(accumulables).map(([ID, Value]) => ({ ID, Name: OUTPUT_ROWS, Value }));

/** A table's file of index definitions, with no more than the name, type and columns of each. */
export async function redactIndexDefinitions(names: Names, file: File): Promise<string> {
  const redact = ({ name, type, columns }: IndexDefinition): [string, Fields] => [
    names.words(name),
    { indexType: names.words(type ?? ""), sourceFields: columns.map((column) => names.keep(column)) },
  ];
  return JSON.stringify({ indexDefinitions: Object.fromEntries((await parseIndexDefinitions(file)).map(redact)) });
}
