// Real runs of HoodieStreamer 0.14.0 and of Spark 4 with Hudi 1.2.1.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { diagnose } from "../../../src/api/diagnose.js";
import { phases } from "../../../src/api/phases.js";
import { gatherEvidence } from "../../../src/evidence/gather.js";
import { recording, unpackedOnce } from "../../support/recordings.js";
import { scratchFile } from "../../support/scratch.js";

function sample(name) {
  const archive = fileURLToPath(new URL(`../../../fixtures/samples/writers/${name}.tar.br`, import.meta.url));
  const dir = join(unpackedOnce(archive), name);
  const eventLog = readdirSync(dir).find((file) => /^(local-|eventlog_v2_)/.test(file));
  return { eventLog: eventLog && join(dir, eventLog), driverLog: join(dir, "driver.log"), lake: join(dir, "lake") };
}

const writesOf = ({ operations }) => operations.filter(({ kind }) => kind === "write");
const idleMs = ({ gaps }) =>
  gaps.reduce((ms, gap) => ms + (gap.cause?.activity === "idle" ? gap.end - gap.start : 0), 0);
const alarms = ({ findings }) => findings.filter(({ severity }) => severity !== "info");

describe("SIGTERM during the seventh write from Kafka", () => {
  const { eventLog, driverLog, lake } = sample("streamer-kafka");
  const INFLIGHT = "20270102114714751";

  test.each([
    ["the event log alone", {}, { ending: "uncommitted", instant: null }],
    ["the table", { tables: [join(lake, "orders")] }, { ending: "uncommitted", instant: INFLIGHT }],
    ["the driver log", { driverLog }, { ending: "killed", instant: INFLIGHT }],
  ])("six writes committed and the last did not, with %s", async (_, options, last) => {
    const report = await phases(eventLog, options);
    const committed = Array(6).fill({ status: "succeeded", ending: "committed" });
    expect(writesOf(report)).toMatchObject([...committed, { status: "running", ...last }]);
    expect(report.warnings).toEqual([]);
  });

  test("it is a stop from outside, and the exceptions that it set off are no failure", async () => {
    for (const inputs of [[driverLog], [driverLog, eventLog]]) {
      const { outcome, cause, lead, ...report } = await diagnose(inputs);
      expect([outcome, cause]).toEqual(["unclear", null]);
      expect(lead.title).toMatch(new RegExp(`stopped from outside.*${INFLIGHT}`));
      expect(alarms(report)).toEqual([lead]);
    }
    expect((await diagnose([eventLog])).lead.id).toBe("write-cut-off");
    expect((await diagnose([driverLog], { symptom: "stalled" })).lead.id).toBe("stopped-from-outside");
  });

  test("what Kafka's consumer logs is not among the writer's settings", async () => {
    const keys = (await gatherEvidence([driverLog])).configs.flatMap(({ settings }) => settings.map(({ key }) => key));
    expect(keys).toContain("hoodie.streamer.source.kafka.topic");
    expect(keys).not.toContain("check.crcs");
  });
});

describe("one write, then 42 empty rounds in 126 seconds", () => {
  const { eventLog, driverLog } = sample("streamer-restart-sigterm");

  test("each kind of evidence shows the idle time, to within two seconds", async () => {
    for (const options of [{}, { driverLog }]) expect(idleMs(await phases(eventLog, options))).toBeGreaterThan(124_000);
    expect((await diagnose([eventLog])).lead).toMatchObject({ id: "streamer-idle", unconfirmed: true });
    const report = await diagnose([eventLog, driverLog]);
    expect(report.lead.title).toMatch(/idle for 2m 06s .* 42 of its 43 rounds/);
    expect(alarms(report)).toEqual([]);
  });

  test("the rollback of the earlier attempt is part of the write", async () => {
    const { operations } = await phases(eventLog);
    expect(operations.find(({ type }) => type === "rollback").parent).toBe(writesOf({ operations })[0].id);
  });
});

test("a run with no new data says so, and its event log alone shows nothing", async () => {
  const { eventLog, driverLog } = sample("streamer-no-new-data");
  const { outcome, lead } = await diagnose([eventLog, driverLog]);
  expect([outcome, lead.title]).toEqual([
    "no-failure",
    expect.stringMatching(/no new data after its checkpoint `1798890280496`/),
  ]);
  expect(await diagnose([eventLog])).toMatchObject({ outcome: "unclear", lead: { id: "no-job-ran" } });
});

test("a multi-table run is diagnosed for the table that failed, and the others are not held against it", async () => {
  const { eventLog, driverLog, lake } = sample("streamer-multi-table");
  const report = await diagnose([eventLog, driverLog, lake]);
  expect(report).toMatchObject({
    outcome: "failed",
    table: "db.b",
    attribution: { id: "HUDI-RCA-310", variant: "missing" },
  });
  expect(report.steps[0].text).toContain("nope.avsc");
  expect(report.findings.map(({ id }) => id)).toEqual(["multi-table-partial-failure", "multi-table-rounds"]);
  expect(alarms(await diagnose([eventLog, lake]))).toEqual([]);
});

test("a schema file with an unknown type is named, with the type and its field", async () => {
  const { attribution } = await diagnose([sample("streamer-bad-schema").driverLog]);
  expect(attribution).toMatchObject({ id: "HUDI-RCA-310", details: { type: "dubble", column: "amount" } });
  expect(attribution.reasons.at(-1).text).toContain("bad.avsc");
});

test("a cast that Spark 4 refuses fails in the source read, whichever log shows it", async () => {
  const { eventLog, driverLog } = sample("spark4-ansi-cast");
  for (const inputs of [[eventLog], [driverLog], [eventLog, driverLog]])
    expect(await diagnose(inputs)).toMatchObject({ phase: "source-read", attribution: { origin: "user-code" } });
});

test("a healthy run on Spark 4 shows its statements as they were written", async () => {
  const { eventLog, driverLog, table } = recording("spark4-1.2.1");
  const report = await diagnose([eventLog, driverLog, table()]);
  expect([report.outcome, alarms(report)]).toEqual(["no-failure", []]);
  expect(writesOf(report.phases).map(({ statement, ending }) => [statement, ending])).toEqual(
    [null, null, "MERGE INTO", "UPDATE", "DELETE"].map((statement) => [statement, "committed"]),
  );
});

test("a healthy continuous streamer raises no alarm, and the pools that its log shows are in force", async () => {
  const { eventLog, driverLog, table } = recording("streamer-continuous-0.14.0");
  for (const inputs of [[driverLog], [eventLog], [eventLog, driverLog, table("orders")]]) {
    const report = await diagnose(inputs);
    expect(alarms(report)).toEqual([]);
    expect(report.findings.map(({ id }) => id)).not.toContain("async-service-without-fair");
  }
});

test.each(["streamer-once-0.14.0", "streamer-kafka-0.14.0"])("the healthy run %s has no finding", async (name) => {
  const { eventLog, driverLog, table } = recording(name);
  expect(await diagnose([eventLog, driverLog, table("orders")])).toMatchObject({ outcome: "no-failure", findings: [] });
});

test("a write under SIGKILL is tied to its inflight instant, and is not called a success", async () => {
  const { eventLog, driverLog, table } = recording("streamer-kafka-killed-0.14.0");
  for (const inputs of [[driverLog], [eventLog, driverLog], [eventLog, table("orders")]]) {
    const { outcome, lead } = await diagnose(inputs);
    expect([outcome, lead.title]).toEqual(["unfinished", expect.stringContaining("20270102141859530")]);
  }
  expect(writesOf(await phases(eventLog)).map(({ ending }) => ending)).toEqual(["committed", "committed", "unknown"]);
});

test("SIGTERM during a data-source write kills that write", async () => {
  const { eventLog, driverLog } = recording("terminated-driver-1.2.0");
  expect(writesOf(await phases(eventLog))).toMatchObject([{ status: "failed", ending: "killed" }]);
  const report = await diagnose([driverLog, eventLog]);
  expect([report.outcome, alarms(report).map(({ id }) => id)]).toEqual(["unclear", ["stopped-from-outside"]]);
});

test("a table whose job failed is not made up for by the next table's, in the event log too", async () => {
  const { eventLog, driverLog, dir } = recording("streamer-tables-0.14.0");
  expect(writesOf(await phases(eventLog)).map(({ ending }) => ending)).toEqual(["committed", "failed", "committed"]);
  const failure = { outcome: "failed", attribution: { id: "HUDI-RCA-002" } };
  expect(await diagnose([eventLog])).toMatchObject({ ...failure, table: null });
  expect(await diagnose([eventLog, driverLog, join(dir, "lake")])).toMatchObject({ ...failure, table: "shop.refunds" });
});

test("an application that YARN gave up on was not stopped by a signal", async () => {
  const reason =
    "INFO ApplicationMaster: Final app status: FAILED, exitCode: 11, (reason: Max number of executor failures (4) reached)";
  const text = readFileSync(recording("terminated-driver-1.2.0").driverLog, "utf8");
  const log = text.replace(/^(.{18})INFO SparkContext: Invoking stop/m, `$1${reason}\n$&`);
  expect((await diagnose([scratchFile(log)])).outcome).toBe("failed");
});

describe("stale reads", () => {
  const adviceFor = async (text, options) => {
    const { findings } = await diagnose([scratchFile(text)], { symptom: "stale-reads", ...options });
    return findings.filter(({ id }) => id === "reader-may-miss-writes");
  };
  const WRITER = "hoodie.table.name=t\nhoodie.datasource.write.table.type=MERGE_ON_READ\n";

  test("each reader gets a line when the evidence is the writer's", async () => {
    const titles = (await adviceFor(WRITER)).slice(1).map(({ title }) => /in (\w+)/.exec(title)[1]);
    expect(titles).toEqual(["Spark", "Hive", "Presto", "Trino", "Athena"]);
  });

  test("a reader that is named gets only its own", async () => {
    const [advice, ...others] = await adviceFor(WRITER, { reader: "trino" });
    expect(others).toEqual([]);
    expect(advice.action).toMatch(/only the base files/);
    expect(advice.action).not.toMatch(/spark\./);
  });
});
