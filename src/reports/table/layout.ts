// Builds the report of `table layout`: the sizes of a table's files and partitions, and the depth of its logs.

import { compareText, quantile, sum } from "../../core/collections.js";
import { count, series } from "../../core/format.js";
import { type Report, SCHEMA_VERSION } from "../../core/report.js";
import { type Bytes, GIB, KIB, MIB } from "../../core/units.js";
import { committedPartitions } from "../../derive/table/live-files.js";
import { SMALL_FILE } from "../../derive/table/storage/usage.js";
import {
  type DataFile,
  type FileGroup,
  isCompletedWrite,
  type Partition,
  type Table,
} from "../../readers/hudi/table.js";
import { type HotPartitions, hotPartitions } from "./hot-partitions.js";
import { type TableSummary, tableFacts } from "./table-facts.js";

/** A partition that holds less is mostly overhead to list and to plan for. */
const MICRO_PARTITION: Bytes = 10 * MIB;
const SIZE_EDGES: Bytes[] = [0, 100 * KIB, MIB, 10 * MIB, SMALL_FILE, 100 * MIB, 250 * MIB, GIB];
const DEPTH_EDGES = [0, 1, 2, 3, 6, 11, 21, 51];
const TOP = 10;
const CURVE_POINTS = 200;

export interface Distribution {
  min: number;
  median: number;
  p90: number;
  max: number;
}

/** The values from `from` up to, but not including, `to`. */
export interface Bin {
  from: number;
  to: number | null;
  count: number;
}

export interface PartitionLayout {
  path: string;
  fileGroups: number;
  baseFiles: number;
  logFiles: number;
  bytes: Bytes;
  smallFiles: number;
  /** The most log files in one of its slices. */
  deepestLog: number;
}

/** Every figure is over the latest slice of each live file group. */
export interface LayoutReport extends Report<"table-layout"> {
  table: TableSummary;
  /** `commits` when the input has no data files, so that names and sizes are those that the commits record. */
  source: "storage" | "commits";
  /** `null` for a listing with no data files. */
  fileGroups: number | null;
  baseFiles: number | null;
  logFiles: number | null;
  baseBytes: Bytes | null;
  logBytes: Bytes | null;
  baseFileSizes: { distribution: Distribution | null; histogram: Bin[] };
  /** Log files in each slice. */
  logDepth: { distribution: Distribution | null; histogram: Bin[]; deepest: PartitionLayout[] };
  partitions: {
    count: number;
    bytes: Distribution | null;
    /** The size of the largest partition divided by the median size. `null` with fewer than two partitions. */
    skew: number | null;
    largest: PartitionLayout[];
    /** Sizes from the largest to the smallest: all of them, or 200 at even steps. */
    curve: Bytes[];
  };
  /** `mergeable` counts those that share their partition with another: a lone small file is just a small partition. */
  smallFiles: { under: Bytes; count: number; mergeable: number; worst: PartitionLayout[] };
  microPartitions: { under: Bytes; count: number };
  /** `null` for an unpartitioned table, and for a listing. */
  hotPartitions: HotPartitions | null;
  /** Data files on storage that no snapshot query reads: older slices, replaced groups, failed writes, change data. */
  notLive: { files: number; bytes: Bytes } | null;
}

/** The running totals of a scan, which keeps one number for each file and one row for each partition. */
interface Tally {
  partitions: PartitionLayout[];
  baseSizes: Bytes[];
  depths: number[];
  stored: { files: number; bytes: Bytes };
  folders: number;
  unmarked: string[];
}

export async function layoutReport(table: Table): Promise<LayoutReport> {
  const onStorage = await tallyLayout(table, table.partitions());
  const lacksData = onStorage.folders === 0 && (await table.instants()).some(isCompletedWrite);
  const tally = lacksData ? await tallyLayout(table, await committedPartitions(table)) : onStorage;
  const { partitions, baseSizes, depths, stored } = tally;
  const known = (value: number): number | null => (lacksData && !table.hasContent ? null : value);
  const [bytes, baseBytes] = [sum(partitions, (partition) => partition.bytes), sum(baseSizes, (size) => size)];
  const logFiles = sum(depths, (depth) => depth);
  const crowded = partitions.filter(({ smallFiles }) => smallFiles > 1);
  return {
    schemaVersion: SCHEMA_VERSION,
    kind: "table-layout",
    table: await tableFacts(table),
    source: lacksData ? "commits" : "storage",
    fileGroups: known(depths.length),
    baseFiles: known(baseSizes.length),
    logFiles: known(logFiles),
    baseBytes: known(baseBytes),
    logBytes: known(bytes - baseBytes),
    baseFileSizes: summariseValues(baseSizes, SIZE_EDGES),
    logDepth: { ...summariseValues(depths, DEPTH_EDGES), deepest: top(partitions, ({ deepestLog }) => deepestLog) },
    partitions: partitionSpread(partitions),
    smallFiles: {
      under: SMALL_FILE,
      count: sum(partitions, ({ smallFiles }) => smallFiles),
      mergeable: sum(crowded, ({ smallFiles }) => smallFiles),
      worst: top(crowded, ({ smallFiles }) => smallFiles),
    },
    microPartitions: {
      under: MICRO_PARTITION,
      count: partitions.filter((each) => each.path !== "" && each.bytes < MICRO_PARTITION).length,
    },
    hotPartitions:
      table.hasContent && partitions.some(({ path }) => path !== "") ? await hotPartitions(table, TOP) : null,
    notLive: lacksData ? null : { files: stored.files - baseSizes.length - logFiles, bytes: stored.bytes - bytes },
    warnings: [...table.warnings, ...(await doubtsAbout(table, tally))],
  };
}

async function tallyLayout(table: Table, partitions: AsyncIterable<Partition> | Iterable<Partition>): Promise<Tally> {
  const tally: Tally = {
    partitions: [],
    baseSizes: [],
    depths: [],
    stored: { files: 0, bytes: 0 },
    folders: 0,
    unmarked: [],
  };
  for await (const partition of partitions) {
    tally.folders++;
    // A listing made with `ls -lR` omits the hidden partition marker files, as it omits log files. So a missing marker
    // counts only when the input is the table itself.
    if (!partition.marked && table.hasContent) {
      tally.unmarked.push(partition.path || "the table's root");
      continue;
    }
    tally.stored.files += partition.files.length;
    tally.stored.bytes += sum(partition.files, sizeOf);
    const row = measurePartition(partition.path, await table.fileGroups(partition), tally);
    if (row.fileGroups > 0) tally.partitions.push(row);
  }
  return tally;
}

const sizeOf = ({ file }: DataFile): Bytes => file.size ?? 0;

function measurePartition(path: string, groups: FileGroup[], { baseSizes, depths }: Tally): PartitionLayout {
  const row = { path, fileGroups: 0, baseFiles: 0, logFiles: 0, bytes: 0, smallFiles: 0, deepestLog: 0 };
  for (const { latest } of groups) {
    if (!latest) continue;
    row.fileGroups++;
    row.logFiles += latest.logs.length;
    row.bytes += sum(latest.logs, sizeOf);
    row.deepestLog = Math.max(row.deepestLog, latest.logs.length);
    depths.push(latest.logs.length);
    if (!latest.base) continue;
    const size = sizeOf(latest.base);
    row.baseFiles++;
    row.bytes += size;
    if (size < SMALL_FILE) row.smallFiles++;
    baseSizes.push(size);
  }
  return row;
}

function summariseValues(values: number[], edges: number[]): { distribution: Distribution | null; histogram: Bin[] } {
  const histogram = edges.map((from, index) => ({ from, to: edges[index + 1] ?? null, count: 0 }));
  for (const value of values) {
    const bin = histogram.findLast(({ from }) => value >= from);
    if (bin) bin.count++;
  }
  return { distribution: quantileSummary(Float64Array.from(values).sort()), histogram };
}

function quantileSummary(sorted: Float64Array): Distribution | null {
  const at = (q: number): number => quantile(sorted, q) ?? 0;
  return sorted.length === 0 ? null : { min: at(0), median: at(0.5), p90: at(0.9), max: at(1) };
}

function partitionSpread(partitions: PartitionLayout[]): LayoutReport["partitions"] {
  const sizes = Float64Array.from(partitions, ({ bytes }) => bytes).sort();
  const bytes = quantileSummary(sizes);
  const points = Math.min(sizes.length, CURVE_POINTS);
  // The lower median is used. Otherwise, with two partitions, the larger one would be compared with itself.
  const typical = sizes[(sizes.length - 1) >> 1];
  return {
    count: partitions.length,
    bytes,
    skew: bytes && typical && sizes.length > 1 ? bytes.max / typical : null,
    largest: top(partitions, (partition) => partition.bytes),
    curve: Array.from({ length: points }, (_, point) => quantile(sizes, 1 - point / Math.max(points - 1, 1)) ?? 0),
  };
}

function top(partitions: PartitionLayout[], value: (partition: PartitionLayout) => number): PartitionLayout[] {
  return partitions
    .filter((partition) => value(partition) > 0)
    .sort((a, b) => value(b) - value(a) || compareText(a.path, b.path))
    .slice(0, TOP);
}

async function doubtsAbout(table: Table, { unmarked }: Tally): Promise<string[]> {
  if (unmarked.length > 0) {
    return [
      `${count(unmarked.length, "folder")} with data files but no .hoodie_partition_metadata left out, as Hudi's own listing would: ${series(unmarked, 3)}`,
    ];
  }
  const hidesReplaced = !table.hasContent && (await table.instants()).some(({ action }) => action === "replacecommit");
  return hidesReplaced
    ? [
        "a listing does not show which file groups were replaced by clustering or an overwrite; any that the cleaner has not deleted are counted as live",
      ]
    : [];
}
