import { join } from "node:path";
import { expect, test } from "vitest";
import { checkConfig } from "../../../src/api/config.js";
import { phases } from "../../../src/api/phases.js";
import { cli } from "../../support/cli.js";
import { recording } from "../../support/recordings.js";
import { scratch, scratchFile } from "../../support/scratch.js";

const titles = ({ findings }) => findings.filter(({ severity }) => severity !== "info").map(({ title }) => title);

test("options are recovered from an event log, and held against the table", async () => {
  const { eventLog, table } = recording("changed-key-1.2.0");
  const report = await checkConfig([eventLog, table()]);
  expect(report.hudiVersion).toBe("1.2.0");
  expect(titles(report)).toEqual(["The writer's record key is `id`, but the table's is `trip_id`."]);
});

test("the writes of another table are not held against this one", async () => {
  const { eventLog, table } = recording("two-tables-0.15.0");
  expect(titles(await checkConfig([eventLog, table()]))).toEqual([]);
});

test("a file as Windows saves it reads like a clean one", async () => {
  const clean = "hoodie.parquet.max.file.size=300MB\nhoodie.metadata.enable=true\n";
  const saved = `\ufeffOur settings\r\n\r\n${clean.replaceAll("\n", "\r\n")}`;
  const [first, second] = await Promise.all([clean, saved].map((text) => checkConfig([scratchFile(text)])));
  expect(titles(first)).toHaveLength(1);
  expect(titles(second)).toEqual(titles(first));
});

test("a misspelled secret's value is not printed, and --fail-on sets the exit code", async () => {
  const file = scratchFile("hoodie.datasource.hive_sync.passwords=hunter2\nhoodie.table.name=t\n");
  const { code, stdout } = await cli(["config", "check", file, "--fail-on", "warning"]);
  expect(stdout).toContain("Spell it `hoodie.datasource.hive_sync.password`");
  expect(stdout).not.toContain("hunter2");
  expect(code).toBe(3);
});

test("a table's properties alone are refused with what to add", async () => {
  const folder = scratch({ "hoodie.properties": "hoodie.table.name=t\nhoodie.table.version=6\n" });
  await expect(checkConfig([join(folder, "hoodie.properties")])).rejects.toThrow("Give the job's config");
});

test("settings of the session are named as ignored, and the write did ignore them", async () => {
  const { eventLog } = recording("py-conf-set-1.2.0");
  expect((await checkConfig([eventLog])).findings.map(({ id }) => id)).toEqual(["session-setting", "spark-prefix"]);
  const upsert = (await phases(eventLog)).operations.findLast(({ type }) => type === "upsert");
  expect(upsert.index).toMatch(/simple/i);
  expect(upsert.settings.map(({ key }) => key)).not.toContain("hoodie.index.type");
});

test("a comment after a value is part of it, and `error` names the gravest severity", async () => {
  const file = scratchFile("hoodie.parquet.max.file.size=125829120 # 120MB\n");
  const { code, stdout } = await cli(["config", "check", file, "--fail-on", "error"]);
  expect(stdout).toMatch(/Set +`hoodie.parquet.max.file.size=125829120`/);
  expect(code).toBe(3);
});
