import { maxBy } from "../../core/collections.js";
import type { Finding } from "../../core/finding.js";
import { count, percent, series, shellWord, size } from "../../core/format.js";
import { type Bytes, GIB } from "../../core/units.js";
import type { Retention } from "../../derive/table/retention.js";
import { describeRetention, RETENTION_KEYS } from "../../derive/table/retention.js";
import { bytesNotLive } from "../../derive/table/storage/usage.js";
import { SettingsReader } from "../../derive/table/writer.js";
import { propose, type TargetJob } from "../remedies/job.js";
import { quoteSetting } from "../remedies/sentences.js";
import { defineRule, estimateNote, type MeasuredTable } from "./facts.js";

/** One reason that bytes stay on storage although no snapshot query reads them. */
interface Holder {
  bytes: Bytes;
  /** Words that follow the size in a sentence, as in "3 GiB kept by a savepoint". */
  what: string;
  /**
   * Whether these bytes are kept on purpose, by the cleaner's retention. Bytes that are kept for any other reason are
   * worth a warning sooner.
   */
  isIntended?: true;
  remedy: Pick<Finding, "action" | "changes" | "loss" | "precondition">;
}

export default defineRule({
  id: "bytes-not-live",
  about: "storage that holds files which no snapshot query reads",
  needs: ["dataFiles"],
  symptoms: ["storage-growth"],
  thresholds: {
    share: {
      value: 0.92,
      why: "With Hudi's default retention, a table that every commit rewrites whole has 11 old versions to a live one.",
    },
    unintendedShare: { value: 0.25, why: "Async cleaning trails by a few commits, which holds less than this." },
    largeGib: {
      value: 100,
      why: "From here, half of a table's bytes cost enough to be worth a look at the retention.",
    },
  },
  check({ dataFiles, job, symptom }, limits) {
    const { use } = dataFiles;
    const notLive = bytesNotLive(use);
    const stored = notLive + use.liveBytes;
    const holders = findHolders(dataFiles, job).filter(({ bytes }) => bytes > 0);
    const unintended = holders.filter(
      ({ isIntended, bytes }) => !isIntended && bytes >= limits.unintendedShare * stored,
    );
    const isLarge = notLive >= limits.largeGib * GIB && notLive >= use.liveBytes;
    // A compaction or a clustering leaves a large share for a few commits, which the usual retention soon lets go.
    const usual = new SettingsReader({ ...dataFiles.writer, settings: [] }).number(RETENTION_KEYS[use.retention.unit]);
    const isKeptLong = use.retention.value > usual.value && notLive > limits.share * stored;
    const isWasteful = unintended.length > 0 || isKeptLong || isLarge;
    const main = maxBy(unintended.length > 0 ? unintended : holders, ({ bytes }) => bytes);
    if (!isWasteful && symptom !== "storage-growth") return [];
    const evidence: Finding["evidence"] = [{ kind: "file", path: dataFiles.table.location }];
    if (!main || (!isWasteful && notLive < use.liveBytes)) {
      const title = `Most of the table's ${size(stored)} is live data, which queries read. Old file versions and failed writes hold only ${size(notLive)}.`;
      return {
        severity: "info",
        title,
        detail: `Only data files were counted, and not \`.hoodie\`.${estimateNote(use)}`,
        evidence,
      };
    }
    const others = holders.filter((holder) => holder !== main).map(({ bytes, what }) => `${size(bytes)} ${what}`);
    return {
      severity: isWasteful ? "warning" : "info",
      title: `${percent(notLive / stored)} of the table's ${size(stored)} is not live. Up to ${size(main.bytes)} could be reclaimed, which is ${main.what}.`,
      detail: `Queries read ${size(use.liveBytes)}.${others.length > 0 ? ` There is also ${series(others)}.` : ""}${estimateNote(use)}`,
      evidence,
      reclaimableBytes: main.bytes,
      ...main.remedy,
    };
  },
});

const withRetention = (job: TargetJob, { key, value, isFromLastClean }: Retention): TargetJob =>
  isFromLastClean
    ? { ...job, settings: [...job.settings, { key, value: String(value), origin: "the last clean" }] }
    : job;

function findHolders(facts: MeasuredTable, job: TargetJob): Holder[] {
  const { use, table } = facts;
  const savepoints = facts.completed("savepoint").map(({ time }) => time);
  return [
    overdueVersions(facts, job),
    {
      bytes: use.oldBytes - use.overdueBytes,
      what: `in old file versions within ${describeRetention(use.retention)}`,
      isIntended: true,
      remedy: {
        // Proof: lower-retention
        action: "Retain less history, or commit less often.",
        // The last clean shows the retention of a writer whose settings were not given.
        changes: [propose(withRetention(job, use.retention), use.retention.key, "lower")],
      },
    },
    {
      bytes: use.savepointBytes,
      what: `kept by ${savepoints.length > 1 ? "the savepoints" : "the savepoint"} ${series(savepoints, 3)}`,
      // Proof: release-savepoint-in-sql, release-savepoint
      remedy: {
        action:
          "If it is no longer needed, a person can drop it with the Spark SQL procedure `delete_savepoint`, naming it as `instant_time`. The cleaner may then remove its files.",
        loss: "The table can no longer be restored to that commit.",
        precondition: "Whoever made the savepoint agrees that it can go.",
      },
    },
    {
      bytes: use.uncommittedBytes,
      what: "in files of writes that have not completed",
      remedy: {
        action: `Do not delete them by hand, as a write may still be running. \`hudi-rca table health ${shellWord(table.location)}\` says how each pending write can be ended.`,
      },
    },
  ];
}

/** The table alone cannot tell a cleaner that is off from a retention that is longer than the default. */
function overdueVersions(facts: MeasuredTable, job: TargetJob): Holder {
  const { overdueBytes: bytes, retention } = facts.use;
  const beyond = `in old file versions beyond ${describeRetention(retention)}`;
  const automatic = new SettingsReader(facts.writer).boolean("hoodie.clean.automatic");
  const changes = [propose(job, "hoodie.clean.automatic", true)];
  if (!automatic.value) {
    const what = `${beyond}, because the cleaner is off (${quoteSetting(automatic.key, false)})`;
    // Proof: turn-cleaner-on
    return { bytes, what, remedy: { action: "Turn the cleaner on.", changes } };
  }
  const lastClean = facts.completed("clean").at(-1);
  const since = count(facts.writesFrom(lastClean?.time ?? ""), "write");
  const what = `${beyond}: no clean has run in ${lastClean ? "the last " : ""}${since}`;
  const longer = retention.known ? "" : `, or \`${retention.key}\` is set above its default`;
  const action = `The cleaner is off or failing${longer}. Look for it in the writer's config: \`hudi-rca table health ${shellWord(facts.table.location)} --props FILE\`.`;
  return { bytes, what, remedy: { action, ...(!automatic.known && { changes }) } };
}
