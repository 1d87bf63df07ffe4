import fc from "fast-check";
import { expect, test } from "vitest";
import { trend } from "../../../src/api/compare.ts";
import { view } from "../../../src/render/views/trend.ts";
import { findSplits, LEAST_COMMITS } from "../../../src/reports/compare/turns.ts";
import { instantTime } from "../../support/generated-table.ts";
import { recording } from "../../support/recordings.ts";
import { scratch } from "../../support/scratch.ts";

const noise = (count, seed) => fc.sample(fc.noBias(fc.integer({ min: 850, max: 1150 })), { numRuns: count, seed });
const noisy = (levels, seed = 1) => noise(levels.length, seed).map((factor, at) => factor * levels[at]);
const level = (count, value) => Array(count).fill(value);

test("a step is found at its first value", () => {
  expect(findSplits(noisy([...level(300, 10), ...level(12, 20)]))).toEqual([{ at: 300, shape: "step" }]);
  expect(findSplits(noisy([...level(40, 10), ...level(30, 30), ...level(50, 10)])).map(({ at }) => at)).toEqual([
    40, 70,
  ]);
});

test("the shortest series that can turn", () => {
  const halves = (count) => Array.from({ length: count }, (_, at) => (at < count / 2 ? 100 : 900) + at);
  expect([LEAST_COMMITS, LEAST_COMMITS - 1].map((count) => findSplits(halves(count)).length)).toEqual([1, 0]);
});

test("steady growth is a drift", () => {
  expect(findSplits(noisy(Array.from({ length: 200 }, (_, at) => 100 + at)))).toMatchObject([{ shape: "drift" }]);
});

test("noise, a slow Nth commit, a short incident and a slight change are no turn", () => {
  for (let seed = 0; seed < 30; seed++) {
    expect(
      findSplits(
        noisy(
          Array.from({ length: 200 }, (_, at) => (at % 5 === 4 ? 80 : 10)),
          seed,
        ),
      ),
    ).toEqual([]);
  }
  expect(findSplits(noisy([...level(100, 10), ...level(2, 500), ...level(100, 10)]))).toEqual([]);
  expect(findSplits(noisy([...level(100, 10), ...level(100, 11)]))).toEqual([]);
  expect([findSplits([]), findSplits(level(50, 0))]).toEqual([[], []]);
});

/** An hourly table of version 8, from each commit's seconds and records. */
function tableOf(commits) {
  const files = commits.map(([seconds, records], at) => {
    const start = Date.UTC(2026, 0, 1, at);
    const stat = { fileId: "f", path: "f.parquet", numWrites: records, numInserts: records, totalWriteBytes: 1000 };
    const content = JSON.stringify({ operationType: "INSERT", partitionToWriteStats: { "": [stat] } });
    return [`.hoodie/timeline/${instantTime(start)}_${instantTime(start + seconds * 1000)}.commit`, content];
  });
  const properties =
    "hoodie.table.name=t\nhoodie.table.version=8\nhoodie.timeline.layout.version=2\nhoodie.table.timeline.timezone=UTC\n";
  return scratch({ ".hoodie/hoodie.properties": properties, ...Object.fromEntries(files) });
}

test.each([
  [[180, 3000], "from 1m 00s to 3m 00s, at 2026-01-02 06:00:00 UTC (20260102060000000). That is in step with the data"],
  [[180, 1000], "Volume does not explain it"],
  [[60, 5000], "from 1,000 to 5,000 records"],
  [[60, 1000], "Neither the time nor the volume"],
])("a table whose commits become %j", async (later, verdict) => {
  const report = await trend(tableOf([...level(30, [60, 1000]), ...level(20, later)]));
  expect(view(report).verdict.text).toContain(verdict);
});

test("days count back from the newest commit", async () => {
  expect((await trend(tableOf(level(50, [60, 1000])), { days: 1 })).commits).toHaveLength(25);
});

test("archived commits count, and services do not", async () => {
  expect((await trend(recording("healthy-archived-0.15.0").table())).commits).toHaveLength(13);
  expect((await trend(recording("mor-compaction-1.0.2").table())).commits).toHaveLength(3);
});
