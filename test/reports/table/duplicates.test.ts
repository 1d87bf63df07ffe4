import { copyFileSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Ajv } from "ajv";
import { create } from "tar";
import { expect, test } from "vitest";
import { redacted, tableDuplicates, tableDuplicatesQuery, tableRecord } from "../../../src/index.js";
import { sqlColumn, sqlString } from "../../../src/reports/table/duplicates/sql.js";
import { cli } from "../../support/cli.js";
import { copyOfTable, dataFilesIn, expectAdviceToHold, expectCause, storedStates } from "../../support/row-tables.js";
import { scratch } from "../../support/scratch.js";
import { touchAll } from "../../support/tables.js";

const causes = storedStates("causes");
const states = storedStates("states");
const replayed = causes["bulk-insert-again-0.14.0"];
const moved = causes["partition-changed-1.1.1"];

function editProperties(table, from, to) {
  const path = join(table, ".hoodie/hoodie.properties");
  writeFileSync(path, readFileSync(path, "utf8").replace(from, to));
}

test("each cause is named with its keys and its commit, through later updates, compaction and clustering", async () => {
  expect(Object.keys(causes).length).toBeGreaterThan(20);
  for (const table of Object.values(causes)) await expectCause(table);
});

test("the recorded repairs left one row for each record, and the query's result gives Spark's counts", async () => {
  for (const table of Object.values(causes).filter(({ spark }) => spark.pasted)) await expectAdviceToHold(table);
});

test("the command leads with the cause, the count and the commit, and exits with 0", async () => {
  const { code, stdout } = await cli(["table", "duplicates", replayed.table], { env: { COLUMNS: "400" } });
  expect(code).toBe(0);
  expect(stdout.split("\n")[1]).toContain(`Bulk insert ${replayed.spark.commits[2]} wrote 20 keys again`);
  expect(stdout).toContain("hoodie.datasource.write.operation=upsert");
  expect(stdout).not.toMatch(/\b(DELETE|DROP|OVERWRITE|UPDATE)\b/);
});

test("the bucket counts before and after are worked out from the keys", async () => {
  expect((await tableDuplicates(causes["bucket-count-changed-0.14.0"].table)).answer).toContain("from 2 to 5");
});

test("snapshots by design get no global index and no repair", async () => {
  const report = await tableDuplicates(causes["daily-snapshots-0.14.0"].table);
  expect(report).toMatchObject({ verdict: "by-design", repair: null });
  expect(report.causes[0].changes).toBeUndefined();
  const strict = { thresholds: { "keys-across-partitions.mostKeys": 0.99 } };
  expect((await tableDuplicates(causes["daily-snapshots-0.14.0"].table, strict)).causes[0].cause).toBe(
    "partition-changed",
  );
});

test("where history is cleaned away, it names the insert that could have done it, and claims no more", async () => {
  const { table, spark } = causes["history-cleaned-0.14.0"];
  const [cause] = (await tableDuplicates(table)).causes;
  expect(cause.beganIsExact).toBe(false);
  expect(cause.detail).toContain(`insert ${spark.commits[1]} looked no key up`);
});

test("a replaced file group that is live again, because its commit has left the timeline, is the cause", async () => {
  const { spark } = causes["one-batch-0.14.0"];
  const table = copyOfTable(causes["one-batch-0.14.0"]);
  // Readers take a clustering that is older than the timeline for a commit like any other.
  const clustering = readdirSync(join(table, ".hoodie")).find((name) => name.endsWith(".replacecommit"));
  const path = join(table, ".hoodie", clustering);
  renameSync(path, path.replace(".replacecommit", ".commit"));
  for (const state of ["requested", "inflight"]) rmSync(`${path}.${state}`);
  const { rows, causes: found } = await tableDuplicates(table);
  expect(rows).toBe(2 * spark.counts.rows);
  expect(found[0]).toMatchObject({ cause: "replaced-group-is-live", keys: 45, began: spark.commits.at(-1) });
});

test("a copy that has lost its modification times does not deny that writers overlapped", async () => {
  const table = copyOfTable(causes["overlapping-writers-0.14.0"]);
  touchAll(table, Date.UTC(2030, 0, 1));
  const [{ title, detail }] = (await tableDuplicates(table)).causes;
  expect(title + detail).toMatch(/ran at the same time|two writers that overlap/);
});

test("a twin of a base file is not counted, and is named", async () => {
  const table = copyOfTable(causes["one-upsert-batch-0.14.0"]);
  const [file] = dataFilesIn(table);
  copyFileSync(file, file.replace(/_\d+-\d+-\d+_/, "_9-9-9_"));
  expect(await tableDuplicates(table)).toMatchObject({
    rows: 27,
    passedOver: [{ path: expect.stringMatching(/^p0\//) }],
  });
});

test("a custom payload makes the figures unknown, and the logs that it decides are named", async () => {
  const withLogs = Object.values(states).find(
    ({ name, table, spark }) =>
      name < "1" && spark.steps.at(-1) === "upsert" && dataFilesIn(table).some((path) => path.includes(".log.")),
  );
  const table = copyOfTable(withLogs);
  editProperties(table, /payload\.class=.*/, "payload.class=com.example.Payload");
  const report = await tableDuplicates(table);
  expect(report).toMatchObject({ rows: null, keys: null });
  expect(report.unread[0]).toEqual({
    path: expect.stringContaining(".log."),
    why: expect.stringContaining("com.example.Payload"),
  });
});

test("a table without its data files is never called free of duplicates", async () => {
  const table = copyOfTable(replayed);
  for (const file of dataFilesIn(table)) rmSync(file);
  expect(await tableDuplicates(table)).toMatchObject({ verdict: "unknown", rows: null });
  expect((await tableRecord(table, "35")).liveRows).toBeNull();
  const alone = join(scratch(), "copy");
  renameSync(join(table, ".hoodie"), alone);
  await expect(tableDuplicates(alone)).rejects.toThrow("Keys are in the data files");
});

test("a budget takes the last written partitions, and the answer says so", async () => {
  const { table } = causes["daily-snapshots-0.14.0"];
  const report = await tableDuplicates(table, { mostBytes: 1 });
  expect(report).toMatchObject({ rows: 31, coverage: { partitions: 1, partitionsInTable: 3 } });
  expect(report.answer).toContain("1 of 3 partitions");
  expect((await tableDuplicates(table, { partitions: ["2027-01-01/"] })).rows).toBe(29);
  await expect(tableDuplicates(table, { partitions: ["2027"] })).rejects.toThrow('no partition "2027"');
});

test("a tar gives the same counts, on stdin too, and progress reaches its total", async () => {
  const tar = await create({ cwd: dirname(moved.table), gzip: true }, ["table"]).concat();
  const { stdout } = await cli(["table", "duplicates", "-", "--json"], { input: tar });
  expect(JSON.parse(stdout)).toMatchObject({
    ...moved.spark.counts,
    repair: { path: "/path/to/the/partition_changed_deduplicated" },
  });
  const progress = [];
  await tableDuplicates(moved.table, { onProgress: (done, total) => progress.push(done === total) });
  expect(progress).toContain(true);
});

test("the query's result is read as a shell, a notebook or a file shows it", async () => {
  const rows = moved.spark.pasted
    .split("\n")
    .filter((line) => /\d/.test(line))
    .map((line) => line.match(/\w+/g));
  const names = ["measure", "first_commit", "later_commit", "total"];
  const forms = [
    rows.map((row) => row.join("\t")).join("\r\n"),
    rows.map((row) => row.join(";").replace(/\B(?=(?:\d{3})+\b)(?<=\d)/g, ".")).join("\n"),
    rows.map(([measure, ...numbers]) => `\x1b[1m${measure}\x1b[0m,${numbers.join(".0,")}.0`).join("\n"),
    `My result\n\n${[names, ...rows].map((row) => row.map((cell) => `"${cell.toUpperCase()}"`).join(";")).join("\n")}`,
    JSON.stringify(
      rows.map((row) => Object.fromEntries(names.map((name, index) => [name, row[index]]))),
      null,
      2,
    ),
    rows.map((row) => `Row(${names.map((name, index) => `${name}='${row[index]}'`).join(", ")})`).join(", "),
  ];
  const read = (text) => tableDuplicates(moved.table, { result: "pasted", texts: new Map([["pasted", text]]) });
  for (const form of forms)
    expect(await read(form), form).toMatchObject({
      ...moved.spark.counts,
      causes: [{ cause: "partition-changed", keys: 12 }],
    });
  await expect(read(forms[0].replace(/^keys.*/m, ""))).rejects.toThrow("no row for keys");
});

test("users' text stays text in SQL", () => {
  expect(sqlString("a'; drop \\ $" + "{x}\n")).toBe(String.raw`'a\u0027\u003b drop \u005c \u0024{x}\u000a'`);
  expect(sqlColumn("a`b.c d")).toBe("`a_b`.`c_d`");
});

test("redaction leaves no key, ordering value or partition value", async () => {
  const { table } = causes["timestamp-key-1.1.1"];
  const reports = [
    await tableDuplicates(table),
    await tableDuplicates(moved.table),
    await tableRecord(table, "2027-01-15 08:00:25"),
    await tableRecord(moved.table, "3"),
  ];
  const values = /18000000\d{8}|2027-01-15|08:00:|shipped|[`"]3[`"]/;
  for (const report of reports) {
    expect(JSON.stringify(report)).toMatch(values);
    expect(JSON.stringify(await redacted(async () => report))).not.toMatch(values);
  }
});

test("the reports fit their published schemas", async () => {
  for (const report of [
    await tableDuplicates(moved.table),
    await tableDuplicatesQuery(moved.table),
    await tableRecord(moved.table, "3"),
  ]) {
    const ajv = new Ajv({ strict: false });
    ajv.validate(
      JSON.parse(readFileSync(`docs/schemas/${report.kind}.json`, "utf8")),
      JSON.parse(JSON.stringify(report)),
    );
    expect(ajv.errors).toBeNull();
  }
});

test("a failed write's file that became older than the timeline is put down to that write", async () => {
  const { causes: found } = await tableDuplicates(states["0.14.0-2-4-5"].table);
  expect(found.find(({ cause }) => cause === "stray-file").title).toContain(
    "left by the failed write 20270102130549122",
  );
});
