import { expect, test } from "vitest";
import { buildTimeline } from "../../../src/derive/run/timeline.js";
import { renderTerminal } from "../../../src/render/terminal/render.js";
import { view } from "../../../src/render/views/phases.js";
import { phasesReport } from "../../../src/reports/phases/phases.js";
import { repeated } from "../../derive/run/repeat.js";
import { runOf } from "../../derive/run/truth.js";
import { cli } from "../../support/cli.js";
import { recording } from "../../support/recordings.js";

const reportOf = (run) =>
  phasesReport(
    { run, timeline: buildTimeline(run), writes: [], scans: [], tables: [], warnings: [] },
    { findings: [], checked: [] },
  );
const shown = (report, focus = {}, width = 200) => renderTerminal(view(report, focus), { width, colour: false });

test("the command shows each write with its phases and what it wrote", async () => {
  const { eventLog, table } = recording("skew-0.15.0");
  const { code, stdout, stderr } = await cli(["phases", eventLog, "--table", table()], { env: { COLUMNS: "160" } });
  expect([code, stderr]).toEqual([0, ""]);
  expect(stdout).toMatch(/^skew .* Hudi 0\.15\.0 on Spark 3\.5\.5\nMost time went to write \(\d+%\)/);
  expect(stdout).toMatch(/#2 {2}trips {2}upsert {2}\d{17}/);
  expect(stdout).toMatch(/ {2}write .*█.* 20 tasks, skew \d+x/);
  expect(stdout).toContain("199,000 records in partition austin");
});

test.each([
  [["--hudi-version", "latest"], "not a Hudi version"],
  [["--operation", "9"], "the log has 2 operations"],
  [["--batch", "1"], "no such batches"],
  [["--stage", "9999"], "stage 9999 did not run"],
  [["--since", "3h"], "that range is empty"],
  [["--since", "noon"], "Give a time into the run"],
  [["--stages", "--json"], "cannot be used with"],
])("%j is refused with the reason", async (flags, reason) => {
  const { code, stderr } = await cli(["phases", recording("skew-0.15.0").eventLog, ...flags]);
  expect(code).toBe(2);
  expect(stderr).toContain(reason);
});

test("a failed run leads with where it failed", async () => {
  const text = shown(reportOf(await runOf("executor-oom-write-0.15.0")));
  expect(text).toMatch(/The upsert on trips failed in write \(stage \d+\)\.\n {2}Why .*[\s\S]*Do .*`hudi-rca diagnose/);
  expect(text).toMatch(/\d executors lost\n {2}- executor \d/);
  expect(text).toContain("no executors");
});

test("many batches get a summary that fits a screen, and flags lead down to one stage", async () => {
  const report = reportOf(repeated(await runOf("streaming-1.2.0"), 25, (copy) => 1 + copy / 10));
  const summary = shown(report);
  expect(summary).toMatch(/trips +upsert +100 .*slowing: /);
  expect(summary).toContain("Typical: #");
  expect(summary.split("\n").length).toBeLessThan(60);

  expect(shown(report, { since: { afterMs: 0 }, until: { at: report.operations[1].end } })).toContain(
    "2 operations ran between",
  );
  const operation = shown(report, { operation: "2", stages: true });
  expect(operation).toMatch(/compaction planning/);
  expect(operation).toMatch(/ 57 +write /);
  expect(shown(report, { stage: 57 })).toContain("the RDD in which Hudi writes its files");
});

test.each([60, 80, 120])("it fits %i columns", async (width) => {
  const text = shown(reportOf(await runOf("mor-compaction-1.0.2")), { stages: true }, width);
  expect(text.split("\n").filter((line) => line.length > width)).toEqual([]);
});

test("the bars of one operation hold nothing from the rest of a long run", async () => {
  const report = reportOf(repeated(await runOf("streaming-1.2.0"), 20));
  const tables = view(report, { operation: "30" }).blocks.filter(({ kind }) => kind === "table");
  const [, { bar }] = tables[0].rows.find(([name]) => name === "driver only");
  expect(bar.length).toBeGreaterThan(5);
  expect(bar.every(([from, to]) => from < to && to > 0 && from < 1)).toBe(true);
});
