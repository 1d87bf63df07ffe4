import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { quantile, sum } from "../../../src/core/collections.ts";
import { Spans } from "../../../src/readers/spark/occupancy.ts";
import { Reservoir } from "../../../src/readers/spark/reservoir.ts";
import { appEnd, completed, event, jobEnd, jobStart, runOf, submitted, T0, task } from "./events.ts";

const stageOf = async (...events) => (await runOf(submitted(0), ...events)).stages[0];

const thrown = (message, cause = "java.io.IOException: disk") => ({
  Reason: "ExceptionFailure",
  "Class Name": "HoodieUpsertException",
  Description: message,
  "Full Stack Trace": `HoodieUpsertException: ${message}\n\tat a.B.c(B.java:1)\nCaused by: ${cause}\n\tat d.E.f(E.java:2)`,
});
const lost = (why) => ({
  Reason: "ExecutorLostFailure",
  "Executor ID": "7",
  "Exit Caused By App": true,
  "Loss Reason": why,
});

describe("totals", () => {
  it("sum over every task attempt, and quantiles over the successful ones", async () => {
    const stage = await stageOf(
      task(0, { to: 10 }),
      task(1, { to: 100, reason: thrown("no") }),
      task(2, { to: 200, reason: { Reason: "TaskKilled" } }),
      task(3, { to: 30, reason: { Reason: "TaskCommitDenied" } }),
      task(4, { to: 20, speculative: true }),
      completed(0),
    );
    expect(stage.metrics).toMatchObject({
      numCompleteTasks: 2,
      numFailedTasks: 1,
      numKilledTasks: 2,
      executorRunTime: 360,
    });
    expect(stage.quantiles.duration).toEqual({ min: 10, p25: 10, median: 20, p75: 20, p95: 20, max: 20 });
    expect(stage).toMatchObject({ taskTimeMs: 360, wastedTimeMs: 330, speculation: { launched: 1, succeeded: 1 } });
  });

  it("count a resubmitted task as one more failure, and keep its success", async () => {
    const stage = await stageOf(task(0), task(0, { reason: { Reason: "Resubmitted" } })[1], completed(0));
    expect(stage.metrics).toMatchObject({ numCompleteTasks: 1, numFailedTasks: 1, executorRunTime: 10 });
    expect(stage).toMatchObject({ taskTimeMs: 10, wastedTimeMs: 0 });
  });

  it("count a task whose start is not in the log, with its metrics", async () => {
    const stage = await stageOf(task(0)[1], completed(0));
    expect(stage).toMatchObject({
      metrics: { numCompleteTasks: 1, executorRunTime: 10 },
      quantiles: { duration: { max: 10 } },
    });
  });

  it("take in a task that ends after its stage, and nothing once none is running", async () => {
    const [start, end] = task(0);
    const stage = await stageOf(start, completed(0), end, task(1));
    expect(stage).toMatchObject({ metrics: { numCompleteTasks: 1 }, runningTasks: [] });
  });

  it("keep numbers that need more than 32 bits, beside stages that need fewer", async () => {
    const spilling = (stage, bytes) => [
      submitted(stage),
      task(stage, { stage, metrics: { "Disk Bytes Spilled": bytes } }),
    ];
    const { stages } = await runOf(...spilling(0, 7), ...spilling(1, 2 ** 40), ...spilling(2, 9));
    expect(stages.map(({ metrics }) => metrics.diskBytesSpilled)).toEqual([7, 2 ** 40, 9]);
    expect({ ...stages[1] }.quantiles.diskBytesSpilled).toEqual({ median: 2 ** 40, max: 2 ** 40 });
  });

  it("add local and remote shuffle reads", async () => {
    const metrics = { "Shuffle Read Metrics": { "Remote Bytes Read": 3, "Local Bytes Read": 4 } };
    const stage = await stageOf(task(0, { to: 100, metrics }));
    expect(stage.metrics.shuffleReadBytes).toBe(7);
    expect(stage.quantiles.shuffleReadBytes.max).toBe(7);
  });
});

describe("stages and jobs", () => {
  it("keep each attempt apart", async () => {
    const { stages } = await runOf(
      [submitted(0), task(0), completed(0, { failure: "fetch failed" })],
      [submitted(0, { attempt: 1 }), task(1, { attempt: 1, to: 7 }), completed(0, { attempt: 1 })],
    );
    expect(stages).toMatchObject([
      { attempt: 0, status: "failed", failureReason: "fetch failed", taskTimeMs: 10 },
      { attempt: 1, status: "succeeded", failureReason: null, taskTimeMs: 7 },
    ]);
  });

  it("give a shared stage to the earliest job that still runs, and leave out skipped stages", async () => {
    const { stages, jobs } = await runOf(
      [jobStart(0, [2, 1, 0]), jobStart(1, [1, 2])],
      [submitted(1), jobEnd(0), submitted(2)],
    );
    expect(stages.map(({ id, jobId }) => [id, jobId])).toEqual([
      [1, 0],
      [2, 1],
    ]);
    expect(jobs).toMatchObject([
      { stageIds: [0, 1, 2], status: "succeeded" },
      { status: "running", end: null },
    ]);
  });

  describe("whose end was dropped", () => {
    const stageAt = (id, at, fields) => {
      const one = submitted(id);
      Object.assign(one["Stage Info"], { "Submission Time": T0 + at, "Number of Tasks": 1 }, fields);
      return one;
    };

    it("end with their last task, and so does their job, once a later stage has begun", async () => {
      const run = await runOf(jobStart(0, [0]), stageAt(0, 0), task(0), jobStart(1, [1]), stageAt(1, 50));
      expect(run.stages).toMatchObject([{ status: "succeeded", completed: T0 + 10 }, { status: "running" }]);
      expect(run.jobs).toMatchObject([{ status: "succeeded", end: T0 + 10 }, { status: "running" }]);
      expect(run.warnings).toEqual([expect.stringContaining("lacks 2 ends")]);
    });

    it("end when a child begins, even if a task's end was dropped too", async () => {
      const run = await runOf(stageAt(0, 0), task(0)[0], stageAt(1, 50, { "Parent IDs": [0] }), appEnd());
      expect(run.stages[0]).toMatchObject({ status: "succeeded", completed: T0 + 50, taskTimeMs: 50 });
    });

    it("still run when a task does, or when the log stops before their end", async () => {
      const hung = await runOf(jobStart(0, [0]), stageAt(0, 0), task(0)[0], stageAt(1, 50));
      const stopped = await runOf(jobStart(0, [0]), stageAt(0, 0), task(0));
      for (const run of [hung, stopped]) {
        expect([run.stages[0].status, run.jobs[0].status, run.warnings]).toEqual(["running", "running", []]);
      }
    });
  });

  it("survive a dropped submission", async () => {
    const { stages } = await runOf(jobStart(3, [0], { "spark.job.description": "Tagging" }), task(0), completed(0));
    expect(stages).toMatchObject([
      { name: "stage 0", jobId: 3, description: "Tagging", rdds: [{ id: 0 }], taskTimeMs: 10 },
    ]);
  });

  it("read the submitting thread's properties", async () => {
    const properties = {
      "spark.scheduler.pool": "hoodiecompact",
      "spark.sql.execution.id": "12",
      "streaming.sql.batchId": "7",
      "spark.master": "yarn",
    };
    const [job] = (await runOf(jobStart(0, [], properties))).jobs;
    expect(job).toMatchObject({
      pool: "hoodiecompact",
      sqlExecutionId: 12,
      batchId: 7,
      group: null,
    });
  });

  it("print a job's exception as a trace", async () => {
    const frame = { "Declaring Class": "a.B", "Method Name": "c", "File Name": "B.java", "Line Number": 3 };
    const Exception = { Message: "Job aborted", "Stack Trace": [frame, { ...frame, "Line Number": -2 }] };
    const [job] = (await runOf(jobStart(0), jobEnd(0, { Result: "JobFailed", Exception }))).jobs;
    expect(job).toMatchObject({
      status: "failed",
      failure: "Job aborted\n\tat a.B.c(B.java:3)\n\tat a.B.c(Native Method)",
    });
  });
});

describe("tasks", () => {
  it("that stand out are kept, slowest first", async () => {
    const stage = await stageOf([10, 90, 10, 10, 70, 10, 10, 10].map((to, id) => task(id, { to })));
    expect(stage.slowestTask).toMatchObject({ identity: { index: 1, executorId: "1" }, duration: 90 });
  });

  it("that have not ended hold their slots up to the last event", async () => {
    const run = await runOf(submitted(0), task(0, { from: 20 })[0], task(1, { from: 0, to: 100 }));
    expect(run.application).toMatchObject({ end: null, lastEvent: { name: "TaskEnd", time: T0 + 100 } });
    expect(run.stages[0]).toMatchObject({
      status: "running",
      taskTimeMs: 180,
      runningTasks: [{ id: 0, launched: T0 + 20 }],
    });
  });

  it("give the slots held over time", async () => {
    const { occupancy } = await stageOf(task(0, { to: 80 }), task(1, { from: 40, to: 65 }));
    expect(occupancy).toEqual({ start: T0, end: T0 + 80, slots: [1, 1, 1, 1, 2, 2, 1.5, 1] });
  });

  it("that fail alike are one failure, unless their causes or exit codes differ", async () => {
    const reasons = [
      thrown("partition :1"),
      thrown("partition :2"),
      thrown("partition :3", "java.lang.OutOfMemoryError"),
      lost("Command exited with code 52"),
      lost("Command exited with code 137"),
      { Reason: "FetchFailed", "Block Manager Address": { "Executor ID": "4" }, Message: "Failed to connect\n\tat x" },
    ];
    const { failures } = await stageOf(reasons.map((reason, id) => task(id, { reason, executor: `${id}`, to: id })));
    expect(failures).toMatchObject([
      {
        count: 2,
        message: "partition :1",
        trace: reasons[0]["Full Stack Trace"],
        executorIds: ["0", "1"],
        lastTime: T0 + 1,
      },
      { count: 1 },
      { message: "Command exited with code 52", causedByApp: true, blamedExecutorId: "7" },
      { message: "Command exited with code 137" },
      { reason: "FetchFailed", message: "Failed to connect", blamedExecutorId: "4" },
    ]);
  });
});

it("executors have their peak memory and the first reason for their loss", async () => {
  const removed = (why) => event("ExecutorRemoved", { Timestamp: T0 + 9, "Executor ID": "1", "Removed Reason": why });
  const { executors } = await runOf(
    event("BlockManagerAdded", { "Block Manager ID": { "Executor ID": "driver" }, "Maximum Memory": 1 }),
    event("ExecutorAdded", { Timestamp: T0, "Executor ID": "1", "Executor Info": { Host: "h", "Total Cores": 4 } }),
    task(0, { peaks: { JVMHeapMemory: 500, JVMOffHeapMemory: 90 } }),
    event("StageExecutorMetrics", {
      "Executor ID": "1",
      "Executor Metrics": { JVMHeapMemory: 700, JVMOffHeapMemory: 9 },
    }),
    [removed("exit 137"), removed("gone")],
  );
  expect(executors).toMatchObject([
    { id: "1", cores: 4, removedReason: "exit 137", peakMemory: { heap: 700, offHeap: 90 } },
  ]);
});

it("knows which tasks still run, however many run at once and whatever their ids", async () => {
  const ids = fc.uniqueArray(
    fc.oneof(
      fc.nat(300),
      fc.nat(20).map((id) => id * 4096),
    ),
    { minLength: 1, size: "medium" },
  );
  const property = fc.asyncProperty(ids, fc.nat(40), async (started, lag) => {
    const hangs = (id) => id % 3 === 0;
    const events = started.flatMap((id, at) => {
      const ending = started[at - lag];
      return [task(id, { from: at })[0], ...(ending === undefined || hangs(ending) ? [] : [task(ending)[1]])];
    });
    const running = started.filter((id, at) => hangs(id) || at + lag >= started.length);
    expect((await stageOf(events)).runningTasks.map(({ id }) => id)).toEqual(running);
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

describe("a reservoir", () => {
  function quantilesOf(values, limit) {
    const reservoir = new Reservoir(2, limit);
    for (const value of values) reservoir.add(Float64Array.of(0, 0, value), 1);
    const sorted = reservoir.sorted(1).subarray(0, reservoir.rows);
    const [min, p25, median, p75, p95, max] = [0, 0.25, 0.5, 0.75, 0.95, 1].map((q) => quantile(sorted, q));
    return { rows: reservoir.rows, min, p25, median, p75, p95, max };
  }

  it("gives what sorting gives", () => {
    const values = fc.array(fc.oneof(fc.nat(3), fc.maxSafeNat()), { minLength: 1, maxLength: 900, size: "max" });
    fc.assert(
      fc.property(values, (list) => {
        const [min, p25, median, p75, p95, max] = [0, 0.25, 0.5, 0.75, 0.95, 1].map((q) =>
          quantile(Float64Array.from(list).sort(), q),
        );
        expect(quantilesOf(list)).toEqual({ rows: list.length, min, p25, median, p75, p95, max });
      }),
      { seed: 1 },
    );
  });

  it("past its limit keeps the extremes, and a fair sample", () => {
    const found = quantilesOf(
      Array.from({ length: 100_000 }, (_, at) => at),
      2000,
    );
    expect(found).toMatchObject({ rows: 2000, min: 0, max: 99_999 });
    expect(Math.abs(found.median - 50_000)).toBeLessThan(3000);
  });

  it("past its limit still gives a curve with the area of all tasks", () => {
    const spans = new Spans(100);
    for (let at = 0; at < 6400; at++) spans.add(Float64Array.of(at, 50), 0);
    const [{ start, end }, slots] = [spans, spans.slots()];
    expect((sum(slots, (mean) => mean) * (end - start)) / slots.length).toBeCloseTo(6400 * 50);
  });
});
