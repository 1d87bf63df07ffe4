// What a writer's settings allow, when neither its table nor its event log is at hand. None of it is proof.

import { booleanOf, findSetting, pointerTo } from "../../catalog/config.js";
import type { Symptom } from "../../catalog/patterns.js";
import { MIB } from "../../core/units.js";
import { propose, type TargetJob, tableType } from "../remedies/job.js";
import { quoteSetting } from "../remedies/sentences.js";
import { missingEvidence, type Observation } from "../rule.js";
import { defineRule } from "./facts.js";

interface CostlySetting {
  key: string;
  applies(value: string, job: TargetJob): boolean;
  symptoms: Symptom[];
  /** Words that follow the setting in a sentence. */
  effect: string;
  /** The setting to propose. Without `key`, it is the same one. */
  better?: { key?: string; value: string | number | boolean };
}

const is = (expected: RegExp) => (value: string) => expected.test(value);
const above = (limit: number) => (value: string) => Number(value) > limit;
const below = (limit: number) => (value: string) => Number(value) < limit;

/** The likeliest causes come first. */
const COSTLY_SETTINGS: CostlySetting[] = [
  {
    key: "hoodie.clean.automatic",
    applies: is(/^false$/i),
    symptoms: ["storage-growth"],
    effect: "turns the cleaner off, so every old file version stays unless a separate job cleans the table",
  },
  {
    key: "hoodie.compact.inline",
    applies: (value, job) => /^false$/i.test(value) && tableType(job) === "MERGE_ON_READ",
    symptoms: ["storage-growth", "small-files"],
    effect: "leaves compaction to something else. If nothing does it, log files pile up and are never cleaned",
  },
  ...[
    { key: "hoodie.clean.commits.retained", limit: 30 },
    { key: "hoodie.clean.hours.retained", limit: 72 },
    { key: "hoodie.clean.fileversions.retained", limit: 10 },
  ].map(({ key, limit }): CostlySetting => {
    const effect =
      "keeps over three times Hudi's default of history, with a copy of each file that was rewritten in it";
    return { key, applies: above(limit), symptoms: ["storage-growth"], effect, better: { value: "lower" } };
  }),
  {
    key: "hoodie.parquet.small.file.limit",
    applies: below(MIB),
    symptoms: ["small-files"],
    effect: "stops writes from filling small files, so each insert makes new ones",
    better: { value: 100 * MIB },
  },
  {
    key: "hoodie.parquet.max.file.size",
    applies: below(32 * MIB),
    symptoms: ["small-files", "slow-writes"],
    effect: "caps every file at about a quarter of Hudi's default size, or less",
    better: { value: 120 * MIB },
  },
  {
    key: "hoodie.datasource.write.operation",
    applies: (value, job) => /^bulk_insert$/i.test(value) && !booleanOf(job.settings, "hoodie.clustering.inline"),
    symptoms: ["small-files"],
    effect: "never fills a small file: each task writes a new one in every partition that it meets",
    better: { key: "hoodie.clustering.inline", value: true },
  },
  {
    key: "hoodie.bucket.index.num.buckets",
    applies: above(16),
    symptoms: ["small-files"],
    effect: "gives every partition up to that many file groups, however little data it has",
  },
  {
    key: "hoodie.index.type",
    applies: is(/^GLOBAL_SIMPLE$/i),
    symptoms: ["slow-writes"],
    effect: "reads the keys of the whole table in every upsert, so writes slow down as the table grows",
  },
  {
    key: "hoodie.compact.inline.max.delta.commits",
    applies: below(2),
    symptoms: ["slow-writes", "storage-growth"],
    effect: "compacts after every write, which rewrites as much as Copy-on-Write does",
    better: { value: "higher" },
  },
  {
    key: "hoodie.clustering.inline.max.commits",
    applies: (value, job) => Number(value) < 2 && booleanOf(job.settings, "hoodie.clustering.inline") === true,
    symptoms: ["slow-writes", "storage-growth"],
    effect: "clusters inside every write",
    better: { value: "higher" },
  },
  {
    key: "hoodie.metadata.enable",
    applies: is(/^false$/i),
    symptoms: ["slow-writes"],
    effect: "has each write list its partitions on storage, which is slow when there are many",
  },
];

export default defineRule({
  id: "costly-settings",
  about: "settings that can cause small files, growing storage or slow writes",
  needs: ["writer", "symptom"],
  symptoms: ["small-files", "storage-growth", "slow-writes"],
  check({ writer, job, symptom }) {
    const decider =
      symptom === "slow-writes" ? "hudi-rca phases EVENT_LOG --table TABLE" : "hudi-rca table health TABLE";
    const found = COSTLY_SETTINGS.flatMap(({ key, applies, symptoms, effect, better }): Observation | [] => {
      const setting = findSetting(writer, key);
      if (!setting || !symptoms.includes(symptom) || !applies(setting.value.trim(), job)) return [];
      return {
        severity: "warning",
        unconfirmed: true,
        title: `${quoteSetting(setting.key, setting.value)} ${effect}.`,
        evidence: [pointerTo(setting)],
        action: `Settings do not show that this is the cause. \`${decider}\` does.`,
        changes: better ? [propose(job, better.key ?? key, better.value)] : [],
      };
    });
    return found.length > 0 ? found : missingEvidence(`no setting explains it; \`${decider}\` would`);
  },
});
