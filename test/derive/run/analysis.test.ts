import { expect, test } from "vitest";
import { compare } from "../../../src/api/compare.js";
import { diagnose } from "../../../src/api/diagnose.js";
import { phases } from "../../../src/api/phases.js";
import { median } from "../../../src/core/collections.js";
import { analyseRun } from "../../../src/derive/run/analysis.js";
import { joinTable } from "../../../src/derive/run/join.js";
import { timeSkew } from "../../../src/derive/run/skew.js";
import { buildTimeline } from "../../../src/derive/run/timeline.js";
import { open } from "../../../src/io/open.js";
import { openTable } from "../../../src/readers/hudi/table.js";
import { compareReport } from "../../../src/reports/compare/compare.js";
import { judgeRun } from "../../../src/reports/phases/findings.js";
import { asPlainData, phasesReport } from "../../../src/reports/phases/phases.js";
import { runOf as built, submitted, task } from "../../readers/spark/events.js";
import { recording } from "../../support/recordings.js";
import { runOf } from "./truth.js";

function frozen(value) {
  if (typeof value !== "object" || value === null || Object.isFrozen(value) || ArrayBuffer.isView(value)) return value;
  for (const member of Object.values(Object.freeze(value))) frozen(member);
  return value;
}

test("nothing changes a run or its analysis once it is made", async () => {
  const run = frozen(await runOf("skew-0.15.0"));
  const table = await openTable(await open(recording("skew-0.15.0").table()));
  const joined = await joinTable(frozen(buildTimeline(run)), table);
  const analysis = await analyseRun(run, { tables: [table] });
  expect(frozen(analysis.timeline).operations).toEqual(joined.operations);

  const advice = await judgeRun(analysis);
  expect(advice.checked.filter(({ status }) => status === "rule-error")).toEqual([]);
  const first = asPlainData(phasesReport(analysis, advice));
  compareReport({ before: { ...analysis, advice }, after: { ...analysis, advice } });
  expect(asPlainData(phasesReport(analysis, await judgeRun(analysis)))).toEqual(first);
});

test("phases, diagnose and compare find the same in one run", async () => {
  const { eventLog } = recording("starved-stream-0.15.0");
  const report = await phases(eventLog);
  expect(report.findings.map(({ id }) => id)).toContain("starved-by-async-service");
  const diagnosis = await diagnose([eventLog]);
  expect(diagnosis.phases).toEqual(report);
  expect(diagnosis.findings.filter(({ id }) => id === "starved-by-async-service")).toHaveLength(1);
  expect((await compare(eventLog, eventLog)).checked).toEqual(report.checked);
});

test("of two values, the median is not the larger and the slower task is not typical", async () => {
  expect(median([5500, 1500])).toBe(3500);
  const { stages } = await built(submitted(0), task(0, { to: 5500 }), task(1, { to: 1500 }));
  expect(timeSkew(stages[0])).toMatchObject({ max: 5500, typical: 1500 });
});
