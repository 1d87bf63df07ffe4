import { expect, test } from "vitest";
import { stageAtFault } from "../../../src/rules/failures/memory.js";

const failedIn = (stage) => ({
  failure: { stage: null },
  run: { timeline: { stages: [{ stage: { status: "failed", numTasks: 1, ...stage } }] } },
});

test.each([
  [[], "FileScanRDD", false, false],
  [[1], "ShuffledRDD", true, false],
  [[1], "ShuffledRowRDD", true, true],
])(
  "a failure that names no stage is placed in the one that failed: %j, %s",
  (parentIds, name, readsShuffle, readsSqlShuffle) => {
    expect(stageAtFault(failedIn({ parentIds, rdds: [{ name }] }))).toEqual({
      tasks: 1,
      readsShuffle,
      readsSqlShuffle,
    });
  },
);
