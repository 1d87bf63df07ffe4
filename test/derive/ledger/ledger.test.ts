import { expect, test } from "vitest";
import { phases } from "../../../src/api/phases.js";
import { tableShow, tableTimeline } from "../../../src/api/table.js";
import { passesEveryRow } from "../../../src/derive/ledger/intake.js";
import { chooseFigures } from "../../../src/render/html/figures.js";
import { LEDGER_RULES } from "../../../src/rules/rows/index.js";
import { loss } from "../../support/losses.js";
import { recording } from "../../support/recordings.js";

const run = (name, options = {}) => phases(loss(name).eventLog, { tables: [loss(name).table], ...options });
const lastLedger = async (name) => (await run(name)).ledgers.at(-1).ledger;
const ledgerFindings = ({ findings }) => findings.filter(({ id }) => LEDGER_RULES.some((rule) => rule.id === id));

// The mixed batch has 30 updates, 10 more that lose, 15 deletes, 5 deletes of unknown keys, 20 new keys and 20 repeats.
test.each([
  [
    "mixed-cow",
    { read: 100, dropped: 20, taggedInserts: 25, taggedUpdates: 55, applied: 30, deleted: 20, countsAreExact: false },
  ],
  [
    "mixed-bucket-cow",
    { read: 100, dropped: 20, taggedInserts: 0, taggedUpdates: 80, inserted: 20, applied: 30, ignored: 10 },
  ],
  ["mixed-bucket-mor", { read: 100, dropped: 20, logged: 60, applied: null, ignored: null, deleted: 20 }],
  ["older-ordering", { read: 70, dropped: 0, taggedUpdates: 70, applied: 0, ignored: 70, countsAreExact: true }],
  ["short-key", { read: 400, dropped: 300, dropReason: "repeated-key", inserted: 100, taggedInserts: null }],
  ["dropped-inserts", { read: 100, dropped: 60, dropReason: "stored-key", inserted: 40 }],
  ["dropped-by-policy", { read: 100, dropped: 60, dropReason: "stored-key", inserted: 40 }],
  ["global-index", { read: 80, kept: 80, dropped: null, inserted: 80, deleted: 80 }],
])("the ledger of %s has what the job wrote", async (name, expected) => {
  expect(await lastLedger(name)).toMatchObject(expected);
});

test("a count that deletes of unknown keys blur is a lower bound", async () => {
  const { ignored } = await lastLedger("mixed-cow");
  expect(ignored).toBeGreaterThan(0);
  expect(ignored).toBeLessThanOrEqual(10);
});

test("rows that the job's own query removed are not put down to Hudi", async () => {
  const report = await run("healthy-filtered-source");
  expect(report.ledgers.map(({ ledger: { scanned, read, dropped } }) => [scanned, read, dropped])).toEqual([
    [600, 100, 0],
    [600, 100, 0],
    [null, null, null],
  ]);
  expect(ledgerFindings(report)).toEqual([]);
});

test.each(["cow-simple-0.14.0", "mor-bucket-0.15.0", "sql-dml-0.15.0"])(
  "every row of %s is accounted for",
  async (name) => {
    const report = await phases(recording(name).eventLog, { tables: [recording(name).table()] });
    expect(report.ledgers.length).toBeGreaterThan(2);
    for (const { ledger } of report.ledgers)
      expect(ledger.inserted + ledger.applied + ledger.logged + ledger.deleted).toBe(ledger.kept);
    expect(ledgerFindings(report)).toEqual([]);
  },
);

test("a large loss is a finding with no symptom, on each side of its threshold", async () => {
  expect(ledgerFindings(await run("short-key"))[0].title).toMatch(/read 400 rows and wrote 100: 300 were dropped/);
  expect(ledgerFindings(await run("mixed-cow"))).toEqual([]);
  const thresholds = { "rows-share-a-key.share": 0.2, "updates-ignored.share": 0.1, "updates-ignored.rows": 5 };
  expect(ledgerFindings(await run("mixed-cow", { thresholds })).map(({ id }) => id)).toEqual([
    "rows-share-a-key",
    "updates-ignored",
  ]);
});

test("the event log alone shows what deduplication dropped, and leaves the rest unknown", async () => {
  const { ledgers } = await phases(loss("mixed-cow").eventLog);
  expect(ledgers[1].ledger).toMatchObject({ read: 100, dropped: 20, kept: 80, inserted: null, ignored: null });
});

test("the timeline alone shows updates that were not applied, and the page draws them", async () => {
  const hoodie = `${loss("older-ordering").table}/.hoodie`;
  const timeline = await tableTimeline(hoodie);
  expect(timeline.instants.at(-1).ledger).toMatchObject({ read: null, dropped: null, ignored: 70 });
  for (const { findings } of [timeline, await tableShow(hoodie, "latest")])
    expect(findings[0].title).toMatch(/had 70 updates, and none was applied/);
  expect(chooseFigures(timeline).bars[0].bars.map(({ parts }) => parts)).toEqual([
    [{ fill: "inserted", value: 200 }],
    [{ fill: "dropped", value: 70 }],
  ]);
});

test.each([
  ["Project (4)\n+- LogicalRelation (3)\n\n(3) LogicalRelation\nArguments: parquet, [id#1]", true],
  ["Project (4)\n+- LogicalRelation (3)\n\n(3) LogicalRelation\nArguments: MergeOnReadSnapshotRelation(x)", false],
  ["Filter (4)\n+- Range (3)", false],
  ["Union (5)\n:- Range (3)\n+- LocalRelation (4)", false],
  ["LogicalRDD (3)", false],
])("the plan %j passes every row: %s", (query, expected) => {
  const plan = `== Physical Plan ==\nExecute SaveIntoDataSourceCommand (1)\n+- SaveIntoDataSourceCommand (2)\n+- ${query}`;
  expect(passesEveryRow(plan)).toBe(expected);
});
