// The top of each report: what happened, why and what to do, with the bookkeeping kept for `--verbose`.
import { expect, test } from "vitest";
import { diagnose } from "../../../src/api/diagnose.js";
import { explain } from "../../../src/api/explain.js";
import { phases } from "../../../src/api/phases.js";
import { patterns } from "../../../src/catalog/patterns.js";
import { percent } from "../../../src/core/format.js";
import { findingsSection } from "../../../src/render/findings.js";
import { renderTerminal } from "../../../src/render/terminal/render.js";
import { view as diagnosisView } from "../../../src/render/views/diagnose.js";
import { view as phasesView } from "../../../src/render/views/phases.js";
import { recording } from "../../support/recordings.js";

const drawn = (view) => renderTerminal(view, { width: 120, colour: false });
const labels = ({ answer }) => answer.rows.map(([label]) => label);
const BOOKKEEPING = [/rung \d/, /in the specifics/, /Left out, since/, /Passed/];

const failedRun = recording("executor-oom-write-0.15.0");
const outOfMemory = await diagnose([failedRun.driverLog, failedRun.eventLog]);

test("a failure opens with why and what to do, and tells of its lost executors", () => {
  const view = diagnosisView(outOfMemory);
  expect(labels(view).slice(0, 2)).toEqual(["Why", "Do"]);
  expect(drawn(view)).toMatch(/Ended as +MetadataFetchFailedException[\s\S]*executors lost/);
});

test.each(BOOKKEEPING)("%s is shown only under --verbose", (words) => {
  expect(drawn(diagnosisView(outOfMemory))).not.toMatch(words);
  expect(drawn(diagnosisView(outOfMemory, { verbose: true }))).toMatch(words);
});

test("without a failure the first finding leads, and is not told twice", async () => {
  const { eventLog } = recording("skew-0.15.0");
  for (const view of [diagnosisView(await diagnose([eventLog])), phasesView(await phases(eventLog))]) {
    expect(view.answer.finding.id).toBe("skewed-tasks");
    expect(labels(view)).toEqual(expect.arrayContaining(["Why", "Do"]));
    expect(drawn(view).match(/\[skewed-tasks\]/g)).toHaveLength(1);
    expect(drawn(view)).toMatch(/Not examined: .*need the tables/);
  }
});

test("several gains come with a warning against adding them up", () => {
  const gain = (id) => ({ id, severity: "warning", title: `${id}.`, evidence: [], gainMs: 1000 });
  const shown = (...ids) => drawn({ title: "", blocks: findingsSection("Advice", ids.map(gain)) });
  expect(shown("a", "b")).toContain("overlap");
  expect(shown("a")).not.toContain("overlap");
});

test("a share is 100% only when it is the whole", () => {
  expect([199_000 / 200_000, 1, 0.994, 0.001, 0].map(percent)).toEqual([">99%", "100%", "99%", "<1%", "0%"]);
});

test("every question comes with a command", () => {
  const questions = patterns().flatMap((pattern) => pattern.questions);
  expect(questions.length).toBeGreaterThan(0);
  expect(questions.filter((question) => !/\? .*`[^`]+ [^`]+`/.test(question))).toEqual([]);
});

test.each([
  ["missing rows", "rows-share-a-key"],
  ["my records disappeared", "rows-share-a-key"],
  ["complex key generator", "HUDI-RCA-300"],
])("explain finds a topic for %s", (words, id) => {
  expect(explain(words).matches.map((topic) => topic.id)).toContain(id);
});

test("phases on a folder uses the table in it", async () => {
  const report = await phases(recording("cow-simple-1.2.0").dir);
  expect(report.operations.some(({ written }) => written)).toBe(true);
});
