// Defaults that differ between the releases. The values come from the catalog of config keys. This file only says which of them
// matter, to which tables, and why.
import { booleanOf, defaultIn, enumOf, findSetting, spellingIn } from "../../catalog/config.js";
import { newestWithinBudget } from "../../derive/table/timeline.js";
import {
  defineRule,
  isMergeOnRead,
  isUnknown,
  proposals,
  type UpgradeFacts,
  type UpgradeObservation,
} from "./facts.js";
import { releaseSpan } from "./releases.js";

interface WatchedDefault extends Pick<UpgradeObservation, "effect" | "severity" | "loss" | "precondition"> {
  key: string;
  bearsOn(facts: UpgradeFacts): boolean | Promise<boolean>;
  /** What follows from the new default. */
  consequence: string;
}

const hasManyWriters = ({ settings }: UpgradeFacts): boolean =>
  enumOf(settings ?? [], "hoodie.write.concurrency.mode") === "OPTIMISTIC_CONCURRENCY_CONTROL";

async function isInsertedInto({ table, writes, settings }: UpgradeFacts): Promise<boolean> {
  if (table.properties.recordKeyFields.length === 0) return false;
  if (enumOf(settings ?? [], "hoodie.datasource.write.operation") === "INSERT") return true;
  const operations = await table.map(newestWithinBudget(writes.slice(-10)), (write) => table.operation(write));
  return operations.includes("insert");
}

const WATCHED: readonly WatchedDefault[] = [
  {
    key: "hoodie.write.lock.provider",
    bearsOn: hasManyWriters,
    effect: "fails",
    severity: "critical",
    consequence:
      "A writer under optimistic concurrency that names no lock provider fails with a NullPointerException. Hudi 1.0.0 instead takes a lock that other jobs cannot see.",
  },
  {
    key: "hoodie.merge.allow.duplicate.on.inserts",
    bearsOn: isInsertedInto,
    effect: "changes",
    severity: "warning",
    consequence:
      "An `insert` of a key that is already in the small file that it extends now adds a second row, where it replaced the row.",
    // Proof: upsert
    loss: "With the old value such an insert replaces the stored row, as it does today.",
    precondition: "The record key identifies one row.",
  },
  {
    key: "hoodie.meta.sync.sync_snapshot_with_table_name",
    bearsOn: (facts) =>
      isMergeOnRead(facts) &&
      ["hoodie.datasource.hive_sync.enable", "hoodie.datasource.meta.sync.enable"].some((key) =>
        booleanOf(facts.settings ?? [], key),
      ),
    effect: "changes",
    severity: "info",
    consequence:
      "The catalog sync now also registers the snapshot view under the table's own name, beside `_ro` and `_rt`.",
  },
  {
    key: "hoodie.clean.allow.multiple",
    bearsOn: hasManyWriters,
    effect: "changes",
    severity: "info",
    consequence: "No clean is scheduled while another is pending, so one that is left behind holds up all cleaning.",
  },
  {
    key: "hoodie.global.simple.index.parallelism",
    bearsOn: ({ settings }) => enumOf(settings ?? [], "hoodie.index.type") === "GLOBAL_SIMPLE",
    effect: "note",
    severity: "info",
    consequence: "The index lookup now takes its number of tasks from the input.",
  },
];

async function findDefaultChange(
  { key, bearsOn, consequence, ...weight }: WatchedDefault,
  facts: UpgradeFacts,
): Promise<UpgradeObservation[]> {
  const { current, target, settings } = facts;
  const next = defaultIn(key, target);
  const differing = current.filter((release) => ![next, null].includes(defaultIn(key, release)));
  if (differing.length === 0 || findSetting(settings ?? [], key) || isUnknown(facts, key) || !(await bearsOn(facts)))
    return [];
  const before = defaultIn(key, differing.at(-1) as string) as string;
  const isCertain = differing.length === current.length && settings !== null;
  return [
    {
      ...weight,
      title: `\`${spellingIn(key, target)}\` defaults to \`${before}\` in Hudi ${releaseSpan(differing)}, and ${next === null ? "has no default" : `to \`${next}\``} in ${target}.`,
      detail: consequence,
      evidence: [],
      action: `${isCertain ? "To" : "If the writer runs on that default today, then to"} keep its behaviour, set the old value.`,
      changes: proposals(facts, { [key]: before }),
      ...(!isCertain && { unconfirmed: true }),
    },
  ];
}

export const changedDefault = defineRule({
  id: "default-changed",
  about: "a default that differs in the target release, and bears on this table",
  check: async (facts) => (await Promise.all(WATCHED.map((watched) => findDefaultChange(watched, facts)))).flat(),
});
