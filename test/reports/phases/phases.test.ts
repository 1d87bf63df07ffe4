import { expect, test } from "vitest";
import { phases } from "../../../src/api/phases.js";
import { allSteps } from "../../../src/catalog/workflow.js";
import { PHASES } from "../../../src/core/phase.js";
import { FIELDS_WITHOUT_INPUT_TEXT, mapStrings } from "../../../src/core/walk.js";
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
