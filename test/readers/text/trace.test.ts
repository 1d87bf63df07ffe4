import { describe, expect, test } from "vitest";
import { frameText } from "../../../src/readers/text/trace/frame.js";
import { parseTrace } from "../../../src/readers/text/trace/parse.js";
import { logOf, simpleNames, TRACE, thrown } from "./samples.js";

const lines = TRACE.trimEnd().split("\n");
const prefixed = (prefix) => lines.map((line, at) => prefix(at) + line).join("\n");

describe("one trace in the forms that people have", () => {
  test.each(
    Object.entries({
      plain: TRACE,
      "Windows line ends and a byte-order mark": `\ufeff${TRACE.replaceAll("\n", "\r\n")}`,
      "UTF-16": Buffer.from(`\ufeff${TRACE}`, "utf16le"),
      "a title and a fence": `Stacktrace:\n\n\`\`\`java\n${TRACE}\`\`\`\nAny idea?`,
      "a quotation": prefixed(() => "> "),
      "CI timestamps": prefixed((at) => `2022-03-23T05:36:03.47${at}Z `),
      Airflow: prefixed((at) => `[2024-01-02, 03:04:0${at} UTC] {spark_submit.py:571} INFO - `).replaceAll("\t", ""),
      "colour codes": prefixed(() => "\x1b[0;31m"),
      "blank lines between": lines.join("\n\n"),
      flattened: lines.join(" "),
      "flattened with nothing between": lines.map((line) => line.trim().replace(/^at/, " at")).join(""),
      escaped: JSON.stringify(TRACE),
      "escaped twice": JSON.stringify(JSON.stringify(TRACE)),
      syslog: TRACE.replaceAll("\n", "#012").replaceAll("\t", "#011"),
      Logstash: JSON.stringify({ level: "ERROR", logger_name: "Job", message: "Failed", stack_trace: TRACE }),
      Docker: lines.map((line) => JSON.stringify({ log: `${line}\n`, stream: "stderr" })).join("\n"),
      CloudWatch: JSON.stringify({ events: lines.map((message) => ({ timestamp: 1, message })) }, null, 4),
      "CloudWatch on one line": JSON.stringify({ events: lines.map((message) => ({ timestamp: 1, message })) }),
      "CloudWatch text": prefixed((at) => `EVENTS\t17000000000${at}\t`),
      Py4J: `Traceback (most recent call last):\n  File "job.py", line 3, in main\n    raise Py4JJavaError(\npy4j.protocol.Py4JJavaError: An error occurred while calling o9.save.\n: ${TRACE}`,
      Tez: `ERROR : Vertex failed, diagnostics=[TaskAttempt 0 failed, info=[Error: attempt_1_0:${TRACE}], TaskAttempt 1 failed, info=[Error: ${lines.slice(0, 2).join("\n")}`,
      "another thread's line inside": TRACE.replace("Caused", "27/01/02 04:01:14 INFO SparkUI: Stopped\nCaused"),
    }),
  )("%s", async (_, text) => {
    const { failure, kind } = await logOf(text);
    expect(kind).toBe("trace");
    expect(simpleNames(failure).slice(-2)).toEqual(["HoodieUpsertException", "HoodieKeyException"]);
    expect(failure.cause.message).toBe('recordKey value: "null" for field: "id"');
    expect(frameText(failure.firstHudiFrame)).toBe(
      "org.apache.hudi.keygen.KeyGenUtils.getRecordKey(KeyGenUtils.java:214)",
    );
  });
});

test("Spark 4's structured exception", () => {
  const stacktrace = [{ class: "org.apache.hudi.A", method: "b", file: "A.java", line: 7 }];
  const cause = { class: "java.io.IOException", msg: "gone", stacktrace };
  const exception = { class: "org.apache.spark.SparkException", msg: "failed", stacktrace: [], cause };
  const trace = parseTrace(JSON.stringify({ ts: "2027-01-02T04:01:14.000Z", level: "ERROR", msg: "x", exception }));
  expect([trace.cause.message, trace.firstHudiFrame.fileLine]).toEqual(["gone", 7]);
});

test("lines are those of the input, escaped breaks or not", () => {
  expect(parseTrace(`title\n${TRACE}`).cause.line).toBe(5);
  expect(parseTrace(`title\n${JSON.stringify(TRACE)}`).cause.line).toBe(2);
});

test("a class in a message is a cause only at its start", () => {
  expect(simpleNames(parseTrace("java.lang.RuntimeException: java.io.IOException: full"))).toEqual([
    "RuntimeException",
    "IOException",
  ]);
  expect(simpleNames(parseTrace("java.io.IOException: open x: com.amazonaws.SdkClientException: no"))).toEqual([
    "IOException",
  ]);
});

test("a task's failure, quoted and then repeated, is in the chain once", () => {
  const aborted =
    "org.apache.spark.SparkException: Job aborted due to stage failure: Task 0 in stage 1.0 failed 4 times, most recent failure: Lost task 0.3 in stage 1.0 (TID 4) (host executor 1): ";
  const quoted =
    aborted +
    TRACE +
    thrown("\nDriver stacktrace:", "org.apache.spark.scheduler.DAGScheduler.abortStage(DAGScheduler.scala:1)");
  for (const text of [quoted, `${quoted}Caused by: ${TRACE}`, `${quoted}Caused by: ${lines[0]}`]) {
    const trace = parseTrace(text);
    expect(simpleNames(trace)).toEqual(["SparkException", "HoodieUpsertException", "HoodieKeyException"]);
    expect(trace.chain.map(({ frames }) => frames[0].method)).toEqual(["abortStage", "write", "orElseThrow"]);
  }
});

test("a suppressed exception's cause is not the cause", () => {
  const trace = parseTrace(
    `${TRACE}\tSuppressed: java.io.IOException: close\n\tCaused by: java.net.SocketException: reset\n`,
  );
  expect(simpleNames(trace).at(-1)).toBe("HoodieKeyException");
  expect(trace.suppressed.map(({ message }) => message)).toEqual(["close", "reset"]);
});

test("a message keeps its lines, and loses the prose after it", () => {
  expect(parseTrace(thrown("java.io.IOException: one\n\ntwo")).cause.message).toBe("one\ntwo");
  expect(parseTrace("java.io.IOException: one\ntwo\n\nPlease help").cause.message).toBe("one\ntwo");
});

test("cut off at either end", () => {
  expect(parseTrace(`${TRACE}Caused by`).cutOff).toBe(true);
  const headless = parseTrace(
    `${lines[1]}\n${thrown("Caused by: java.net.ConnectException: refused", "java.net.Socket.connect(Socket.java:1)")}`,
  );
  expect([headless.cutOff, headless.firstHudiFrame.method]).toEqual([false, "write"]);
});

test("a shaded library's frame is not Hudi's", () => {
  expect(
    parseTrace(thrown("java.io.IOException", "org.apache.hudi.org.apache.avro.Schema.parse(Schema.java:1)"))
      .firstHudiFrame,
  ).toBeNull();
});

describe("Python", () => {
  const traceback = 'Traceback (most recent call last):\n  File "job.py", line 3, in main\n    write()\n';
  const py4j = `${traceback}py4j.protocol.Py4JJavaError: An error occurred while calling o9.save.\n: ${TRACE}`;

  test("its own exception", () => {
    expect(parseTrace(`${traceback}KeyError: 'id'`).cause).toMatchObject({ class: "KeyError", message: "'id'" });
  });

  test("an exception raised while handling another has that one as its cause", () => {
    const trace = parseTrace(
      `${py4j}\nDuring handling of the above exception, another exception occurred:\n\n${traceback}Exception: job failed`,
    );
    expect(simpleNames(trace)).toEqual(["Exception", "Py4JJavaError", "HoodieUpsertException", "HoodieKeyException"]);
  });

  test("a write that fails inside foreachBatch", () => {
    const trace = parseTrace(
      `py4j.Py4JException: An exception was raised by the Python Proxy. Return Message: ${py4j}\n\tat py4j.Protocol.getReturnValue(Protocol.java:476)`,
    );
    expect(simpleNames(trace)).toEqual([
      "Py4JException",
      "Py4JJavaError",
      "HoodieUpsertException",
      "HoodieKeyException",
    ]);
    expect(trace.cause.frames).toHaveLength(2);
  });

  test("a worker's traceback is a message", () => {
    const { cause } = parseTrace(thrown(`org.apache.spark.api.python.PythonException: ${traceback}ValueError: bad\n`));
    expect(cause.class).toMatch(/PythonException$/);
    expect(cause.message).toMatch(/ValueError: bad$/);
  });
});

test.each([
  `${thrown("org.apache.spark.SparkException")}Caused by:`,
  "org.apache.spark.SparkException: Job aborted due to stage failure: Most recent failure reason:",
])("a cause that is announced on the line before, form %#", (line) => {
  expect(simpleNames(parseTrace(`${line}\n${TRACE}`)).join()).toMatch(
    /^SparkException,HoodieUpsertException,HoodieKey/,
  );
});
