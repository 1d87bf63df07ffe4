import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { diagnoseTexts, trace } from "../../reports/diagnose/support.js";
import { LOG_FORMS } from "../../support/log-forms.js";
import { recording } from "../../support/recordings.js";

const FAILED = [
  ...["changed-key-1.2.0", "corrupt-file-compaction-1.2.0", "decimal-scale-0.15.0", "deleted-base-file-1.2.0"],
  ...["driver-result-size-1.2.0", "dropped-column-1.2.0", "executor-oom-source-1.2.0", "executor-oom-write-0.15.0"],
  ...["no-lock-provider-0.15.0", "null-key-1.2.0", "private-failure-0.15.0", "retyped-column-0.15.0"],
  ...["size-literal-1.2.0", "user-code-1.2.0", "write-conflict-1.2.0"],
];
const choices = fc.record({
  multiline: fc.boolean(),
  newestFirst: fc.boolean(),
  delimiter: fc.constantFrom(",", ";", "\t", "|"),
  crlf: fc.boolean(),
  columns: fc.constantFrom(72, 80, 100, 120, 132, 200),
});
const DEFAULTS = { delimiter: ",", columns: 80 };

/** The start of a recorded driver log and its end, which is enough to fill several blocks. */
function logOf(name) {
  const lines = readFileSync(recording(name).driverLog, "utf8").split("\n");
  return lines.toSpliced(100, Math.max(0, lines.length - 900)).join("\n");
}

async function answerFor(text) {
  const report = await diagnoseTexts({ log: text });
  const { outcome, attribution, cause, phase, operation, instant, table, steps, findings, evidence } = report;
  return {
    ...{ outcome, phase, operation, instant, table, steps, kinds: evidence[0].kinds },
    cause: cause && [cause.class, cause.message.slice(0, 30), cause.firstHudiFrame],
    attribution: [attribution.id, attribution.confidence, attribution.details, attribution.origin],
    findings: findings.map(({ id }) => id),
  };
}

describe("a failed job's log gives the same diagnosis", () => {
  test.each(Object.keys(LOG_FORMS).map((form, seed) => [form, seed]))("as %s", async (form, seed) => {
    for (const [name, chosen] of fc.sample(fc.tuple(fc.constantFrom(...FAILED), choices), { seed, numRuns: 3 })) {
      const log = logOf(name);
      const plain = await answerFor(log);
      expect.soft(plain.outcome, name).toBe("failed");
      expect.soft(await answerFor(LOG_FORMS[form](log, chosen)), `${name} ${JSON.stringify(chosen)}`).toEqual(plain);
    }
  });

  test("when the lines of one instant keep their order in an export that runs newest first", async () => {
    const log = logOf("null-key-1.2.0");
    const events = log.trimEnd().split(/\n(?=\d\d\/)/);
    const rows = events.map((event, time) =>
      event.split("\n").map((message) => JSON.stringify({ timestamp: time + 1, message })),
    );
    expect(await answerFor(rows.reverse().flat().join("\n"))).toEqual(await answerFor(log));
  });

  test("when its lines are reversed, and the traces of its last second fill the sample", async () => {
    const log = readFileSync(recording("null-element-1.1.1").driverLog, "utf8").replace(
      /^\d\d\/\S+ \S+/gm,
      "24/01/01 10:00:00",
    );
    expect(await answerFor(log.split("\n").reverse().join("\n"))).toEqual(await answerFor(log));
  });

  test("when a JSON export is cut off, or is saved as two pages", async () => {
    const log = logOf("null-key-1.2.0");
    const page = (text) => LOG_FORMS["Logs Insights JSON"](text, DEFAULTS);
    const middle = log.indexOf("\n", log.length / 2) + 1;
    expect(await answerFor(page(log).slice(0, -150))).toEqual(await answerFor(log));
    expect(await answerFor(`${page(log.slice(0, middle))}\n${page(log.slice(middle))}`)).toEqual(await answerFor(log));
  });
});

test("an export that was pasted between fences, or saved with old Mac line ends", async () => {
  const log = logOf("no-lock-provider-0.15.0");
  const plain = await answerFor(log);
  expect(await answerFor(`\`\`\`json\n${LOG_FORMS["Livy JSON"](log)}\n\`\`\`\n`)).toEqual(plain);
  expect(await answerFor(LOG_FORMS["Datadog CSV"](log, DEFAULTS).replaceAll("\n", "\r"))).toEqual(plain);
});

test("the report says which forms were undone", async () => {
  const csv = LOG_FORMS["Datadog CSV"](logOf("null-key-1.2.0"), { ...DEFAULTS, newestFirst: true });
  expect((await diagnoseTexts(csv)).evidence[0].readAs).toContain("(exported as CSV, newest first; line numbers");
});

test.each([
  ["a table that a job printed", `27/01/02 04:01:07 INFO Job: rows\n${`+${"-".repeat(78)}+\n`.repeat(5)}`],
  ["a logger that separates its fields with bars", "2027-01-02 04:01:07 | ERROR | Job | it failed\n".repeat(9)],
  ["a trace whose message has several lines", trace("java.lang.Error: bad rows", "a, b", "c, d", "@a.B.c", "@a.B.d")],
  [
    "a config in JSON with a key named `log`",
    '{\n"hoodie.table.name": "trips",\n"log": "debug",\n"hoodie.index.type": "SIMPLE"\n}',
  ],
])("%s is read as it stands", async (_, text) => {
  expect((await diagnoseTexts(text)).evidence[0].readAs).not.toContain("line numbers");
});

test("a trace in a list of lines, as Python prints it, is read", async () => {
  const lines = [
    "org.apache.hudi.exception.HoodieWriteConflictException: java.util.ConcurrentModificationException: Cannot resolve conflicts for overlapping writes",
    String.raw`\tat org.apache.hudi.client.utils.TransactionUtils.resolveWriteConflictIfAny(TransactionUtils.java:89)`,
  ];
  const { cause } = await diagnoseTexts({ log: `['${lines.join("', '")}']\n` });
  expect(cause.message).toBe("Cannot resolve conflicts for overlapping writes");
});
