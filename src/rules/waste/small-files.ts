import { enumOf } from "../../catalog/config.js";
import type { Finding } from "../../core/finding.js";
import { count, number, size } from "../../core/format.js";
import type { Bytes } from "../../core/units.js";
import { DEFAULT_FILE_SIZE, SMALL_FILE } from "../../derive/table/storage/usage.js";
import { INDEX_TYPE, propose, type TargetJob } from "../remedies/job.js";
import { defineRule, estimateNote } from "./facts.js";

const RECENT_WRITES = 10;

export default defineRule({
  id: "mergeable-files",
  about: "small files that could be merged within their partitions",
  needs: ["dataFiles"],
  symptoms: ["small-files", "slow-reads", "slow-writes"],
  covers: ["undersized-files"],
  thresholds: {
    surplusFiles: {
      value: 100,
      why: "The files that merging would remove. To open fewer takes a query under a second.",
    },
    share: { value: 0.5, why: "Of all file groups. Below it, merging does not halve the files that a scan opens." },
  },
  async check({ dataFiles, job, symptom }, limits) {
    const { use, table, writes } = dataFiles;
    const { smallGroups, surplusGroups, fileGroups } = use;
    const isWasteful = surplusGroups >= limits.surplusFiles && surplusGroups >= limits.share * fileGroups;
    if (!isWasteful && symptom !== "small-files") return [];
    const evidence: Finding["evidence"] = [{ kind: "file", path: table.location }];
    if (smallGroups === 0) {
      const title = `None of the table's ${count(fileGroups, "file group")} is under ${size(SMALL_FILE)}.${estimateNote(use)}`;
      return { severity: "info", title, evidence };
    }
    const typical = use.smallBytes / smallGroups;
    const found = `${number(smallGroups)} of the table's ${count(fileGroups, "file group")} ${smallGroups > 1 ? "are" : "is"} under ${size(SMALL_FILE)}, with ${size(typical)} on average`;
    if (surplusGroups === 0) {
      return {
        severity: "info",
        title: `${found}. None can be merged, because each is the only small one in its partition.`,
        evidence,
        action: "The partitions themselves are small. Larger files take coarser partitions, and so a new table.",
      };
    }
    const operations = await table.map(writes.slice(-RECENT_WRITES), (write) => table.operation(write));
    const cause = operations.includes("bulk_insert")
      ? " A bulk insert wrote here lately, and that never fills a small file."
      : "";
    return {
      severity: isWasteful ? "warning" : "info",
      title: `${found}. Merging them would leave ${number(smallGroups - surplusGroups)}, which is ${count(surplusGroups, "file")} fewer.`,
      detail: `Every scan and index lookup opens each of them.${cause}${estimateNote(use)}`,
      evidence,
      extraFiles: surplusGroups,
      ...smallFileRemedy(job, { operations, typical, isBucketed: use.bucketGroups === fileGroups }),
    };
  },
});

interface SmallFiles {
  /** Those of the latest writes, oldest first. */
  operations: (string | null)[];
  typical: Bytes;
  target?: Bytes;
  isBucketed?: boolean;
}

export function smallFileRemedy(
  job: TargetJob,
  { operations, typical, target = DEFAULT_FILE_SIZE, isBucketed }: SmallFiles,
): Pick<Finding, "action" | "changes" | "risk"> {
  if (isBucketed || enumOf(job.settings, INDEX_TYPE) === "BUCKET") {
    return { action: "There are too many buckets for the data. To change their number takes a rewrite of the table." };
  }
  const risk = "Writes take longer, as they rewrite small files.";
  // Hudi's defaults are 100 MiB to 120 MiB.
  const packing = propose(job, "hoodie.parquet.small.file.limit", Math.round((target * 5) / 6));
  const isClustering = (operation: string | null): boolean => operation?.startsWith("cluster") ?? false;
  const lastIngest = operations.findLast((operation) => !isClustering(operation));
  if (Number(packing.current ?? Infinity) <= typical && lastIngest !== "bulk_insert") {
    return { action: "Let writes fill the small files.", changes: [packing], risk };
  }
  if (operations.some(isClustering)) {
    const changes = [propose(job, "hoodie.clustering.plan.strategy.max.num.groups", "higher")];
    return { action: "Clustering falls behind. Let each run take on more, or run it more often.", changes, risk };
  }
  return { action: "Merge them by clustering.", changes: [propose(job, "hoodie.clustering.inline", true)], risk };
}
