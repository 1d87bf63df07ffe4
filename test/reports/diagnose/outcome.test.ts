import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { recording } from "../../support/recordings.js";
import { diagnoseTexts, shown, trace } from "./support.js";

const logged = (...lines) => lines.map((line) => `27/01/02 04:01:07 ${line}\n`).join("");
const INFO_START = logged(
  "INFO SparkContext: Running Spark version 3.5.5",
  "INFO DAGScheduler: Job 0 finished: collect",
);
const START = logged("WARN NativeCodeLoader: Unable to load") + INFO_START;
const BANNER = logged("INFO Javalin: ");
const BEGIN = logged("INFO BaseHoodieWriteClient: Generate a new instant time: 20270102040108000 action: commit");
const COMMIT = logged(
  "INFO DAGScheduler: Job 1 finished: collect",
  "INFO BaseHoodieWriteClient: Committed 20270102040108000",
  "INFO HoodieSparkSqlWriterInternal: Commit 20270102040108000 successful!",
);
const WRITE = BEGIN + COMMIT;
const STOP = logged("INFO SparkContext: SparkContext is stopping with exitCode 0.");
const THROWN = trace(
  "org.apache.hudi.exception.MissingSchemaFieldException: Schema validation failed due to missing field. Fields missing from incoming schema: {trips_record.driver}",
  "@org.apache.hudi.DefaultSource.createRelation",
);
const TRACEBACK = `Traceback (most recent call last):\n  File "job.py", line 4, in <module>\npy4j.protocol.Py4JJavaError: An error occurred while calling o99.save.\n: ${THROWN}`;
const REFUSED = trace("java.net.ConnectException: Connection refused", "@sun.nio.ch.Net.pollConnect");

test.each([
  ["a clean end", START + WRITE + STOP, "no-failure"],
  ["only the lines at level INFO", INFO_START + WRITE + STOP, "unclear", "log-filtered"],
  ["only the lines with a level", START + BANNER + WRITE + STOP, "unclear", "log-filtered"],
  ["only lines with a level, and no commit", START + STOP, "unclear", "log-filtered"],
  [
    "a whole log behind Airflow's prefix",
    (START + WRITE + STOP).replace(/^(?=.)/gm, "[2027-01-02, 04:00:00 UTC] {spark_submit.py:579} INFO - "),
    "no-failure",
  ],
  ["a whole log with no warning", `${INFO_START + BANNER}  https://javalin.io\n${WRITE}${STOP}`, "no-failure"],
  ["a warning that was survived", START + logged("WARN Netty: Retrying") + REFUSED + WRITE + STOP, "no-failure"],
  [
    "a task that was retried",
    START + logged("ERROR Executor: Exception in task 1.0") + THROWN + WRITE + STOP,
    "no-failure",
  ],
  ["a failed write that was printed", START + THROWN + STOP, "failed"],
  ["quotes that are still escaped", `${START + STOP}Exception in thread &quot;main&quot; ${THROWN}`, "failed"],
  ["stdout above stderr", TRACEBACK + START + WRITE + STOP, "failed"],
  ["stdout below stderr", START + WRITE + STOP + TRACEBACK, "failed"],
  [
    "an exception printed without frames, before a later write",
    `${START}java.sql.SQLException: timed out\n${WRITE}${STOP}`,
    "unclear",
    "exception-caught",
  ],
  ["Python's gravest level", `${START}CRITICAL:root:gave up\n${WRITE}${STOP}`, "unclear", "error-without-trace"],
  ["Java's gravest level", `${START}SEVERE: gave up\n${WRITE}${STOP}`, "unclear", "error-without-trace"],
  ["a log cut short", START + WRITE, "unfinished"],
  ["a second attempt cut short", START + STOP + START + BEGIN, "unfinished", "log-breaks-off"],
  ["a printed failure before a later write", START + THROWN + WRITE + STOP, "unclear", "exception-caught"],
  ["a caught traceback before a later write", START + TRACEBACK + WRITE + STOP, "unclear", "exception-caught"],
  [
    "a failed write logged as a warning",
    START + logged("WARN Job: skipped") + THROWN + STOP,
    "unclear",
    "exception-caught",
  ],
  [
    "a failed write under a warning, before another write",
    START + logged("WARN Job: skipped") + THROWN + WRITE + STOP,
    "unclear",
    "exception-caught",
  ],
  [
    "a failed write that was printed without its frames",
    `${START}${THROWN.split("\n")[0]}\n${WRITE}${STOP}`,
    "unclear",
    "exception-caught",
  ],
  [
    "an exception that the job's own class logged",
    START +
      logged("WARN Load: no input") +
      trace("java.sql.SQLException: refused", "@com.acme.Load.run") +
      WRITE +
      STOP,
    "unclear",
    "exception-caught",
  ],
  ...[
    logged("ERROR Load: could not write orders: Failed to upsert for commit time 20270102040108000"),
    "ERROR:root:orders failed\n",
    "[PATH_NOT_FOUND] Path does not exist: s3://raw/orders.\n",
    logged("WARN Load: skipping orders: [UNRESOLVED_COLUMN.WITH_SUGGESTION] A column cannot be resolved."),
  ].map((line) => [line, START + line + WRITE + STOP, "unclear", "error-without-trace"]),
  [
    "Python's repr of an exception",
    `${START}failed: Py4JJavaError('An error occurred while calling o88.save.\\n', JavaObject id=o90)\n${WRITE}${STOP}`,
    "unclear",
    "exception-caught",
  ],
  ...[
    logged("ERROR TransportResponseHandler: Still have 1 requests outstanding when connection is closed"),
    logged("INFO [POOL_A] Load: Starting"),
    '    raise ValueError("no path")\n',
  ].map((line) => [line, START + line + WRITE + STOP, "no-failure", undefined]),
  ["frames with no exception", `${START}Error:\n\tat a.b.C.d(C.java:1)\n${STOP}`, "unclear", "exception-unread"],
  ["frames whose first line was lost", START + trace("@org.apache.hudi.A.b") + STOP, "unclear", "exception-unread"],
  ["a stop in the middle of a write", START + BEGIN + STOP, "unclear", "stopped-mid-write"],
  [
    "a failed Spark job without its exception",
    START + WRITE + logged("INFO DAGScheduler: Job 2 failed: collect at A.java:5, took 0.3 s") + STOP,
    "unclear",
    "spark-job-failed",
  ],
  ["an error code", START + WRITE + STOP.replace("exitCode 0", "exitCode 13"), "unclear", "driver-ended-badly"],
  ["a log at level WARN", logged("WARN NativeCodeLoader: Unable to load"), "unclear", "end-not-shown"],
])("%s", async (_, log, outcome, lead) => {
  const report = await diagnoseTexts({ "driver.log": log });
  expect([report.outcome, report.lead?.id]).toEqual([outcome, lead]);
  expect(/shows no failure|did not fail/.test(shown(report))).toBe(outcome === "no-failure");
});

test.each(["slow-sync-1.2.0", "starved-stream-0.15.0", "streamer-0.15.0"])(
  "the recorded log of %s ends cleanly, and its first half does not",
  async (name) => {
    const log = readFileSync(recording(name).driverLog, "utf8");
    expect((await diagnoseTexts({ log })).outcome).toBe("no-failure");
    expect((await diagnoseTexts({ log: log.slice(0, log.length / 2) })).outcome).toBe("unfinished");
  },
);

test.each(["streamer-tables-0.14.0", "write-conflict-1.2.0", "no-lock-provider-0.15.0"])(
  "the INFO lines alone of the failed run %s are not a clean end",
  async (name) => {
    const lines = readFileSync(recording(name).driverLog, "utf8").split("\n");
    const log = lines.filter((line) => line.includes(" INFO ")).join("\n");
    expect((await diagnoseTexts({ log })).outcome).toBe("unclear");
  },
);

test("an executor's SIGTERM is a finding only if the driver did not ask for it", async () => {
  const executor = logged(...Array(10).fill("INFO CoarseGrainedExecutorBackend: Got assigned task 1"));
  const order = logged("INFO CoarseGrainedExecutorBackend: Driver commanded a shutdown");
  const signal = logged("ERROR CoarseGrainedExecutorBackend: RECEIVED SIGNAL TERM");
  const lost = logged("ERROR YarnScheduler: Lost executor 1 on ip-1: Container killed by YARN");
  const isFound = async (files) => JSON.stringify((await diagnoseTexts(files)).findings).includes("SIGNAL TERM");
  expect(await isFound({ executor: executor + order + signal })).toBe(false);
  expect(await isFound({ executor: executor + signal + order })).toBe(false);
  expect(await isFound({ driver: START + WRITE + STOP, executor: executor + signal })).toBe(false);
  expect(await isFound({ executor: executor + signal })).toBe(true);
  expect(await isFound({ driver: START + lost + WRITE + STOP, executor: executor + signal })).toBe(true);
});

test.each([
  "Command exiting with ret '1'",
  "[2027-01-02, 04:01:12 UTC] {local_task_job_runner.py:234} INFO - Task exited with return code 1",
  "27/01/02 04:01:12 INFO ApplicationMaster: Unregistering ApplicationMaster with FAILED",
  "      Reason:       OOMKilled",
  '{"id":4,"state":"dead"}',
  "make: *** [Makefile:4: load] Error 1",
  "Could not write table payments, skipping it",
  "run.sh: line 12:  4121 Killed                  spark-submit job.py",
])("an orderly shutdown is no clean end when the launcher then says %s", async (verdict) => {
  const { outcome, findings } = await diagnoseTexts({ log: `${START + WRITE + STOP}${verdict}\n` });
  expect(outcome).toBe("unclear");
  expect(findings.find(({ id }) => id === "driver-ended-badly").title).toContain(verdict.trim().slice(-6));
});

test.each([
  "Command exiting with ret '0'",
  "Job run succeeded. 0 tasks failed.",
  "| 17 | failed |",
  "Job done. Rows written: 40, failed: 0",
  "27/01/02 04:01:12 INFO YarnAllocator: Completed container container_1_02 (state: COMPLETE, exit status: -105)",
])("the end stays clean with the last line %s", async (line) => {
  expect((await diagnoseTexts({ log: `${START + WRITE + STOP}${line}\n` })).outcome).toBe("no-failure");
});

test.each([
  ["JSON with unknown names", (line) => JSON.stringify({ when: 1, payloadText: line })],
  ["a YAML list", (line) => `- at: 1\n  text: ${JSON.stringify(line)}`],
  ["PowerShell's list", (line) => `Time : 1\nText : ${line.trim()}\n`],
  ["Python's bytes", (line) => `INFO:root:b'${line.replaceAll("'", "\\'").replaceAll("\t", "\\t")}\\n'`],
])("the size estimator's warning does not swallow a later failure in %s", async (_, wrap) => {
  const lines = readFileSync(recording("dropped-column-1.2.0").driverLog, "utf8").split("\n");
  const { attribution } = await diagnoseTexts({ log: lines.map(wrap).join("\n") });
  expect(attribution.id).toBe("HUDI-RCA-003");
});
