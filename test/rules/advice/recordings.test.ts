import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { phases } from "../../../src/api/phases.ts";
import { readHistory } from "../../../src/derive/table/read-history.ts";
import { ADVICE_RULES } from "../../../src/rules/advice/index.ts";
import { recording } from "../../support/recordings.ts";
import { recordedTable } from "../../support/tables.ts";

// The whole list of each run, so that a false alarm fails too.
test.each([
  ["cow-simple-0.14.0", []],
  ["cow-simple-1.2.0", []],
  ["cow-record-index-1.2.0", []],
  ["bulk-clustering-1.2.0", []],
  ["mor-bucket-0.15.0", []],
  ["mor-compaction-1.0.2", []],
  ["services-1.2.0", []],
  ["sql-dml-0.15.0", []],
  ["streaming-1.2.0", []],
  ["two-tables-0.15.0", []],
  ["executor-oom-write-0.15.0", []],
  ["cow-bloom-1.2.0", ["bloom-on-random-keys"]],
  ["skew-0.15.0", ["skewed-tasks"]],
  ["insert-duplicates-1.2.0", ["insert-repeats-keys"]],
  ["compaction-backlog-0.15.0", ["many-small-commits", "never-compacted"]],
])("%s: %j", async (name, ids) => {
  const { eventLog, table } = recording(name);
  const { findings, checked } = await phases(eventLog, { tables: [table()] });
  expect(findings.map(({ id }) => id)).toEqual(ids);
  expect(checked.filter(({ status }) => status === "rule-error")).toEqual([]);
});

test("a global sort computes its input twice, and nothing else in the run does", async () => {
  const thresholds = { "advice.gainShare": 0, "advice.gainSeconds": 0 };
  const { findings } = await phases(recording("bulk-clustering-1.2.0").eventLog, { thresholds });
  const { evidence, changes } = findings.find(({ id }) => id === "input-computed-twice");
  expect(evidence.map(({ id }) => id)).toEqual([19, 20, 33, 34]);
  expect(changes).toEqual([{ key: "hoodie.bulkinsert.sort.mode", current: "GLOBAL_SORT", proposed: "NONE" }]);
});

test("a table's history has its files, partitions, index, retention and plans", async () => {
  const indexed = await readHistory(await recordedTable("cow-record-index-1.2.0"));
  expect([indexed.baseFiles.length, indexed.partitions, indexed.recordIndex.length]).toEqual([6, 6, 10]);
  expect(indexed.columns).toContain("fare");
  expect((await readHistory(await recordedTable("healthy-archived-0.15.0"))).retainedMs).toBeGreaterThan(0);
  expect((await readHistory(await recordedTable("pending-plans-1.2.0"))).compaction.slices).toBe(6);
});

test("an unknown threshold is refused before the log is read", async () => {
  await expect(phases("no-such-log", { thresholds: { "skewed-task.ratio": 2 } })).rejects.toThrow(
    "closest is skewed-tasks.ratio",
  );
});

test("the docs list every rule", () => {
  const page = readFileSync(new URL("../../../docs/advice.md", import.meta.url), "utf8");
  expect(ADVICE_RULES.filter(({ id }) => !page.includes(`| \`${id}\` |`))).toEqual([]);
});
