import { expect, test } from "vitest";
import { phases } from "../../../src/api/phases.js";
import { allSteps } from "../../../src/catalog/workflow.js";
import { PHASES } from "../../../src/core/phase.js";
import { FIELDS_WITHOUT_INPUT_TEXT, mapStrings } from "../../../src/core/walk.js";
import { cli } from "../../support/cli.js";
import { recording } from "../../support/recordings.js";

test.each(["streaming-1.2.0", "executor-oom-write-0.15.0"])(
  "what masking skips in %s has only our words",
  async (name) => {
    const report = await phases(recording(name).eventLog);
    const skipped = [report, ...report.operations].flatMap((part) =>
      FIELDS_WITHOUT_INPUT_TEXT.phases.map((field) => part[field]),
    );
    const words = new Set();
    mapStrings(skipped, (text) => words.add(text) && text);
    const own = [...PHASES, ...allSteps().map(({ id }) => id), "succeeded", "failed", "running"];
    expect(words).toContain("write");
    expect([...words].filter((word) => !own.includes(word))).toEqual([]);
  },
);

test("the command, which builds each stage as it prints it, gives the library's report", async () => {
  const { eventLog } = recording("mor-compaction-1.0.2");
  const report = await phases(eventLog);
  expect(report.stages.length).toBeGreaterThan(100);
  expect((await cli(["phases", eventLog, "--json"])).stdout).toBe(`${JSON.stringify(report)}\n`);
});

test("a stage names its slowest task, and the innermost cause of its failure", async () => {
  const skewed = await phases(recording("skew-0.15.0").eventLog);
  const { slowestTask } = skewed.stages.findLast(({ phase }) => phase === "write");
  expect([slowestTask.records, skewed.texts[slowestTask.executor]]).toEqual([199_000, "driver"]);
  const { stages, texts } = await phases(recording("null-key-1.2.0").eventLog);
  expect(texts[stages.find(({ status }) => status === "failed").failure]).toMatch(/^[\w.]+\.HoodieKeyException: /);
});
