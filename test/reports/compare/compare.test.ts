import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compare } from "../../../src/api/compare.ts";
import { view } from "../../../src/render/views/compare.ts";
import { compareReport } from "../../../src/reports/compare/compare.ts";
import { builtRun, stage, tasks, write } from "../../support/built-run.ts";
import { recording } from "../../support/recordings.ts";

const advised = (writes, options) => ({
  ...builtRun(writes, options),
  scans: [],
  advice: { findings: [], checked: [] },
});
const writing = (seconds, records, fields) =>
  write([stage("write", tasks(16, seconds / 4), { shuffleReadRecords: records })], fields);
const compared = (before, after) => compareReport({ before, after });

describe("what accounts for the difference", () => {
  const before = advised([writing(100, 1000)]);

  test.each([
    ["more data", advised([writing(200, 2000)]), [100, 0, 0]],
    ["slower or added work", advised([writing(200, 1000)]), [0, 0, 100]],
    ["slower or added work", advised([writing(400, 2000)]), [100, 0, 200]],
    ["slower or added work", advised([writing(150, 500)]), [0, 0, 50]],
    ["more data", advised([writing(120, 9000)]), [20, 0, 0]],
    ["more data", advised([writing(100, 1000), writing(100, 1000)]), [100, 0, 0]],
    ["fewer cores", advised([writing(100, 1000)], { slots: 2 }), [0, 100, 0]],
    ["more cores", advised([writing(100, 1000)], { slots: 8 }), [0, -50, 0]],
  ])("%s: %#", (cause, after, seconds) => {
    const report = compared(before, after);
    const { dataMs, clusterMs, workMs } = report.difference;
    expect([dataMs, clusterMs, workMs]).toEqual(seconds.map((each) => each * 1000));
    expect(view(report).verdict.text).toContain(`mostly from ${cause}.`);
  });

  test("the parts add up to the difference between any two runs", () => {
    const anyWrite = fc
      .tuple(
        fc.integer({ min: 1, max: 500 }),
        fc.nat(9999),
        fc.constantFrom("a", "b"),
        fc.constantFrom("upsert", "delete"),
        fc.nat(50),
      )
      .map(([seconds, records, table, type, driver]) => writing(seconds, records, { table, type, driver }));
    const anyRun = fc
      .tuple(fc.array(anyWrite, { maxLength: 5 }), fc.constantFrom(2, 4, 8))
      .map(([writes, slots]) => advised(writes, { slots }));
    const adds = (a, b) => {
      const { difference, before, after } = compared(a, b);
      expect(difference.totalMs).toBe(after.end - before.end);
      expect(difference.dataMs + difference.clusterMs + difference.workMs).toBe(difference.totalMs);
    };
    fc.assert(fc.property(anyRun, anyRun, adds), { seed: 1 });
  });
});

test("a changed operation or a renamed table still matches, and the rest stands alone", () => {
  const runOf = (...names) => advised(names.map(([table, type]) => writing(10, 10, { table, type })));
  const report = compared(
    runOf(["a", "upsert"], ["b", "delete"]),
    runOf(["c", "bulk_insert"], ["b2", "delete"], ["a", "insert"]),
  );
  expect(report.after.operations.map(({ match }) => match)).toEqual([null, 2, 1]);
  expect(report.warnings).toEqual([]);
  expect(compared(runOf(["a", "upsert"]), runOf(["b", "insert"])).warnings).toEqual([
    expect.stringContaining("no operation in common"),
  ]);
});

test("settings: a new value is a change, and a new spelling or an application id is not", () => {
  const runOf = (settings, spark) => advised([writing(10, 10, { settings })], { spark });
  const report = compared(
    runOf(
      { "hoodie.cleaner.commits.retained": 5, "hoodie.index.type": "BLOOM" },
      { "spark.app.id": "1", "spark.executor.memory": "4g" },
    ),
    runOf({ "hoodie.clean.commits.retained": 5 }, { "spark.app.id": "2", "spark.executor.memory": "2g" }),
  );
  expect(report.settings).toEqual([
    { key: "hoodie.index.type", before: "BLOOM", after: null },
    { key: "spark.executor.memory", before: "4g", after: "2g" },
  ]);
});

describe("a changed setting is tied to the phase that it acts on", () => {
  const STATS = "hoodie.metadata.index.column.stats.enable";
  const runOf = (seconds, settings, version) =>
    advised([write([stage("write", [10]), stage("metadata-write", [seconds])], { settings })], { version });
  const leadsOf = (report) => view(report).blocks.flatMap(({ text }) => (/may come from/.test(text) ? text : []));

  test.each([
    ["set", runOf(5, { [STATS]: false }), runOf(50, { [STATS]: true }), "false"],
    ["added", runOf(5, {}, "0.15.0"), runOf(50, { [STATS]: true }, "0.15.0"), "not shown"],
    ["a default", runOf(5, {}, "0.15.0"), runOf(50, {}), "false"],
  ])("when it is %s", (_, before, after, earlier) => {
    expect(leadsOf(compared(before, after))).toEqual([
      `The +45s of work in metadata write may come from \`${STATS}\` (${earlier} → true).`,
    ]);
  });

  test("but not when the time stayed, or a default was only spelled out", () => {
    expect(leadsOf(compared(runOf(5, { [STATS]: false }), runOf(5, { [STATS]: true })))).toEqual([]);
    expect(leadsOf(compared(runOf(5, {}), runOf(50, { [STATS]: true })))).toEqual([]);
  });
});

describe("recordings", () => {
  const logOf = (name) => recording(name).eventLog;

  test("one job on two releases: every operation matches, and the data is the same", async () => {
    const report = await compare(logOf("cow-simple-0.14.0"), logOf("cow-simple-1.2.0"));
    const { before, after, difference } = report;
    expect(
      after.operations.map(({ type, match }) => [type, before.operations.find(({ id }) => id === match).type]),
    ).toEqual(["insert", "upsert", "upsert", "delete", "query"].map((type) => [type, type]));
    expect(Math.abs(difference.totalMs - (after.end - after.start - (before.end - before.start)))).toBeLessThan(50);
    expect(Math.abs(difference.dataMs)).toBeLessThan(Math.abs(difference.totalMs) / 10);
    expect(report.environment).toContainEqual({ key: "Hudi", before: "0.14.0", after: "1.2.0" });
    expect(report.defaults).toContainEqual({
      key: "hoodie.metadata.index.column.stats.enable",
      before: "false",
      after: "true",
    });
    expect(after.spans.every(({ start, end }) => start >= after.start && end <= after.end)).toBe(true);
  });

  test("a run against itself has no difference", async () => {
    const report = await compare(logOf("streaming-1.2.0"), logOf("streaming-1.2.0"));
    expect(report).toMatchObject({
      difference: { totalMs: 0, dataMs: 0, clusterMs: 0, workMs: 0 },
      settings: [],
      environment: [],
      findings: [],
    });
    expect(view(report).verdict.text).toMatch(/^About the same/);
  });

  test("advice that only one run gets is new or resolved", async () => {
    const logs = [logOf("cow-simple-1.2.0"), logOf("cow-bloom-1.2.0")];
    expect((await compare(...logs)).findings.map(({ id }) => id)).toEqual(["bloom-on-random-keys"]);
    expect((await compare(...logs.toReversed())).resolved).toEqual(["bloom-on-random-keys"]);
  });

  test("a run that failed is never called faster", async () => {
    const report = await compare(logOf("cow-simple-1.2.0"), logOf("null-key-1.2.0"));
    expect(view(report).verdict).toMatchObject({ tone: "bad", text: expect.stringContaining("failed") });
  });
});
