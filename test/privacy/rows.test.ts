import { expect, test } from "vitest";
import { diagnose, redacted, tableDuplicates, tableDuplicatesQuery, tableRecord } from "../../src/index.js";
import { Redaction } from "../../src/privacy/redaction.js";
import { loss } from "../support/losses.js";
import { storedStates } from "../support/row-tables.js";

const { table } = storedStates("causes")["partition-changed-0.15.0"];

test("an error hides partitions whose names are ordinary words", async () => {
  const refusal = redacted((options) => tableDuplicates(table, { ...options, partitions: ["closed"] }));
  await expect(refusal).rejects.toThrow(
    /^The table has no partition "value_\w+"\. It has "value_\w+" and "value_\w+"\.$/,
  );
});

test("our own SQL keeps everything outside its strings, and loses the table's path", async () => {
  const outsideStrings = (sql) => sql.replace(/'[^']*'/g, "''");
  for (const call of [tableDuplicatesQuery, tableDuplicates]) {
    const reports = [await call(table), await redacted((options) => call(table, options))];
    const [plain, hidden] = reports.map((report) => (report.repair ?? report).sql);
    expect(outsideStrings(hidden)).toBe(outsideStrings(plain));
    expect(hidden).not.toContain("partition-changed-0.15.0");
  }
});

const NUMBERS = ["0", "1", "-1", "9", "96", "96.0", "2024-03-01", "20240301120000", "1.2.3"];
const WORDS = ["true", "upsert", "ts", "the table has no row", "a` is `b", "two\nlines"];

test.each([...NUMBERS, ...WORDS])("%j is hidden as a key, an ordering value and a partition", (value) => {
  for (const field of ["recordKey", "orderingValue", "incomingValue", "storedValue", "partition"]) {
    const report = { kind: "table-record", answer: `\`${value}\` has one row.`, columns: ["ts"], [field]: value };
    const hidden = new Redaction().report(report);
    expect(hidden[field], field).toMatch(/^(?:value|partition)_\w{10}$/);
    expect(hidden.answer, field).toBe(`\`${hidden[field]}\` has one row.`);
  }
});

test("the folders of a quoted data file are hidden, whatever their words", () => {
  const file = "00000000-4153-4a69-aa80-105938ab23ba-0_0-307-591_20270102125645042.parquet";
  expect(new Redaction().text(`\`new table/7/${file}\``)).toMatch(/^`path_\w+\/path_\w+\/0000/);
});

test("no sentence about real tables quotes a key, an ordering value or a partition", async () => {
  const causes = Object.values(storedStates("causes"));
  const symptom = (name, symptom) => (options) => diagnose([loss(name).table], { ...options, symptom });
  const calls = [
    ...causes.map((state) => (options) => tableDuplicates(state.table, options)),
    ...["0", "1", "9"].map((key) => (options) => tableRecord(loss("text-ordering").table, key, options)),
    ...["overwrite-partition", "dropped-partition", "global-index"].map((name) => symptom(name, "missing-rows")),
    symptom("text-ordering", "not-updated"),
  ];
  for (const call of calls) {
    const quoted = JSON.stringify(await redacted(call)).match(/`[^`]*`/g) ?? [];
    expect(quoted.filter((text) => /^`(?:id:|p|day)?[\d.-]+`$/.test(text))).toEqual([]);
  }
});
