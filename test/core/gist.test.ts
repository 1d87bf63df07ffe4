import { expect, test } from "vitest";
import { gist } from "../../src/core/gist.js";

const filler = "Some words follow here. ".repeat(40);

test("a wrapped message is joined, and ends where a quoted trace begins", () => {
  expect(gist("Could not read the\n  file a.parquet\n\tat org.A.b(A.java:1)\nmore")).toBe(
    "Could not read the file a.parquet",
  );
});

test("a task's own error survives Spark's words around it", () => {
  const message =
    "Job aborted due to stage failure: Task 1 in stage 4.0 failed 4 times, most recent failure: Lost task 1.3 in stage 4.0 (TID 9) (10.0.0.1 executor 3): java.io.IOException: No space left";
  expect(gist(message, 110)).toBe(
    "Task 1 in stage 4.0 failed 4 times, most recent failure: java.io.IOException: No space left",
  );
});

test.each([
  "Set hoodie.write.lock.wait_time_ms higher.",
  "See https://hudi.apache.org/docs/keys for more.",
  "It wraps java.net.BindException: in use.",
])("a long message keeps the late sentence: %s", (sentence) => {
  const shortened = gist(`It failed. ${filler}${sentence} ${filler}`, 100);
  expect(shortened).toMatch(/^It failed\./);
  expect(shortened.endsWith(` … ${sentence}`)).toBe(true);
  expect(shortened.length).toBeLessThan(160);
});

test("schemas and plans under a message are left out", () => {
  expect(gist('Check failed\nwriterSchema: {"type":"record"}\n+- Project [id]')).toBe("Check failed");
});
