// What a Flink job's options mean for compaction, clustering and duplicates.

import { booleanOf, numberOf } from "../../catalog/config.js";
import { present } from "../../core/collections.js";
import { duration } from "../../core/format.js";
import { DAY } from "../../core/units.js";
import {
  appends,
  CHANGELOG,
  CLUSTERING_NEEDS_PLANNER,
  followsRows,
  GLOBAL_INDEX,
  hasBucketIndex,
  hasStateIndex,
  howToRunPlans,
  INDEX_TYPE,
  isOn,
  OPERATION,
  operationOfJob,
  plansOption,
  resizesBuckets,
  runsOption,
  type Service,
  STATE_TTL,
  TABLE_TYPE,
  writesLogs,
} from "../flink/writer.js";
import { quoteSetting } from "../remedies/sentences.js";
import type { Observation } from "../rule.js";
import { type ConfigFacts, defineRule, propose, shown } from "./facts.js";

const serviceOptions = (facts: ConfigFacts, service: Service) =>
  shown(facts, plansOption(service), runsOption(service));

/**
 * Leaving the plans to another job is a sound design. So this is only a note, until a table shows that no other job
 * runs them.
 */
function leftToAnotherJob(facts: ConfigFacts, service: Service, harm: string): Observation {
  return {
    severity: "info",
    title: `This Flink job plans ${service} and does not run it, because \`${runsOption(service)}\` is false.`,
    detail: `Unless another job runs the plans, ${harm}, and the oldest plan holds back archival.`,
    evidence: serviceOptions(facts, service),
    action: `If no such job exists: ${howToRunPlans(service)}`,
    changes: propose(facts, runsOption(service), "true"),
  };
}

export const flinkCompactionOff = defineRule({
  id: "flink-compaction-off",
  about: "a Flink job on Merge-on-Read that does not plan compaction, or does not run it",
  symptoms: ["stalled", "no-cleaning"],
  check(facts) {
    if (!writesLogs(facts) || booleanOf(facts.settings, "hoodie.compact.inline")) return [];
    const harm = "rows stay in log files, which read-optimized queries do not see";
    if (isOn(facts, plansOption("compaction")))
      return isOn(facts, runsOption("compaction")) ? [] : leftToAnotherJob(facts, "compaction", harm);
    return {
      severity: "info",
      title: `This Flink job plans no compaction, because \`${plansOption("compaction")}\` is false.`,
      detail: `Unless another job plans it, ${harm}.`,
      evidence: serviceOptions(facts, "compaction"),
      action: "If no other job compacts the table, let this one.",
      changes: [
        ...propose(facts, plansOption("compaction"), "true"),
        ...propose(facts, runsOption("compaction"), "true"),
      ],
    };
  },
});

export const flinkClusteringOff = defineRule({
  id: "flink-clustering-off",
  about: "clustering options with which a Flink job does not cluster",
  symptoms: ["stalled", "no-cleaning", "small-files"],
  check(facts) {
    const [plans, runs] = [isOn(facts, plansOption("clustering")), isOn(facts, runsOption("clustering"))];
    if ((!plans && !runs) || resizesBuckets(facts)) return [];
    if (operationOfJob(facts) !== "insert") {
      return {
        severity: "warning",
        title: `Flink clusters only with ${quoteSetting(OPERATION, "insert")}, so this \`${operationOfJob(facts)}\` job ignores its clustering options.`,
        evidence: [...serviceOptions(facts, "clustering"), ...shown(facts, OPERATION)],
        action: `Remove them. Do not change the operation for their sake, because \`insert\` stores a repeated key twice. An upsert adds new rows to small files by itself.`,
      };
    }
    if (plans) return runs ? [] : leftToAnotherJob(facts, "clustering", "small files are never merged");
    // A log shows that the job runs plans, and cannot show whether it makes them.
    if (!facts.hasWholeConfig) return [];
    return {
      severity: "warning",
      title: `This Flink job is ready to run clustering, but plans none, because \`${plansOption("clustering")}\` is not on.`,
      evidence: serviceOptions(facts, "clustering"),
      action: "Unless another job makes the plans, let this one.",
      changes: propose(facts, plansOption("clustering"), "true"),
    };
  },
});

export const flinkAppendsUnclustered = defineRule({
  id: "flink-appends-unclustered",
  about: "append mode with no clustering, which leaves new files at every checkpoint",
  symptoms: ["small-files"],
  check(facts) {
    if (booleanOf(facts.settings, "hoodie.clustering.inline")) return [];
    if (!appends(facts) || isOn(facts, plansOption("clustering")) || isOn(facts, runsOption("clustering"))) return [];
    return {
      severity: "info",
      title:
        "In append mode each write task starts a new file in each partition at every checkpoint, and this job merges none.",
      evidence: shown(facts, OPERATION, TABLE_TYPE),
      action: "If the files come out small, turn clustering on, or take checkpoints less often.",
      changes: propose(facts, runsOption("clustering"), "true"),
      risk: CLUSTERING_NEEDS_PLANNER,
    };
  },
});

export const flinkIndexForgets = defineRule({
  id: "flink-index-forgets",
  about: "a Flink index that loses track of a key, so that its next update is stored as a second row",
  check(facts) {
    const days = hasStateIndex(facts) ? (numberOf(facts.settings, STATE_TTL) ?? 0) : 0;
    const isPerPartition = hasStateIndex(facts) ? !followsRows(facts) : hasBucketIndex(facts) && !appends(facts);
    return [
      days > 0 && {
        severity: "warning" as const,
        title: `Flink's index forgets a key ${duration(days * DAY)} after its last write, so a later update of it can become a second row.`,
        evidence: shown(facts, STATE_TTL),
        // Proof: flink-forget-keys, flink-load-index
        action:
          "Unless no key ever comes again after so long, keep keys for ever. To get back the keys that it has forgotten, start the job once with the index loaded from the table.",
        changes: [...propose(facts, STATE_TTL, "0"), ...propose(facts, "index.bootstrap.enabled", "true")],
        risk: "The state then grows with the number of keys in the table. Rows that are stored twice already stay so.",
      },
      isPerPartition &&
        facts.hasWholeConfig === true && {
          severity: "info" as const,
          title:
            "This index looks for a key within one partition, so a row whose partition value changes is stored twice.",
          evidence: shown(facts, INDEX_TYPE, GLOBAL_INDEX, CHANGELOG),
          action: "Partition by a field that never changes, such as the time at which the row was created.",
        },
    ].filter(present);
  },
});
