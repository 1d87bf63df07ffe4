// Table services and file sizes whose settings are valid alone and wrong together.

import { booleanOf, defaultIn, enumOf, numberOf, stringOf } from "../../catalog/config.js";
import { flinkCounterpart, flinkDefault } from "../../catalog/flink-options.js";
import { isAtLeast } from "../../catalog/version.js";
import { present } from "../../core/collections.js";
import { size } from "../../core/format.js";
import { hasFlag, isFlinkJob, tableType } from "../remedies/job.js";
import { type ConfigFacts, defineRule, isSet, propose, REFUSED, shown, TABLE_TYPE } from "./facts.js";

interface Amount {
  value: number;
  isDefault: boolean;
}

function defaultFor(facts: ConfigFacts, key: string): string | null {
  const option = isFlinkJob(facts) && flinkCounterpart(key)?.option;
  return option ? flinkDefault(option, facts.version) : defaultIn(key, facts.version);
}

/** Compares two limits when at least one is set. The other may be set elsewhere, so the finding says when it assumes the default. */
function amounts(facts: ConfigFacts, ...keys: [string, string]): [Amount, Amount] | null {
  const [a, b] = keys.map((key) => {
    const isDefault = !isSet(facts, key);
    const value = isDefault ? Number(defaultFor(facts, key) ?? NaN) : numberOf(facts.settings, key);
    return value === null || Number.isNaN(value) ? null : { value, isDefault };
  });
  return a && b && !(a.isDefault && b.isDefault) ? [a, b] : null;
}

const amountText = ({ value, isDefault }: Amount, format: (value: number) => string = String): string =>
  `${format(value)}${isDefault ? " by default" : ""}`;

export const inlineAndScheduled = defineRule({
  id: "inline-and-scheduled",
  about: "a table service told both to run inline and only to be scheduled",
  check: (facts) =>
    Object.entries({ Compaction: "hoodie.compact", Clustering: "hoodie.clustering" })
      .map(([service, stem]) => ({ service, keys: [`${stem}.inline`, `${stem}.schedule.inline`] }))
      .filter(({ keys }) => keys.every((key) => booleanOf(facts.settings, key)))
      .map(({ service, keys }) => ({
        severity: "critical",
        title: `${service} is set both to run inline and only to be scheduled inline.`,
        detail: REFUSED,
        evidence: shown(facts, ...keys),
        action: "Keep the first to run it in this job, or the second to leave it to another.",
      })),
});

// BaseSparkCommitActionExecutor.clusteringHandleUpdate leaves such an update to the resolution of conflicts between writers.
export const updatesUnderClustering = defineRule({
  id: "updates-under-clustering",
  about: "updates that are let into files whose pending clustering will undo them",
  check(facts) {
    const strategy = "hoodie.clustering.updates.strategy";
    const cancels = "hoodie.clustering.rollback.pending.replacecommit.on.conflict";
    const isAllowed = stringOf(facts.settings, strategy)?.trim().endsWith(".SparkAllowUpdateStrategy");
    const findsConflicts = /CONCURRENCY_CONTROL/.test(enumOf(facts.settings, "hoodie.write.concurrency.mode") ?? "");
    if (!isAllowed || findsConflicts || booleanOf(facts.settings, cancels)) return [];
    return {
      severity: "warning",
      title: "Updates are let into files that wait for clustering, and the clustering can then undo them.",
      detail: `The plan rewrites the files as they were before the update, unless \`${cancels}\` cancels it. No error is raised.`,
      evidence: shown(facts, strategy, cancels),
      action: "Go back to the default, which fails such a write. `hudi-rca explain HUDI-RCA-139` has the other ways.",
      changes: propose(facts, strategy, "unset"),
    };
  },
});

export const compactionWithoutLogs = defineRule({
  id: "compaction-without-logs",
  about: "inline compaction on a Copy-on-Write table",
  check(facts) {
    const key = "hoodie.compact.inline";
    if (!booleanOf(facts.settings, key) || tableType(facts) !== "COPY_ON_WRITE") return [];
    return {
      severity: "critical",
      title: "Inline compaction is on, but a Copy-on-Write table has no log files to compact.",
      detail: "The job fails after each commit.",
      evidence: shown(facts, key, TABLE_TYPE),
      action: "To merge small files, use clustering.",
      changes: propose(facts, key, "false"),
    };
  },
});

// StreamSync.getHoodieClientConfig
export const compactionAgainstFlags = defineRule({
  id: "compaction-against-flags",
  about: "a setting for inline compaction that contradicts HoodieStreamer's flags",
  check(facts) {
    const key = "hoodie.compact.inline";
    const isInline = !hasFlag(facts, "--continuous") && !hasFlag(facts, "--disable-compaction");
    const isAgainst = booleanOf(facts.settings, key) === !isInline;
    if (!facts.streamerFlags || !isAgainst || tableType(facts) !== "MERGE_ON_READ") return [];
    return {
      severity: "critical",
      title: `With its flags HoodieStreamer ${isInline ? "compacts" : "does not compact"} inline, and \`${key}\` says otherwise.`,
      detail: REFUSED,
      evidence: shown(facts, key),
      changes: propose(facts, key, "unset"),
    };
  },
});

export const archivalBounds = defineRule({
  id: "archival-bounds",
  about: "archival limits that contradict each other or the cleaner",
  check(facts) {
    const [least, most, retained] = [
      "hoodie.keep.min.commits",
      "hoodie.keep.max.commits",
      "hoodie.clean.commits.retained",
    ];
    if ((enumOf(facts.settings, "hoodie.clean.policy") ?? "KEEP_LATEST_COMMITS") !== "KEEP_LATEST_COMMITS") return [];
    const bounds = amounts(facts, least, most);
    // Flink raises archival's limits above its cleaner's in every release (HoodieTableFactory).
    const cleaning = isFlinkJob(facts) ? null : amounts(facts, least, retained);
    return [
      bounds &&
        bounds[0].value >= bounds[1].value && {
          severity: "critical" as const,
          title: `Archival's minimum of commits (${amountText(bounds[0])}) is not below its maximum (${amountText(bounds[1])}).`,
          detail: REFUSED,
          evidence: shown(facts, least, most),
          changes: propose(facts, most, String(bounds[0].value + 10)),
        },
      cleaning &&
        cleaning[0].value <= cleaning[1].value && {
          severity: isAtLeast(facts.version, "0.14.0") === false ? ("warning" as const) : ("info" as const),
          title: `Archival keeps no more commits (${amountText(cleaning[0])}) than the cleaner (${amountText(cleaning[1])}).`,
          detail: "From 0.14 Hudi raises archival's limits by itself, so the timeline is longer than they say.",
          evidence: shown(facts, least, retained),
          action: "Keep both archival limits above the cleaner's.",
        },
    ].filter(present);
  },
});

export const serviceOff = defineRule({
  id: "service-off",
  about: "cleaning or archival switched off",
  check: (facts) =>
    [
      { key: "hoodie.clean.automatic", service: "Cleaning", harm: "old file versions fill the storage" },
      { key: "hoodie.archive.automatic", service: "Archival", harm: "the timeline grows and slows every commit" },
      { key: "hoodie.table.services.enabled", service: "Every table service", harm: "files and commits pile up" },
    ]
      .filter(({ key }) => booleanOf(facts.settings, key) === false)
      .map(({ key, service, harm }) => ({
        severity: "info",
        title: `${service} is off in this writer.`,
        detail: `Unless another job does the work, ${harm}.`,
        evidence: shown(facts, key),
      })),
});

export const fileSizing = defineRule({
  id: "file-sizing",
  about: "a small-file limit above the largest file size",
  check(facts) {
    const keys: [string, string] = ["hoodie.parquet.small.file.limit", "hoodie.parquet.max.file.size"];
    const [small, largest] = amounts(facts, ...keys) ?? [];
    if (!small || !largest || small.value <= largest.value) return [];
    return {
      severity: "warning",
      title: `The small-file limit (${amountText(small, size)}) is above the largest file size (${amountText(largest, size)}).`,
      detail: "Every file counts as small, so inserts keep rewriting files that are all but full.",
      evidence: shown(facts, ...keys),
      changes: propose(facts, keys[0], String(Math.floor(largest.value * 0.8))),
    };
  },
});
