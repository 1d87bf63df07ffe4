import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { checkConfig } from "../../../src/api/config.ts";
import { diagnose } from "../../../src/api/diagnose.ts";
import { phasesOfAnyLog } from "../../../src/api/phases.ts";
import { tableCheckpoints, tableHealth } from "../../../src/api/table-health.ts";
import { tableDuplicates } from "../../../src/api/table-rows.ts";
import { expectHudisReading, flinkRecordings, flinkRun } from "../../support/flink.ts";
import { scratchFile } from "../../support/scratch.ts";

const faults = ({ findings }) => findings.filter(({ severity }) => severity !== "info").map(({ id }) => id);
const proposed = ({ changes = [] }) => changes.map(({ key, proposed }) => `${key}=${proposed}`);
const NOT_FOR_FLINK = /spark|HoodieStreamer|Kafka|driver|executor|inline compaction/i;
const advice = (findings) =>
  findings.flatMap((finding) => [finding.title, finding.action, ...proposed(finding)]).join("\n");

/** The log of a recording as far as the last line that matches. */
function logUntil(name, line) {
  const lines = readFileSync(flinkRun(name).log, "utf8").split("\n");
  return lines.slice(0, lines.findLastIndex((text) => line.test(text)) + 1).join("\n");
}
const diagnoseLog = (text, options) => diagnose([scratchFile(text, "jobmanager.log")], options);

test.each(readdirSync(flinkRecordings()))("the table of %s reads as it does in Hudi", async (name) => {
  const { table, json } = flinkRun(name);
  await expectHudisReading(table, json("oracle.json"));
});

test.each([
  ["healthy-cow", "was stopped with a savepoint"],
  ["healthy-mor", "was cancelled"],
  ["mor-stopped", "was stopped with a savepoint"],
  ["batch", "finished"],
  ["idle-source", "was cancelled"],
  ["append-clustered", "was cancelled"],
  ["mor-inline-compaction", "was cancelled"],
  ["restart-with-bootstrap", "was stopped with a savepoint"],
  ["state-key-moves", "was stopped with a savepoint"],
  ["compactor-turned-on", "was stopped with a savepoint"],
  ["clustering-turned-on", "was stopped with a savepoint"],
])("%s is healthy, and %s", async (name, ending) => {
  const { all, log, table } = flinkRun(name);
  const report = await diagnose(all);
  expect([report.outcome, faults(report)]).toEqual(["no-failure", []]);
  expect(report.findings.find(({ id }) => id === "flink-job-ended").title).toContain(`The Flink job ${ending} at`);
  expect(report.checked.filter(({ status }) => status === "rule-error")).toEqual([]);
  expect(faults(await checkConfig(all))).toEqual([]);
  expect(faults(await tableCheckpoints(table, { log }))).toEqual([]);
});

test.each([
  ["no-checkpoints", "flink-no-checkpoints", ["execution.checkpointing.interval=1min"]],
  ["checkpoints-expire", "flink-checkpoints-fail", ["write.tasks=higher", "execution.checkpointing.timeout=higher"]],
  ["mor-no-compactor", "flink-plans-not-run", ["compaction.async.enabled=true"]],
  ["append-planned-clustering", "flink-plans-not-run", ["clustering.async.enabled=true"]],
  [
    "append-inline-clustering",
    "flink-inline-clustering",
    ["hoodie.clustering.inline=false", "clustering.async.enabled=true", "clustering.schedule.enabled=true"],
  ],
  ["append-small-files", "flink-small-files", ["clustering.async.enabled=true", "clustering.schedule.enabled=true"]],
  ["restart-without-index", "flink-index-starts-empty", ["index.bootstrap.enabled=true"]],
  ["state-expires", "flink-index-forgets", ["index.state.ttl=0", "index.bootstrap.enabled=true"]],
  ["recommit", "flink-recommit", []],
])("%s leads with %s", async (name, id, changes) => {
  const { lead, findings } = await diagnose(flinkRun(name).all);
  expect([lead.id, proposed(lead)]).toEqual([id, changes]);
  expect(advice(findings.filter((finding) => finding.id !== "error-logged"))).not.toMatch(NOT_FOR_FLINK);
});

test.each([
  ["restart-without-index", /start with no checkpoint/, ["index.bootstrap.enabled=true"]],
  ["state-expires", /forget a key 864ms after/, ["index.state.ttl=0", "index.bootstrap.enabled=true"]],
  ["bucket-key-moves", /bucket index cannot follow/, []],
])("the duplicates of %s are counted as Flink counts them, and get Flink's remedy", async (name, cause, changes) => {
  const { all, table, json } = flinkRun(name);
  const { lead, rows } = await diagnose(all, { symptom: "duplicates" });
  expect(rows.counted).toMatchObject(json("counts.json"));
  expect(`${lead.detail} ${lead.action}`).toMatch(cause);
  expect(proposed(lead)).toEqual(changes);
  expect(advice((await tableDuplicates(table)).causes)).not.toMatch(/GLOBAL_SIMPLE|hoodie\.index/);
});

describe("the log alone", () => {
  test("shows the options through the operators", async () => {
    const { log, table } = flinkRun("mor-no-compactor");
    expect((await diagnose([log, table])).lead.id).toBe("flink-plans-not-run");
    expect((await checkConfig([log])).findings.map(({ id }) => id)).toEqual(["flink-compaction-off"]);
  });

  test("gives the exception of a job that failed, even after another job finished", async () => {
    const text = ["batch", "job-fails"].map((name) => readFileSync(flinkRun(name).log, "utf8")).join("");
    const { outcome, cause } = await diagnoseLog(text);
    expect([outcome, cause.message]).toEqual(["failed", "Order 25 has no amount"]);
  });

  test("lets go of a failure once a later job commits to the table", async () => {
    const text = ["job-fails", "idle-source"].map((name) => readFileSync(flinkRun(name).log, "utf8")).join("");
    expect((await diagnoseLog(text)).outcome).toBe("no-failure");
  });

  test("of a job that still runs says so, and finds nothing stuck", async () => {
    const report = await diagnoseLog(logUntil("healthy-mor", /Commit instant/));
    expect([report.outcome, report.lead.id, faults(report)]).toEqual(["unfinished", "flink-job-running", []]);
  });

  test("does not blame checkpointing before the first checkpoint is due", async () => {
    const interval =
      "2027-01-02 14:21:00,000 INFO  org.apache.flink.configuration.GlobalConfiguration [] - Loading configuration property: execution.checkpointing.interval, 5 min\n";
    expect(faults(await diagnoseLog(interval + readFileSync(flinkRun("no-checkpoints").log, "utf8")))).toEqual([]);
    expect(faults(await diagnoseLog(logUntil("no-checkpoints", /Create instant/)))).toEqual([]);
  });

  test("takes one expired checkpoint for no fault", async () => {
    expect(faults(await diagnoseLog(logUntil("checkpoints-expire", /Checkpoint 3 of job/)))).not.toContain(
      "flink-checkpoints-fail",
    );
  });

  test("warns of an instant whose second commit is not shown", async () => {
    const { findings } = await diagnoseLog(logUntil("recommit", /Recommit instant/));
    expect(findings.find(({ id }) => id === "flink-recommit").severity).toBe("warning");
  });

  test("answers a stall with the fact that the job was cancelled", async () => {
    const { lead, candidates } = await diagnose([flinkRun("healthy-mor").log], { symptom: "stalled" });
    expect([lead.id, candidates]).toEqual(["flink-job-ended", []]);
  });
});

describe("table checkpoints", () => {
  const rowsOf = async (name) => {
    const { table, log } = flinkRun(name);
    const { flink } = await tableCheckpoints(table, { log });
    return flink.checkpoints.map(({ id, status, commits }) =>
      [id, status, ...commits.map(({ inTable }) => inTable)].join(" ").trim(),
    );
  };

  test("shows where commits stopped", async () => {
    expect(await rowsOf("checkpoints-expire")).toEqual([
      "1 completed completed",
      "2 completed completed",
      "3 expired",
      "4 expired",
      "5 expired",
      "6 pending",
    ]);
  });

  test("gives a commit from restored state a row of its own", async () => {
    expect((await rowsOf("recommit")).slice(1, 4)).toEqual(["2 completed completed", "3 completed", "completed"]);
  });

  test("tells archived commits from those that the table lacks", async () => {
    const rows = await rowsOf("mor-stopped");
    expect(rows.map((row) => row.split(" ")[2])).toEqual([...Array(9).fill("archived"), ...Array(7).fill("completed")]);
  });

  test("knows Flink's table without a log, and refuses a log of something else", async () => {
    const { table } = flinkRun("mor-stopped");
    const { ddl } = flinkRun("batch");
    const { flink, findings } = await tableCheckpoints(table);
    expect([flink.jobState, flink.openInstant, findings]).toEqual([null, "20270102114859187", []]);
    await expect(tableCheckpoints(table, { log: ddl })).rejects.toThrow("shows no Flink job");
  });
});

test("table health names Flink's way to run a plan", async () => {
  const { blocker } = await tableHealth(flinkRun("mor-no-compactor").table, { applyAllDefaults: true });
  expect(blocker.changes).toEqual([{ key: "compaction.async.enabled", current: null, proposed: "true" }]);
  expect(blocker.action).not.toMatch(NOT_FOR_FLINK);
});

test("a compaction that a stop cut off is no fault hours later", async () => {
  const { checks } = await tableHealth(flinkRun("mor-stopped").table, { now: Date.UTC(2027, 0, 2, 15) });
  expect(checks.filter(({ status }) => status === "UNHEALTHY")).toEqual([]);
  expect(checks.find(({ name }) => name === "pending-plan").summary).toContain("stopped during it");
});

test("phases says that Flink's log has none", async () => {
  await expect(phasesOfAnyLog(flinkRun("healthy-cow").log)).rejects.toThrow("is Flink's log");
});
