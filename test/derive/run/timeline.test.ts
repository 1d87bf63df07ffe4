import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { sum } from "../../../src/core/collections.js";
import { lengthOf } from "../../../src/derive/run/model.js";
import { findRhythms } from "../../../src/derive/run/rhythm.js";
import {
  applicationSettings,
  findHudiVersion,
  settingsInEffect,
  statementSettings,
} from "../../../src/derive/run/settings.js";
import { taskCountExplainer } from "../../../src/derive/run/task-counts.js";
import { buildTimeline } from "../../../src/derive/run/timeline.js";
import { runOf, withoutStacks } from "./truth.js";

const timeline = async (name, options) => buildTimeline(await runOf(name), options);
const outermost = ({ operations }) => operations.filter(({ parent }) => parent === null);
const stage = ({ stages }, id) => stages.find((each) => each.stage.id === id);
const partsOf = ({ phases, driverMs, waitingMs }) => sum(phases, ({ wallMs }) => wallMs) + driverMs + waitingMs;

describe("stages", () => {
  test("the write is found under the description of the commit and the stack of the metadata table", async () => {
    const whole = await timeline("cow-simple-1.2.0");
    const write = stage(whole, 22);
    expect(write.stage.description).toContain("Committing stats");
    expect(write.call).toMatchObject({ phase: "write", step: "write-files", fused: ["commit", "metadata-write"] });
    expect(write.call.reasons[0]).toContain("the RDD in which Hudi writes its files");
    expect(taskCountExplainer(whole)(write)).toContain("Shuffle parallelism does not change it");
  });

  test("of two stages that race for the write, the one that got the slots did it", async () => {
    const race = await timeline("cow-record-index-1.2.0");
    const [winner, loser] = [stage(race, 67), stage(race, 68)];
    expect([winner.call.phase, loser.call.phase]).toEqual(["write", "metadata-write"]);
    expect(lengthOf(loser)).toBeGreaterThan(lengthOf(winner));
    expect(loser.wallMs).toBeLessThan(winner.wallMs / 5);
  });

  test("a stage that reads the shuffle behind the cached write has written again", async () => {
    const run = await runOf("mor-bucket-0.15.0");
    const [write, commit] = [14, 17].map((id) => run.stages.find((each) => each.id === id));
    expect(stage(buildTimeline(run), 17).call.phase).toBe("commit");
    run.stages[run.stages.indexOf(commit)] = {
      ...commit,
      metrics: { ...commit.metrics, shuffleReadBytes: write.metrics.shuffleReadBytes },
    };
    const { call } = stage(buildTimeline(run), 17);
    expect(call.phase).toBe("write");
    expect(call.reasons.at(-1)).toContain("computed that RDD again");
  });

  test("a task count that equals a setting is put down to it", async () => {
    const whole = await timeline("bulk-clustering-1.2.0");
    expect(taskCountExplainer(whole)(stage(whole, 35))).toBe(
      "It equals `hoodie.bulkinsert.shuffle.parallelism`, which is set to 8.",
    );
  });

  test("a data table whose name ends in _metadata is not taken for a metadata table", async () => {
    const run = withoutStacks(await runOf("streaming-1.2.0"));
    const rename = (each) => ({
      ...each,
      description: each.description?.replace(/(: ?| )trips/, "$1file_metadata") ?? null,
    });
    const renamed = buildTimeline({ ...run, stages: run.stages.map(rename), jobs: run.jobs.map(rename) });
    expect(renamed.stages.map(({ call }) => call.phase)).toEqual(
      buildTimeline(run).stages.map(({ call }) => call.phase),
    );
    expect(renamed.operations[0].table).toBe("file_metadata");
  });

  test("markers are deleted for the table that their path names, whatever an earlier stage of that shape was", async () => {
    const run = await runOf("streaming-1.2.0");
    const lists = run.stages.filter(({ description }) => /^\S*Parallel listing paths .*\.temp/.test(description ?? ""));
    const [earlier, later] = lists.filter(({ description }) => !description.includes("/metadata/"));
    const expected = stage(buildTimeline(run), later.id).call;
    earlier.description = "Deleting marker directory: trips";
    expect(stage(buildTimeline(run), later.id).call).toEqual(expected);
  });

  test("the job's own query is not Hudi's, whatever description was left over", async () => {
    const run = await runOf("two-tables-0.15.0");
    const stale = (each) => ({ ...each, description: "Building workload profile:trips" });
    const { stages, operations } = buildTimeline({
      ...run,
      stages: run.stages.slice(0, 3).map(stale),
      sqlExecutions: [],
    });
    expect(stages.map(({ call }) => call.phase)).toEqual(["non-hudi", "non-hudi", "non-hudi"]);
    expect(operations).toEqual([]);
  });
});

describe("operations", () => {
  test("each SQL statement and procedure is one", async () => {
    const types = outermost(await timeline("sql-procedures-1.1.1")).map(({ type, table }) => `${type} ${table}`);
    const expected = ["bulk_insert", "upsert", "delete", "compaction", "clustering", "clean", "query"];
    expect(types).toEqual(expected.map((type) => `${type} trips`));
  });

  test("inline services, and those of the metadata table, are sub-operations of their write", async () => {
    const { operations } = await timeline("mor-compaction-1.0.2");
    const inside = (id) =>
      operations.filter(({ parent }) => parent === id).map(({ type, table, planOnly }) => [type, table, planOnly]);
    expect(inside(2)).toEqual([
      ["clean", "trips_metadata", true],
      ["clean", "trips", true],
      ["compaction", "trips", false],
    ]);
    expect(operations.map(({ time }) => time.concurrentMs)).toEqual(operations.map(() => 0));
  });

  test("asynchronous compaction has a lane of its own beside the batches", async () => {
    const all = outermost(await timeline("streaming-async-0.15.0"));
    const lanes = (type) => all.filter((each) => each.type === type).map(({ lane, batchId }) => [lane, batchId]);
    expect(lanes("upsert")).toEqual([null, 0, 1, 2, 3].map((batch) => [0, batch]));
    expect(lanes("compaction")).toEqual([
      [1, null],
      [1, null],
    ]);
    expect(all.find(({ batchId }) => batchId === 1).time.concurrentMs).toBeGreaterThan(0);
  });

  test("a write that fails before its first stage is still there", async () => {
    const last = outermost(await timeline("retyped-column-0.15.0")).at(-1);
    expect(last).toMatchObject({
      type: "upsert",
      table: "trips",
      status: "failed",
      instant: null,
      time: { phases: [] },
    });
    expect(last.error).toContain("SchemaBackwardsCompatibilityException");
  });

  test("the write of a killed driver is unfinished", async () => {
    expect(outermost(await timeline("killed-driver-1.2.0")).map(({ status }) => status)).toEqual([
      "succeeded",
      "running",
    ]);
  });

  test("the metadata table's compaction slows every second write", async () => {
    const { operations } = await timeline("healthy-archived-0.15.0");
    expect(findRhythms(operations.filter(({ kind }) => kind === "write"))).toEqual([]);
    const compacting = new Set(operations.filter(({ type }) => type === "compaction").map(({ parent }) => parent));
    const paced = (extraMs) =>
      operations.map((each) => {
        const start = (each.parent ?? each.id) * 100_000;
        const ms = each.parent
          ? each.type === "compaction"
            ? extraMs
            : 10
          : 1000 + (compacting.has(each.id) ? extraMs : 0);
        return { ...each, start, end: start + ms };
      });
    expect(findRhythms(paced(300))).toMatchObject([
      { service: "metadata compaction", every: 2, withMs: 1300, withoutMs: 1000 },
    ]);
    expect(findRhythms(paced(100))).toEqual([]);
  });
});

describe("wall time", () => {
  test("lost executors leave waits that are not the driver's", async () => {
    const { time, gaps } = await timeline("executor-oom-write-0.15.0");
    expect(time.waitingMs).toBeGreaterThan(1000);
    expect(time.phases.find(({ phase }) => phase === "write").lostExecutors).toBeGreaterThan(0);
    expect(new Set(gaps.filter(({ cause }) => cause).map(({ kind }) => kind))).toEqual(new Set(["executors"]));
  });

  test("a gap after the commit has its place and candidates, and no cause", async () => {
    const run = await runOf("mor-bucket-0.15.0");
    run.sqlExecutions.at(-1).end += 60_000;
    expect(buildTimeline(run).gaps.at(-1)).toMatchObject({
      operation: 3,
      after: "commit",
      before: null,
      place: "after the commit",
      candidates: expect.arrayContaining(["catalog-sync"]),
      cause: null,
    });
  });

  test("the parts add up to the whole, whichever events are missing", async () => {
    const runs = await Promise.all(
      ["streaming-async-0.15.0", "write-conflict-1.2.0", "executor-oom-write-0.15.0"].map(runOf),
    );
    const property = fc.property(fc.constantFrom(...runs), fc.infiniteStream(fc.nat(9)), (run, dice) => {
      const sometimes = () => dice.next().value === 0;
      const damaged = (items, ...fields) =>
        items
          .filter(() => !sometimes())
          .map((item) => ({ ...item, ...Object.fromEntries(fields.filter(sometimes).map((field) => [field, null])) }));
      const whole = buildTimeline({
        ...run,
        stages: damaged(run.stages, "submitted", "completed", "occupancy", "jobId", "sqlExecutionId", "description"),
        jobs: damaged(run.jobs, "start", "end"),
        sqlExecutions: damaged(run.sqlExecutions, "end", "rootId"),
        executors: damaged(run.executors, "added", "removed"),
      });
      expect(partsOf(whole.time)).toBe(lengthOf(whole));
      expect(whole.operations.filter((each) => partsOf(each.time) > lengthOf(each))).toEqual([]);
      expect(whole.operations.filter(({ id, parent }) => parent >= id)).toEqual([]);
    });
    fc.assert(property, { seed: 1, numRuns: 60 });
  });
});

describe("versions and settings", () => {
  const environment = (more) => ({ spark: {}, system: {}, classpath: [], ...more });

  test("the writer's options come with their origin, and reach its sub-operations", async () => {
    const whole = await timeline("mor-compaction-1.0.2");
    const compaction = whole.operations.find(({ type }) => type === "compaction");
    expect(settingsInEffect(whole, compaction)).toContainEqual({
      key: "hoodie.compact.inline",
      value: "true",
      origin: "options of SQL execution 1",
    });
    expect(whole.hudiVersion.value).toBe("1.0.2");
    expect((await timeline("mor-compaction-1.0.2", { hudiVersion: "0.15.0" })).hudiVersion.value).toBe("0.15.0");
  });

  test("the user's bundle beats the platform's, and no bundle is no version", () => {
    const classpath = ["/usr/lib/hudi/hudi-spark3.3-bundle_2.12-0.12.1-amzn-0.jar"];
    const spark = { "spark.jars.packages": "org.apache.hudi:hudi-spark3.5-bundle_2.12:1.0.2" };
    expect(findHudiVersion(environment({ classpath })).value).toBe("0.12.1-amzn-0");
    expect(findHudiVersion(environment({ classpath, spark })).value).toBe("1.0.2");
    expect(findHudiVersion(environment({ classpath: ["/etc/hudi/conf/hudi-defaults.conf"] }))).toBeNull();
  });

  test("of the application's settings, only the command line's hold for every write", () => {
    const spark = { "spark.hoodie.index.type": "BLOOM", "spark.master": "yarn" };
    const system = { "sun.java.command": "ApplicationMaster --arg --hoodie-conf --arg hoodie.index.type=SIMPLE" };
    expect(applicationSettings(environment({ spark }))).toEqual([]);
    expect(applicationSettings(environment({ spark, system }))).toMatchObject([{ value: "SIMPLE" }]);
  });

  test.each([
    ["a DataFrame write", "1.2.0", []],
    ["a DataFrame write", "1.3.0", ["hoodie.a=prefixed", "hoodie.b=prefixed"]],
    ["SQL", "1.1.1", ["hoodie.b=session"]],
    ["SQL", null, ["hoodie.b=session"]],
    ["SQL", "1.2.0", ["hoodie.a=prefixed", "hoodie.b=session"]],
  ])("what %s on %s takes from the session", (writer, version, taken) => {
    const spark = { "spark.hoodie.a": "prefixed", "spark.hoodie.b": "prefixed" };
    const execution = { id: 1, modifiedConfigs: { "hoodie.b": "session" } };
    const commands = [{ execution, command: { isSql: writer === "SQL", options: [] } }];
    const settings = statementSettings(environment({ spark }), version)({ execution, commands });
    expect(settings.map(({ key, value }) => `${key}=${value}`)).toEqual(taken);
  });
});
