import { expect, test } from "vitest";
import { HOUR, MINUTE } from "../../../src/core/units.js";
import { joinTable } from "../../../src/derive/run/join.js";
import { buildTimeline } from "../../../src/derive/run/timeline.js";
import { open } from "../../../src/io/open.js";
import { openTable } from "../../../src/readers/hudi/table.js";
import { recording } from "../../support/recordings.js";
import { during, runOf } from "./truth.js";

const tableOf = async (name, table) => openTable(await open(recording(name).table(table)));

/** As if no job description had named an instant. */
async function unnamed(name) {
  const timeline = buildTimeline(await runOf(name));
  for (const operation of timeline.operations) operation.instant = null;
  return timeline;
}

function shift(timeline, ms) {
  for (const operation of timeline.operations)
    Object.assign(operation, { start: operation.start + ms, end: operation.end + ms });
}

/** Puts the joined operations in the timeline, and gives the warnings. */
async function join(timeline, table) {
  const { operations, warnings } = await joinTable(timeline, table);
  timeline.operations = operations;
  return warnings;
}

const instantsOf = (timeline, writes) => writes.map((write) => during(timeline, write)[0].instant);

test.each([
  "los-angeles-1.2.0",
  "bulk-clustering-1.2.0",
  "cow-simple-0.14.0",
  "mor-compaction-1.0.2",
  "healthy-archived-0.15.0",
])("every write of %s is tied to its instant, named in the log or not", async (name) => {
  const writes = recording(name).json("writes.json");
  for (const timeline of [buildTimeline(await runOf(name)), await unnamed(name)]) {
    expect(await join(timeline, await tableOf(name))).toEqual([]);
    expect(instantsOf(timeline, writes)).toEqual(writes.map(({ instant }) => instant));
  }
});

test("a zone that the table does not show is found from the names of the files written", async () => {
  const timeline = await unnamed("skew-0.15.0");
  shift(timeline, -(5 * HOUR + 45 * MINUTE));
  await join(timeline, await tableOf("skew-0.15.0"));
  expect(timeline.operations.map(({ instant }) => instant)).toEqual(
    recording("skew-0.15.0")
      .json("writes.json")
      .map(({ instant }) => instant),
  );
});

test("it tells what a write did, and what its slowest task was writing", async () => {
  const timeline = await unnamed("skew-0.15.0");
  await join(timeline, await tableOf("skew-0.15.0"));
  expect(timeline.operations[1].written).toMatchObject({
    inserted: 0,
    updated: 200_000,
    files: 20,
    amplification: 1,
    slowestTask: { partition: "austin", records: 199_000, files: 1 },
  });
});

test("a compaction is tied to the plan that was made before it ran", async () => {
  const named = buildTimeline(await runOf("streaming-async-0.15.0"));
  const timeline = await unnamed("streaming-async-0.15.0");
  await join(timeline, await tableOf("streaming-async-0.15.0"));
  const outermost = ({ operations }) =>
    operations.filter(({ parent }) => !parent).map(({ type, instant }) => [type, instant]);
  expect(outermost(timeline)).toEqual(outermost(named));
});

test("of two writers at once, the one that failed does not get the other's commit", async () => {
  const timeline = await unnamed("write-conflict-1.2.0");
  await join(timeline, await tableOf("write-conflict-1.2.0"));
  const writes = timeline.operations.filter(({ kind }) => kind === "write");
  expect(writes.map(({ status, written }) => [status, written !== null]).sort()).toEqual([
    ["failed", false],
    ["succeeded", true],
    ["succeeded", true],
  ]);
});

test("another table, or another run's copy of it, ties nothing and says so", async () => {
  const timeline = await unnamed("skew-0.15.0");
  expect(await join(timeline, await tableOf("two-tables-0.15.0", "riders"))).toEqual([
    "the log has no write, service or scan on riders; it writes to trips",
  ]);
  expect(await join(timeline, await tableOf("cow-bloom-1.2.0"))).toEqual([
    expect.stringContaining("for 2 writes of the log"),
  ]);
  expect(timeline.operations.map(({ instant }) => instant)).toEqual([null, null]);
});
