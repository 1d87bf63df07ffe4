import { expect, test } from "vitest";
import { buildTimeline } from "../../src/derive/run/timeline.ts";
import { excerptOf } from "../../src/render/html/excerpt.ts";
import { phasesReport } from "../../src/reports/phases/phases.ts";
import { repeated } from "../derive/run/repeat.ts";
import { runOf } from "../derive/run/truth.ts";

test("the page of a very long run holds the stages that matter, and says so", async () => {
  const run = repeated(await runOf("streaming-1.2.0"), 700);
  run.stages[5000] = { ...run.stages[5000], status: "failed", failureReason: "The disk is full" };
  const [failed, named, asked] = [5000, 9000, 20_000].map((row) => run.stages[row]);
  const findings = [{ evidence: [{ kind: "stage", id: named.id, attempt: 0 }] }];
  const analysis = { run, timeline: buildTimeline(run), writes: [], scans: [], tables: [], warnings: [] };
  const report = phasesReport(analysis, { findings, checked: [] });

  const { stages, texts, drawn, note } = excerptOf(report, { start: asked.submitted, end: asked.completed });
  const ids = new Set(stages.map(({ id }) => id));
  expect([failed, named, asked, run.stages.at(-1)].map(({ id }) => ids.has(id))).toEqual([true, true, true, true]);
  expect(ids.has(run.stages[30_000].id)).toBe(false);
  expect(stages.some(({ operation }) => operation === report.series[0].typical)).toBe(true);
  expect(texts[stages.find(({ id }) => id === failed.id).failure]).toBe("The disk is full");
  expect(drawn.filter(({ parent }) => parent === null)).toHaveLength(2800);
  expect(note).toContain("10,000 of the run's 67,900 stages");
});
