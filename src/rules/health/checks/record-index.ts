import { groupBy, maxBy, minBy, sum } from "../../../core/collections.js";
import { count, number, size } from "../../../core/format.js";
import { type Bytes, GIB } from "../../../core/units.js";
import type { FileGroup } from "../../../readers/hudi/table.js";
import { propose } from "../../remedies/job.js";
import { notApplicable } from "../../rule.js";
import { defineCheck, healthy, lacking, lackingProperty, unhealthy } from "../check.js";
import type { CheckLog } from "../log.js";

/** Hudi's `RECORD_INDEX_AVERAGE_RECORD_SIZE`. */
const RECORD_BYTES = 48;
/** `record-index-<data partition>-0003-0`. The global index has no partition in its ids. */
const PARTITIONED_ID = /^record-index-(.+)-\d+-\d+$/;
// Proof: rebuild-record-index
const ACTION =
  "The number of file groups is fixed when the index is built. A person can raise the minimum count, drop the index " +
  "(`metadata delete-record-index` in hudi-cli) with all writers stopped, and let the next write build it again. That takes a scan of the table.";

interface Group {
  fileId: string;
  baseBytes: Bytes;
  logBytes: Bytes;
  logs: number;
}

export const recordIndex = defineCheck({
  id: "record-index",
  about: "a record index with too few file groups for its size",
  thresholds: {
    leastShare: { value: 0.5, why: "As in Hudi's checker: the growth factor of 2 has then been used up." },
    mostOversize: { value: 1.5, why: "As in Hudi's checker: half as large again as the configured maximum." },
    saneBytes: {
      value: 10 * GIB,
      why: "Ten times the default maximum; one task reads and compacts a whole file group.",
    },
  },
  async check(context, { leastShare, mostOversize, saneBytes }) {
    const { metadataPartitions, source } = context.table.properties;
    const isDeclared = metadataPartitions.includes("record_index");
    const metadata = isDeclared || source === "none" ? await context.metadata() : null;
    const groups = (metadata ? await metadata.fileGroups(await metadata.partition("record_index")) : []).flatMap(
      measure,
    );
    const largest = maxBy(groups, bytesOf);
    if (!largest) {
      if (isDeclared)
        return lacking(".hoodie/metadata/record_index", "The input does not have the record index's files.");
      return notApplicable("The table has no record index.");
    }
    const isPartitioned = PARTITIONED_ID.test(largest.fileId);
    const sizing = readSizing(context.log, isPartitioned);
    const parts = [...groupBy(groups, ({ fileId }) => PARTITIONED_ID.exec(fileId)?.[1] ?? "")].map(
      ([partition, own]) => ({
        partition,
        actual: own.length,
        ideal: idealCount(recordsIn(own), sizing),
      }),
    );
    // A count that only the configured minimum asks for is no shortfall.
    const short = parts.filter(
      ({ actual, ideal }) => ideal > sizing.least.value && actual < Math.ceil(leastShare * ideal),
    );
    const worst = minBy(
      short.length > 0 ? short : parts,
      ({ actual, ideal }) => actual / ideal,
    ) as (typeof parts)[number];
    const mostBytes = mostOversize * sizing.groupBytes.value;
    context.log.derive({
      "average.record.size.bytes": RECORD_BYTES,
      "max.healthy.file.group.bytes": mostBytes,
      "count.comparison": isPartitioned ? "per data partition" : "whole index",
      "ideal.file.group.count": worst.ideal,
      "min.healthy.file.group.count": Math.ceil(leastShare * worst.ideal),
    });
    observe(context.log, groups, largest);
    if (isPartitioned) {
      context.log.observe({
        "data.partition.count": parts.length,
        "undersized.data.partition.count": short.length,
        "worst.data.partition": worst.partition,
        "worst.data.partition.file.group.count": worst.actual,
      });
    }

    const measured = `The record index has ${count(groups.length, "file group")}, the largest of ${size(bytesOf(largest))}`;
    if (short.length === 0 && bytesOf(largest) <= mostBytes) return healthy(`${measured}.`);
    const decisive = bytesOf(largest) > mostBytes ? [] : [sizing.growth, sizing.least, sizing.most];
    const unknown = [sizing.groupBytes, ...decisive].find(({ known }) => !known)?.key;
    if (unknown && bytesOf(largest) <= saneBytes) return lackingProperty(unknown, `${measured}.`);
    const where = isPartitioned ? `partition '${worst.partition}' has ${number(worst.actual)} where its` : "its";
    const fault =
      short.length > 0 ? `${where} size calls for ${number(worst.ideal)}` : `the limit is ${size(mostBytes)}`;
    const changes = [propose(context.job, sizing.least.key, short.length > 0 ? worst.ideal : "higher")];
    return unhealthy(`${measured}; ${fault}.`, { action: ACTION, changes, actionIfSet: ACTION });
  },
});

function measure({ fileId, latest }: FileGroup): Group[] {
  if (!latest) return [];
  const logBytes = sum(latest.logs, ({ file }) => file.size ?? 0);
  return [{ fileId, baseBytes: latest.base?.file.size ?? 0, logBytes, logs: latest.logs.length }];
}

const bytesOf = ({ baseBytes, logBytes }: Group): Bytes => baseBytes + logBytes;

/** Logs repeat keys and carry a schema each, so they count only where nothing has been compacted yet. */
function recordsIn(groups: Group[]): number {
  return Math.floor(sum(groups, ({ baseBytes, logBytes }) => baseBytes || logBytes) / RECORD_BYTES);
}

type Sizing = Record<"least" | "most" | "groupBytes" | "growth", ReturnType<CheckLog["number"]>>;

function readSizing(log: CheckLog, isPartitioned: boolean): Sizing {
  const prefix = `hoodie.metadata.${isPartitioned ? "" : "global."}record.level.index`;
  return {
    least: log.number(`${prefix}.min.filegroup.count`),
    most: log.number(`${prefix}.max.filegroup.count`),
    groupBytes: log.number("hoodie.metadata.record.index.max.filegroup.size"),
    growth: log.number("hoodie.metadata.record.index.growth.factor"),
  };
}

/** What Hudi would choose if it built the index now. */
function idealCount(records: number, { least, most, groupBytes, growth }: Sizing): number {
  const perGroup = Math.max(1, Math.floor(groupBytes.value / RECORD_BYTES));
  return Math.max(1, least.value, Math.min(most.value, Math.floor(Math.ceil(records * growth.value) / perGroup)));
}

function observe(log: CheckLog, groups: Group[], largest: Group): void {
  log.observe({
    "file.group.count": groups.length,
    "base.file.count": groups.filter(({ baseBytes }) => baseBytes > 0).length,
    "log.file.count": sum(groups, ({ logs }) => logs),
    "total.size.bytes": sum(groups, bytesOf),
    "largest.file.group.bytes": bytesOf(largest),
    "largest.file.group.id": largest.fileId,
    "estimated.record.count": recordsIn(groups),
  });
}
