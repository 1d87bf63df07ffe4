// What the lab's trials do not show: other releases, settings and inputs.
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkUpgrade } from "../../../src/api/upgrade.js";
import { scratch, scratchFile } from "../../support/scratch.js";
import { pairs, refusedTable, seeded } from "../../support/upgrades.js";

const plain = (properties = {}) => seeded("0.15.0", "plain", properties);
const check = (table, to, settings = null, from = undefined) =>
  checkUpgrade(table, to, { from, ...(settings && { hoodieConf: pairs(settings) }) });
const finding = async (id, ...args) => (await check(...args)).findings.find((one) => one.id === id);
const ids = async (...args) => (await check(...args)).findings.map(({ id }) => id);

test("puts what fails first, then what changes, then what lasts", async () => {
  expect(await ids(seeded("0.15.0", "complex"), "1.1.1")).toEqual([
    "complex-key-encoding",
    "late-updates",
    "table-version-raised",
    "incremental-by-completion-time",
    "column-stats-built",
  ]);
});

test("without the writer's settings, says so, and does not pass the rules that need them", async () => {
  const { checked, notExamined, findings } = await check(plain(), "1.1.1");
  expect(checked.filter(({ status }) => status === "missing-evidence").map(({ id }) => id)).toEqual([
    "class-removed",
    "value-removed",
    "setting-ignored",
    "setting-renamed",
  ]);
  expect(notExamined[0]).toContain("--props");
  expect(findings[0]).toMatchObject({ unconfirmed: true, title: expect.stringMatching(/^Unless the writer/) });
});

test("does not guess the form of keys that it cannot read", async () => {
  const copy = scratch();
  cpSync(join(seeded("0.15.0", "complex"), ".hoodie"), join(copy, ".hoodie"), { recursive: true });
  const found = await finding("complex-key-encoding", copy, "1.1.1");
  expect(found).toMatchObject({ effect: "fails", action: expect.stringContaining("_hoodie_record_key") });
  expect(found.changes).toBeUndefined();
  expect(await finding("complex-key-encoding", copy, "1.0.2")).toMatchObject({ effect: "changes", unconfirmed: true });
  expect(await finding("complex-key-encoding", copy, "1.0.2", null, "0.15.0")).toBeUndefined();
});

test("sees what a refused upgrade has left", async () => {
  expect(await ids(refusedTable(), "1.1.1")).toContain("half-upgraded");
});

test("a table below version 6 must go through 0.14 or 0.15", async () => {
  const old = plain({ "hoodie.table.version": 5 });
  expect(await finding("table-version-unsupported", old, "1.2.0")).toMatchObject({ effect: "fails" });
  expect(await ids(old, "0.15.0")).toEqual(["table-version-raised"]);
});

test("a partition named default stops the step to version 5", async () => {
  const old = plain({ "hoodie.table.version": 4 });
  expect(await ids(old, "0.15.0")).not.toContain("default-partition");
  mkdirSync(join(old, "default"));
  writeFileSync(join(old, "default/.hoodie_partition_metadata"), "");
  expect((await ids(old, "0.15.0"))[0]).toBe("default-partition");
  expect(await ids(old, "0.15.0", { "hoodie.skip.default.partition.validation": true })).not.toContain(
    "default-partition",
  );
});

test("a table that is newer than the release is all that is reported", async () => {
  expect(await ids(plain({ "hoodie.table.version": 9 }), "0.15.0")).toEqual(["table-version-unsupported"]);
});

test("names a class that is gone, and leaves the user's own alone", async () => {
  const settings = {
    "hoodie.index.class": "org.apache.hudi.index.hbase.SparkHoodieHBaseIndex",
    "hoodie.datasource.write.payload.class": "com.acme.Payload",
  };
  const { findings, checked, notExamined } = await check(plain(), "1.2.0", settings);
  expect(findings.filter(({ id }) => id === "class-removed").map(({ title }) => title)).toEqual([
    expect.stringContaining("SparkHoodieHBaseIndex"),
  ]);
  expect(checked).toContainEqual(expect.objectContaining({ id: "late-updates", status: "missing-evidence" }));
  expect(notExamined.join()).toContain("hoodie.datasource.write.payload.class");
  expect(await ids(plain(), "1.0.2", settings)).not.toContain("class-removed");
});

test("tells a setting that is ignored from one that is only renamed", async () => {
  const settings = { "hoodie.cleaner.commits.retained": 50, "hoodie.archive.merge.enable": true };
  const titles = async (to) =>
    (await check(plain(), to, settings)).findings.filter(({ id }) => id === "setting-ignored");
  expect((await titles("1.0.1"))[0].action).toContain("hoodie.clean.commits.retained");
  expect((await titles("1.2.0")).map(({ title }) => title)).toEqual([
    expect.stringContaining("hoodie.archive.merge.enable"),
  ]);
  expect((await finding("setting-renamed", plain(), "1.2.0", settings)).detail).toContain(
    "hoodie.clean.commits.retained",
  );
});

test("reports a changed default only where it bears on the writer", async () => {
  const inserts = { "hoodie.datasource.write.operation": "insert" };
  const key = "hoodie.merge.allow.duplicate.on.inserts";
  expect(await finding("default-changed", plain(), "0.15.0", inserts, "0.14.0")).toMatchObject({
    changes: [{ key, proposed: "false" }],
  });
  expect(await ids(plain(), "0.15.0", { ...inserts, [key]: false }, "0.14.0")).toEqual([]);
  expect(await ids(plain(), "0.15.0", { "hoodie.datasource.write.operation": "upsert" }, "0.14.0")).toEqual([]);
});

test.each([
  ["pending-write", "pending-write"],
  ["pending-overwrite", "pending-write"],
  ["pending-compaction", "pending-service"],
  ["pending-clustering", "pending-service"],
])("finds the work in %s", async (table, id) => {
  expect((await ids(seeded("0.15.0", table), "1.1.1")).filter((one) => one.startsWith("pending"))).toEqual([id]);
});

test("takes a line for its newest release, and refuses what it does not know", async () => {
  expect((await check(plain(), "1.0")).release).toBe("1.0.2");
  expect((await check(plain(), "1.1.0-amzn-0")).notExamined.join()).toContain("taken to be like 1.1.1");
  for (const release of ["0.12.0", "2.0.0"])
    await expect(check(plain(), release)).rejects.toThrow("Give a release from 0.14.0");
  await expect(check(plain(), "latest")).rejects.toThrow("is not a Hudi version");
  await expect(check(plain(), "1.0.2", null, "1.1.1")).rejects.toThrow("no upgrade");
});

test("a key that is set to a variable is not taken to be at its default", async () => {
  const code =
    "opts = {'hoodie.table.name': 't', 'hoodie.datasource.write.payload.class': PAYLOAD}\ndf.write.format('hudi').options(**opts)";
  const { checked, notExamined } = await checkUpgrade(plain(), "1.1.1", { props: scratchFile(code, "job.py") });
  expect(checked).toContainEqual(expect.objectContaining({ id: "late-updates", status: "missing-evidence" }));
  expect(notExamined[0]).toContain("hoodie.datasource.write.payload.class");
});
