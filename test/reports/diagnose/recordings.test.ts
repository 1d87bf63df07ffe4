import { describe, expect, test } from "vitest";
import { diagnose } from "../../../src/api/diagnose.js";
import { cli } from "../../support/cli.js";
import { recording } from "../../support/recordings.js";
import { diagnoseTexts, reasonsOf, trace } from "./support.js";

function everything(name, options) {
  const { driverLog, eventLog, table, has } = recording(name);
  return diagnose([driverLog, eventLog, ...(has("lake/trips/.hoodie") ? [table()] : [])], options);
}

describe("a planted fault", () => {
  test.each([
    ["changed-key-1.2.0", "008", /record key is `id`, and the table's is `trip_id`/],
    ["corrupt-file-compaction-1.2.0", "116", /\.parquet` has no Parquet footer/],
    ["decimal-scale-0.15.0", "001", /`fare` is decimal\(10,2\) in the table and decimal\(6,4\)/],
    ["driver-result-size-1.2.0", "137", /maxResultSize/],
    ["dropped-column-1.2.0", "003", /lacks `driver`.*cast\(null as string\)/],
    ["executor-oom-source-1.2.0", "143", /your own query/],
    ["executor-oom-write-0.15.0", "015", /merge map may grow to 3\.7 GiB.*520 MiB/],
    ["no-lock-provider-0.15.0", "107", /zookeeper\.url/],
    ["null-element-1.1.1", "101", /null element/],
    ["null-key-1.2.0", "002", /trip_id/],
    ["retyped-column-0.15.0", "001", /`miles` is int in the table and boolean/],
    ["size-literal-1.2.0", "140", /hoodie\.parquet\.max\.file\.size/],
    ["write-conflict-1.2.0", "006", /routine/],
  ])("in %s is HUDI-RCA-%s", async (name, id, culprit) => {
    const report = await everything(name);
    expect(report).toMatchObject({ outcome: "failed", rung: 4, attribution: { id: `HUDI-RCA-${id}` } });
    expect(reasonsOf(report)).toMatch(culprit);
    expect(report.attribution.reasons.filter(({ evidence }) => evidence.length === 0)).toEqual([]);
  });

  test.each([
    ["corrupt-file-compaction-1.2.0", "compaction", "HUDI-RCA-116"],
    ["deleted-base-file-1.2.0", "index-lookup", "HUDI-RCA-115"],
    ["executor-oom-source-1.2.0", "source-read", "HUDI-RCA-143"],
    ["executor-oom-write-0.15.0", "write", "HUDI-RCA-015"],
    ["null-key-1.2.0", "source-read", "HUDI-RCA-002"],
  ])("in %s is placed in %s by the event log alone", async (name, phase, id) => {
    expect(await diagnose([recording(name).eventLog])).toMatchObject({ phase, attribution: { id } });
  });
});

test("a lost executor's ladder keeps the heap step, and drops those for other memory", async () => {
  const { ladders, ruledOut } = await diagnose([recording("executor-oom-write-0.15.0").eventLog]);
  expect(ladders[0].steps[0]).toMatchObject({ text: expect.stringContaining("heap dump"), onlyIf: null });
  expect(ruledOut.map(({ condition }) => condition)).toContain("the container was killed (exit 137)");
});

test("a fault in the user's query has no id, and is narrated", async () => {
  const report = await everything("user-code-1.2.0");
  expect(report).toMatchObject({ phase: "source-read", attribution: { id: null, origin: "user-code" }, steps: [] });
  expect(report.narration.phase).toEqual(expect.any(String));
});

test("a killed driver leaves an unfinished run, not a cause", async () => {
  expect(await everything("killed-driver-1.2.0")).toMatchObject({
    outcome: "unfinished",
    cause: null,
    attribution: { id: null },
  });
});

test("a run that did not fail has no attribution, and leads with the advice", async () => {
  const { outcome, attribution, findings, phases } = await everything("skew-0.15.0");
  expect([outcome, attribution.id]).toEqual(["no-failure", null]);
  expect(findings.slice(0, phases.findings.length)).toEqual(phases.findings);
});

test.each(["healthy-archived-0.15.0", "cow-simple-1.2.0", "bulk-clustering-1.2.0"])(
  "the healthy table of %s has no finding",
  async (name) => {
    expect(await diagnose([recording(name).table()])).toMatchObject({ rung: 2, outcome: "no-failure", findings: [] });
  },
);

test("a silent pattern is a finding, and without keys it stays a candidate for its symptom", async () => {
  const silent = await everything("insert-duplicates-1.2.0");
  expect(silent.attribution.id).toBeNull();
  expect(silent.findings.map(({ id }) => id)).toContain("HUDI-RCA-013");

  // The recording's data files are blank, so the commits' counts are all there is to go by.
  const { attribution, candidates, rows, steps } = await everything("insert-duplicates-1.2.0", {
    symptom: "duplicates",
  });
  expect([attribution.id, candidates[0].id, rows.verdict]).toEqual([null, "HUDI-RCA-013", "possible-cause"]);
  expect(steps[0].changes).toEqual([
    { key: "hoodie.datasource.write.operation", current: "insert", proposed: "upsert" },
  ]);
});

test("a savepoint explains a stall, and a quiet cleaner is no fault", async () => {
  expect((await everything("old-savepoint-1.2.0", { symptom: "stalled" })).attribution.id).toBe("HUDI-RCA-020");
  const idle = await diagnose([recording("bulk-clustering-1.2.0").table()], { symptom: "no-cleaning" });
  expect(idle.attribution).toMatchObject({ id: "HUDI-RCA-037", category: "not-a-failure" });
});

test("the command exits 0 with a report, 3 on a gate and 2 on a bad option", async () => {
  const { driverLog } = recording("null-key-1.2.0");
  const runs = [[], ["--fail-on", "HUDI-RCA-002"], ["--hudi-version", "latest"]].map((flags) =>
    cli(["diagnose", driverLog, ...flags]),
  );
  const [plain, gated, refused] = await Promise.all(runs);
  expect([plain.code, gated.code, refused.code]).toEqual([0, 3, 2]);
  expect(plain.stdout).toContain("HUDI-RCA-002");
});

test("a write that was rolled back while it ran had a second writer, whichever file it then missed", async () => {
  const { eventLog, table } = recording("two-writers-no-lock-1.2.0");
  const { instant } = await diagnose([eventLog, table()]);
  const missedMarker = trace(
    `org.apache.hudi.exception.HoodieUpsertException: Failed to upsert for commit time ${instant}`,
    `Caused by: java.io.FileNotFoundException: /lake/trips/.hoodie/.temp/${instant}/MARKERS0`,
  );
  expect((await diagnoseTexts(missedMarker)).attribution.id).toBe("HUDI-RCA-031");
  expect((await diagnoseTexts(missedMarker, { paths: [eventLog, table()] })).attribution.id).toBe("HUDI-RCA-006");
});
