import { expect, test } from "vitest";
import { redacted, tableDuplicates, tableDuplicatesQuery } from "../../src/index.js";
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
