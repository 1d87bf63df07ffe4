import { describe, expect, test } from "vitest";
import { buildTimeline } from "../../../src/derive/run/timeline.js";
import { recording } from "../../support/recordings.js";
import { beforeSpark34, during, runOf, shareRight, withoutSql, withoutStacks, writesIn } from "./truth.js";

const CLIENT_WRITES = [
  "bulk-clustering-1.2.0",
  "cow-bloom-1.2.0",
  "cow-record-index-1.2.0",
  "cow-simple-0.14.0",
  "mor-bucket-0.15.0",
];
const OTHERS = [
  "healthy-archived-0.15.0",
  "mor-compaction-1.0.2",
  "overwrite-0.14.0",
  "py-foreach-batch-0.15.0",
  "py-save-1.2.0",
  "py-udf-1.2.0",
  "services-1.2.0",
  "spark4-1.2.1",
  "sql-dml-0.15.0",
  "sql-procedures-1.1.1",
  "streaming-1.2.0",
  "streaming-async-0.15.0",
  "two-tables-0.15.0",
];

function expectTruth(timeline, name, least) {
  const truth = recording(name).json("truth.json");
  expect(shareRight(timeline, truth)).toBeGreaterThan(least);
  expect(timeline.operations.filter(({ status }) => status !== "succeeded")).toEqual([]);
  for (const write of writesIn(truth)) {
    expect(during(timeline, write).map(({ type, table }) => [type, table])).toEqual([[write.type, write.table]]);
  }
}

describe.each([...CLIENT_WRITES, ...OTHERS])("%s", (name) => {
  test("has the phases and writes that the lab saw, also with fewer clues", async () => {
    const run = await runOf(name);
    expectTruth(buildTimeline(run), name, 0.99);
    expectTruth(buildTimeline(beforeSpark34(run)), name, 0.99);
    expectTruth(buildTimeline(withoutStacks(run)), name, 0.96);
    if (CLIENT_WRITES.includes(name)) expectTruth(buildTimeline(withoutSql(run)), name, 0.99);
  });
});

test.each(["streamer-continuous-0.14.0", "streamer-once-0.14.0", "streamer-kafka-0.14.0"])(
  "HoodieStreamer's run %s has the phases that the lab saw",
  async (name) => {
    expectTruth(buildTimeline(await runOf(name)), name, 0.99);
  },
);
