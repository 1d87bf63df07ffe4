import { maxBy } from "../../core/collections.js";
import { count, number, percent, size, times } from "../../core/format.js";
import type { Bin, Distribution, LayoutReport, PartitionLayout } from "../../reports/table/layout.js";
import { type Block, facts, heading, note, right, type View } from "../view.js";
import { listingNote, partitionName, tableTitle, tableWithoutEmptyColumns } from "./table-parts.js";

const SHOWN_PARTITIONS = 5;

export function view(report: LayoutReport): View {
  const { table, fileGroups, baseFiles, logFiles, baseBytes, logBytes, partitions } = report;
  const title = tableTitle(table, "layout");
  if (fileGroups === null) {
    return {
      title,
      verdict: { text: "The listing has no data files. List the whole table, not only .hoodie.", tone: "warn" },
      blocks: [],
    };
  }
  if (fileGroups === 0)
    return { title, verdict: { text: "The table has no live file group.", tone: "strong" }, blocks: [] };
  const logs = logFiles ? ` and ${count(logFiles, "log file")} (${size(logBytes ?? 0)})` : "";
  const text = `${count(fileGroups, "file group")} in ${count(partitions.count, "partition")}: ${count(baseFiles ?? 0, "base file")} (${size(baseBytes ?? 0)})${logs}.`;
  const sourceNote = note("The input has no data files, so these are the files and sizes that the commits record.");
  return {
    title,
    verdict: { text, tone: "strong" },
    blocks: [
      factsOf(report),
      ...detailsOf(report),
      ...(report.source === "commits" ? [sourceNote] : []),
      ...listingNote(table, "which partitions are being written"),
    ],
  };
}

function factsOf(report: LayoutReport): Block {
  const { baseFileSizes, logDepth, logFiles, partitions, smallFiles, microPartitions, notLive } = report;
  const isPartitioned = partitions.count > 1;
  const crowding =
    smallFiles.mergeable > 0
      ? `${number(smallFiles.mergeable)} share a partition with another`
      : "no two share a partition";
  return facts(
    baseFileSizes.distribution && ["base file size", spread(baseFileSizes.distribution, size)],
    smallFiles.count && ["small files", `${number(smallFiles.count)} under ${size(smallFiles.under)}; ${crowding}`],
    logFiles && logDepth.distribution && ["logs per slice", spread(logDepth.distribution, number)],
    isPartitioned && partitions.bytes && ["partition size", spread(partitions.bytes, size)],
    partitions.skew && ["partition skew", `the largest is ${times(partitions.skew)} the median`],
    isPartitioned &&
      microPartitions.count && [
        "micro-partitions",
        `${number(microPartitions.count)} of ${number(partitions.count)} under ${size(microPartitions.under)}`,
      ],
    notLive?.files && [
      "not live",
      `${count(notLive.files, "file")} (${size(notLive.bytes)}): older slices, replaced groups or failed writes`,
    ],
  );
}

function detailsOf(report: LayoutReport): Block[] {
  const { baseFiles, logFiles, baseFileSizes, logDepth, partitions, smallFiles, hotPartitions } = report;
  const blocks: Block[] = [];
  const sizes = ({ from, to }: Bin): string =>
    to === null ? `${size(from)} or more` : from === 0 ? `under ${size(to)}` : `${size(from)} to ${size(to)}`;
  const depths = ({ from, to }: Bin): string =>
    to === null ? `${from} or more` : to === from + 1 ? `${from}` : `${from} to ${to - 1}`;
  if (baseFiles) blocks.push(heading("Base files by size"), histogram(baseFileSizes.histogram, sizes));
  if (logFiles) blocks.push(heading("Slices by number of log files"), histogram(logDepth.histogram, depths));
  if (partitions.count < 2) return blocks;
  blocks.push(heading("Largest partitions"), partitionTable(partitions.largest));
  if (partitions.count > SHOWN_PARTITIONS) {
    if (smallFiles.worst.length > 0) blocks.push(heading("Most small files"), partitionTable(smallFiles.worst));
    if (logFiles) blocks.push(heading("Deepest logs"), partitionTable(logDepth.deepest));
  }
  if (hotPartitions?.touched) {
    const rows = hotPartitions.partitions
      .slice(0, SHOWN_PARTITIONS)
      .map(({ path, commits, bytes, share, records }) => [
        partitionName(path),
        number(commits),
        size(bytes),
        percent(share),
        number(records),
      ]);
    blocks.push(
      heading(
        `Hot partitions: the last ${count(hotPartitions.commits, "write")} touched ${number(hotPartitions.touched)}`,
      ),
      tableWithoutEmptyColumns(["partition", ...["writes", "written", "share", "records changed"].map(right)], rows),
    );
  }
  return blocks;
}

function spread({ min, median, p90, max }: Distribution, format: (value: number) => string): string {
  return `median ${format(median)}, p90 ${format(p90)}, from ${format(min)} to ${format(max)}`;
}

function histogram(bins: Bin[], labelOf: (bin: Bin) => string): Block {
  const isFilled = (bin: Bin): boolean => bin.count > 0;
  const tallest = maxBy(bins, (bin) => bin.count)?.count ?? 1;
  const shown = bins.slice(bins.findIndex(isFilled), bins.findLastIndex(isFilled) + 1);
  return tableWithoutEmptyColumns(
    ["", right(""), ""],
    shown.map((bin) => [labelOf(bin), number(bin.count), { bar: bin.count > 0 ? [[0, bin.count / tallest]] : [] }]),
  );
}

function partitionTable(partitions: PartitionLayout[]): Block {
  const unlessNone = (value: number): string => (value > 0 ? number(value) : "");
  const rows = partitions
    .slice(0, SHOWN_PARTITIONS)
    .map(({ path, bytes, fileGroups, smallFiles, logFiles, deepestLog }) => [
      partitionName(path),
      size(bytes),
      number(fileGroups),
      ...[smallFiles, logFiles, deepestLog].map(unlessNone),
    ]);
  return tableWithoutEmptyColumns(
    ["partition", ...["size", "file groups", "small files", "log files", "most in a slice"].map(right)],
    rows,
  );
}
