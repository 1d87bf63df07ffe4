import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError } from "../../src/core/errors.js";
import { gatherEvidence } from "../../src/evidence/gather.js";
import { readText } from "../../src/evidence/read.js";
import { gather, logged, START, TRACE } from "../readers/text/samples.js";
import { recording } from "../support/recordings.js";
import { scratch } from "../support/scratch.js";

const check = {
  name: "cleaner",
  status: "UNHEALTHY",
  findings: ["behind"],
  effectiveConfigs: { "hoodie.clean.policy": "X" },
};
const HEALTH = JSON.stringify({ basePath: "s3://lake/orders", overallStatus: "UNHEALTHY", checks: [check] }, null, 2);
const LAYOUT = JSON.stringify({
  basePath: "s3://lake/orders",
  totalFiles: 40,
  tableSizeStats: { median: 7 },
  skew: { cv: 0.5 },
});
const MIXED = `My job fails.\n${TRACE}\nhoodie.table.name=orders\n\nroot\n |-- id: long (nullable = true)\n\n${HEALTH}`;

test("a folder gives each kind that it holds, and nothing for other files", async () => {
  const { inputs, warnings } = await gatherEvidence([recording("null-key-1.2.0").dir]);
  expect(inputs.map(({ kinds }) => kinds.join())).toEqual([
    "driver-log",
    "table",
    "event-log",
    "writer-config",
    "writer-config",
  ]);
  expect(warnings).toEqual([]);
});

test("one paste gives several kinds", async () => {
  const { inputs, configs } = await gather(MIXED);
  expect(inputs[0].kinds).toEqual(["trace", "writer-config", "schema", "health-report"]);
  expect(configs[0].settings).toHaveLength(1);
});

test("reports among log lines", async () => {
  const noise = logged("INFO", "BlockManager: stopped");
  const evidence = await gather(`${START}${HEALTH.replace("\n", `\n${noise}`)}\n${noise}${LAYOUT}${LAYOUT}\n`);
  expect(evidence.inputs[0].kinds).toEqual(["health-report", "layout-report"]);
  expect(evidence.healthReports).toMatchObject([{ line: 2, checks: [check] }]);
  expect(evidence.layoutReports).toMatchObject([{ files: 40, medianFileBytes: 7, skew: 0.5, bytes: null }, {}]);
});

test("a report that was cut off is named", async () => {
  expect((await gather(`${TRACE}\n${HEALTH.slice(0, -20)}`)).warnings).toEqual([
    expect.stringMatching(/line 9 is cut off/),
  ]);
});

test("a cut-off archive gives what it has", async () => {
  const { logs, warnings } = await gather(gzipSync(`${START}Exception in thread "main" ${TRACE}`).subarray(0, -8));
  expect(logs[0].failure.cause.class).toMatch(/HoodieKeyException/);
  expect(warnings).toEqual([expect.stringMatching(/cut off/)]);
});

test("inputs of different runs and tables are pointed out", async () => {
  const [one, other] = [recording("null-key-1.2.0"), recording("user-code-1.2.0")];
  const health = `${scratch({ health: HEALTH })}/health`;
  const { warnings } = await gatherEvidence([one.driverLog, other.eventLog, one.table(), health]);
  expect(warnings).toEqual([
    expect.stringMatching(/different tables.*orders/),
    expect.stringMatching(/different runs/),
  ]);
});

test.each([
  ["", /empty/],
  ["Dear diary", /text of no known kind/],
  ['[{"Event":"SparkListenerLogStart","hoodie.a":"b"}]', /JSON array/],
  [`{"type": "record", "fields": [{"na`, /looks like a schema, but it is cut off/],
  [Buffer.alloc(100), /binary/],
])("no evidence in %j", async (text, reason) => {
  await expect(gather(text)).rejects.toThrow(InputError);
  await expect(gather(text)).rejects.toThrow(reason);
});

test("any mix of fragments is read without a crash", async () => {
  const corpus = `${MIXED}${START}${LAYOUT}
CREATE TABLE t (a ARRAY<ROW<b INT>>) WITH ('connector' = 'hudi') --hoodie-conf a.b=c --source-class X
hoodie:\n  a: [1, {b: *c}]\n{"type":"record","fields":[{"name":"a","type":["null",{"type":"map"}]}]}
{"level":"ERROR","exception":{"stacktrace":[{}]}}\n"t" #1 prio=5\n\t- locked <0x1>\nTraceback (most recent call last):`;
  const fragment = fc.tuple(fc.nat(corpus.length), fc.nat(400)).map(([at, length]) => corpus.slice(at, at + length));
  const glue = fc.oneof(fc.string({ unit: "binary" }), fc.constantFrom("\n", "\\n", "\r"));
  const readable = async (parts) => {
    const bytes = Buffer.from(parts.join(""));
    const stream = async function* () {
      yield bytes;
    };
    const file = { kind: "file", name: "in", location: "in", size: bytes.length, read: async () => bytes, stream };
    const reading = await readText(file);
    for (const { failure } of reading.logs) expect(failure?.line ?? 1).toBeLessThanOrEqual(reading.lines);
  };
  await fc.assert(fc.asyncProperty(fc.array(fc.oneof(fragment, glue), { maxLength: 12 }), readable), {
    seed: 5,
    numRuns: 500,
  });
});
