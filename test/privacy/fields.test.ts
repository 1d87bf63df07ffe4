import { expect, test } from "vitest";
import { patterns } from "../../src/catalog/patterns.js";
import { bundle, diagnose, Redaction, redacted } from "../../src/index.js";
import { Names } from "../../src/privacy/names.js";
import { scratchFile } from "../support/scratch.js";

const redact = (fields) => new Redaction().report({ schemaVersion: 1, kind: "diagnosis", warnings: [], ...fields });
const TOKEN = /^value_[\da-f]{10}$/;

test.each(["pending", "48213", "7", "new table", "select a from b"])(
  "%s becomes a token in a field that nobody declared",
  (value) => {
    const { unheardOf, key } = redact({ unheardOf: value, key: value });
    expect([unheardOf, key]).toEqual([expect.stringMatching(TOKEN), unheardOf]);
  },
);

test("such a value is also replaced where a sentence quotes it", () => {
  const { title, unheardOf } = redact({ title: "The key `pending` is in 2 partitions.", unheardOf: "pending" });
  expect(title).toBe(`The key \`${unheardOf}\` is in 2 partitions.`);
});

test("a choice, an instant and one of our sentences stay", () => {
  const fields = { confidence: "high", when: "20261020091502113", remark: "Give each log on its own." };
  expect(redact(fields)).toMatchObject(fields);
});

test("a message from the user's own code is one token, also where a wrapper repeats it", async () => {
  const trace =
    scratchFile(`org.apache.hudi.exception.HoodieException: java.lang.IllegalStateException: the table does not exist
\tat org.apache.hudi.io.HoodieMergeHandle.write(HoodieMergeHandle.java:347)
Caused by: java.lang.IllegalStateException: the table does not exist
\tat com.initech.Payload.combine(Payload.java:12)
`);
  const report = await redacted((options) => diagnose([trace], options));
  expect(report.cause.message).toMatch(/^message_[\da-f]{10}$/);
  expect(JSON.stringify(report)).not.toContain("table does not exist");
});

test.each(["default", "true", "1.4.2"])("a summary that quotes a message loses its key %s", async (key) => {
  const trace =
    scratchFile(`org.apache.hudi.exception.HoodieException: Failed to merge old record for key ${key} from old file
\tat org.apache.hudi.io.HoodieMergeHandle.write(HoodieMergeHandle.java:347)
`);
  const report = JSON.stringify(await redacted((options) => diagnose([trace], options)));
  expect(report).toMatch(/"summary":"[^"]*for key value_\w{10} from/);
});

test("values past the limit of memory still get equal tokens", () => {
  const names = new Names();
  for (let at = 0; at < 60_000; at++) names.token("word", `w${at}`);
  expect(names.hidden).toBe(50_000);
  expect(names.token("word", "w59999")).toBe(names.token("word", "w59999"));
});

test("the bundle of each of the catalog's examples gives the same pattern", async () => {
  const lost = [];
  for (const text of patterns().flatMap(({ examples }) => examples.match)) {
    const { report } = await bundle(["trace"], { texts: new Map([["trace", text]]) });
    lost.push(...report.warnings.filter((warning) => warning.includes("after redaction")));
  }
  expect(lost).toEqual([]);
}, 60_000);
