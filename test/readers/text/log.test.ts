import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { gatherEvidence } from "../../../src/evidence/gather.js";
import { parseLogLevel, parseLogTime } from "../../../src/readers/text/log/line.js";
import { ProcessLogCollector } from "../../../src/readers/text/log/process-log.js";
import { scanLog } from "../../../src/readers/text/log/scan.js";
import { recording, recordingNames } from "../../support/recordings.js";
import { logged, logOf, START, simpleNames, TRACE, thrown } from "./samples.js";

const FINISHED = logged("INFO", "DAGScheduler: Job 3 finished: count at Job.java:1, took 1 s");
const RETRIED = logged("ERROR", "Executor: Exception in task 0.0") + thrown("java.io.IOException: Timeout");
const FATAL = `Exception in thread "main" ${TRACE}`;

test.each(recordingNames().filter((name) => recording(name).has("driver.log")))("the failure of %s", async (name) => {
  const run = recording(name);
  const [log] = (await gatherEvidence([run.driverLog])).logs;
  const causes = run.has("expect.json") ? run.json("expect.json").cause : null;
  if (causes) expect(causes).toContain(log.failure.cause.class);
  else if (name.startsWith("terminated-")) expect(log.failure).toBeNull();
  else expect(log.failure !== null).toBe(readFileSync(run.driverLog, "utf8").includes('Exception in thread "main"'));
});

test("what a driver was doing", async () => {
  const [log] = (await gatherEvidence([recording("null-key-1.2.0").driverLog])).logs;
  expect(log).toMatchObject({
    kind: "driver-log",
    operation: "upsert",
    instant: "20270102040111417",
    tablePaths: ["/data/lake/trips"],
    hudiVersion: "1.2.0",
    sparkVersion: "3.5.5",
    engine: "spark",
    vendor: null,
  });
  expect(log.end).toBeGreaterThan(log.start);
});

test("an executor that ran out of memory", async () => {
  const { logs } = await gatherEvidence([recording("executor-oom-write-0.15.0").dir]);
  const executor = logs.find(({ source }) => source.endsWith("executor-0.log"));
  expect([executor.kind, executor.failure.cause.class]).toEqual(["executor-log", "java.lang.OutOfMemoryError"]);
});

test.each([997, 4099])("chunks of %d bytes give the same failure", async (size) => {
  const bytes = readFileSync(recording("null-key-1.2.0").driverLog);
  const read = async (length) => {
    const collector = new ProcessLogCollector("log");
    const chunks = async function* () {
      for (let at = 0; at < bytes.length; at += length) yield bytes.subarray(at, at + length);
    };
    await scanLog(chunks(), collector.collectors);
    return collector.finish().failure;
  };
  expect(await read(size)).toEqual(await read(bytes.length));
});

describe("the failure that ended the job", () => {
  test("is none when work went on", async () => {
    expect(await logOf(START + RETRIED + FINISHED)).toMatchObject({ failure: null, traces: [{ count: 1 }] });
  });

  test("is none when YARN's second attempt succeeded", async () => {
    expect(
      (await logOf(START + FATAL + logged("INFO", "ApplicationMaster: Final app status: SUCCEEDED"))).failure,
    ).toBeNull();
  });

  test("is an error that nothing followed", async () => {
    expect((await logOf(START + FINISHED + RETRIED)).failure.cause.message).toBe("Timeout");
  });

  test("outlasts thousands of different later ones", async () => {
    const word = (n) => n.toString(2).replaceAll("0", "x").replaceAll("1", "y");
    const noise = Array.from({ length: 3000 }, (_, n) => logged("ERROR", `Pool: java.io.IOException: ${word(n)}`));
    const log = await logOf(START + FATAL + noise.join(""));
    expect(log.failure.cause.class).toMatch(/HoodieKeyException/);
    expect(log.traces.length).toBeLessThanOrEqual(400);
  });

  test("counts repeats once", async () => {
    expect((await logOf(START + RETRIED.repeat(5000) + FATAL)).traces.map(({ count }) => count)).toEqual([5000, 1]);
  });

  const EMPTY = thrown(
    'Exception in thread "main" org.apache.hudi.exception.HoodieException: Commit 20270102040111417 failed and rolled-back !',
  );

  test("is the one logged before an empty wrapper", async () => {
    const recordError =
      logged("TRACE", "StreamSync: Error for key:HoodieKey") + thrown("java.lang.NullPointerException");
    expect(simpleNames((await logOf(START + recordError + FINISHED + EMPTY)).failure)).toEqual([
      "HoodieException",
      "NullPointerException",
    ]);
  });

  test("is not one from before the last good commit", async () => {
    const committed = logged("INFO", "StreamSync: Commit 20270102030000000 successful!");
    expect(simpleNames((await logOf(START + RETRIED + committed + EMPTY)).failure)).toEqual(["HoodieException"]);
  });
});

test.each([
  ["Container killed by YARN for exceeding physical memory limits. 5.5 GB of 5.5 GB used.", null, "memory-limit"],
  ["Container from a bad node: container_1. Exit status: 137. Diagnostics:", 137, "signal"],
  ["Lost executor 3 on host: Command exited with code 52", 52, "heap"],
  ["The executor with id 2 exited with exit code 137(SIGKILL). termination reason: OOMKilled", 137, "memory-limit"],
  ["Lost executor 1 on host: Executor heartbeat timed out after 130000 ms", null, "heartbeat"],
])("the exit in: %s", async (message, code, reason) => {
  const stop = logged("INFO", "SparkContext: SparkContext is stopping with exitCode 0.");
  expect((await logOf(START + logged("WARN", `Backend: ${message}`) + stop)).exits).toMatchObject([
    { code, reason, line: 2 },
  ]);
});

test("GC pauses of Java 8 and later", async () => {
  const { gc } = await logOf(`[2.1s][info][gc,start] GC(7) Pause Young (Normal) (G1 Evacuation Pause)
[2.1s][info][gc] GC(7) Pause Young (Normal) (G1 Evacuation Pause) 51M->9M(512M) 500.000ms
7.5: [Full GC (Ergonomics) [PSYoungGen: 5K->0K(9K)] 9K->8K(20K), 1.5000 secs] [Times: user=3.1 sys=0.0, real=1.50 secs]
`);
  expect(gc).toMatchObject({ count: 2, fullCount: 1, totalMs: 2000, longestMs: 1500, longest: { line: 3 } });
});

test.each([
  ["27/01/02 04:01:14 WARN A: b", "2027-01-02T04:01:14.000Z"],
  ["2027-01-02 04:01:14,250 WARN [main] a.B (Logging.scala:log(9)): ERROR", "2027-01-02T04:01:14.250Z"],
  ["2027-01-02T04:01:14.250-0330 [WARN] b", "2027-01-02T07:31:14.250Z"],
  ["[WARN] 2027-01-02 04:01:14 b", "2027-01-02T04:01:14.000Z"],
])("the time and level of %s", (line, time) => {
  expect([parseLogTime(line), parseLogLevel(line)]).toEqual([Date.parse(time), "WARN"]);
});
