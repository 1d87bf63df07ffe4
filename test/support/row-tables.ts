// Tables with their rows, which the scripts in fixtures/lab/rows made, each beside Spark's reading of it.
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect } from "vitest";
import { tableDuplicates, tableRecord } from "../../src/api/table-rows.js";
import { unpackedOnce } from "./recordings.js";
import { scratch } from "./scratch.js";

export const ROW_SAMPLES = fileURLToPath(new URL("../../fixtures/samples/rows", import.meta.url));

/** By name. */
export const statesIn = (folder) =>
  Object.fromEntries(
    readdirSync(folder).map((name) => [
      name,
      {
        name,
        table: join(folder, name, "table"),
        spark: JSON.parse(readFileSync(join(folder, name, "spark.json"), "utf8")),
      },
    ]),
  );

/** `states` has random histories, and `causes` a table for each cause of duplicates. */
export const storedStates = (name) => statesIn(unpackedOnce(join(ROW_SAMPLES, `${name}.tar.br`)));

export function copyOfTable({ table }) {
  const copy = join(scratch(), "table");
  cpSync(table, copy, { recursive: true, preserveTimestamps: true });
  return copy;
}

export const dataFilesIn = (table) =>
  readdirSync(table, { recursive: true, encoding: "utf8" })
    .filter((path) => /\.parquet$|\.log\.\d/.test(path) && !path.startsWith(".hoodie/"))
    .sort()
    .map((path) => join(table, path));

/** The four counts, a cause for every repeat, and the live rows of some keys. */
export async function expectSparksReading({ name, table, spark }, keysToLookUp) {
  const report = await tableDuplicates(table);
  expect.soft(report, name).toMatchObject(spark.counts);
  expect
    .soft(report.causes.length > 0, name)
    .toBe(spark.counts.rows > spark.counts.keys || report.counted.respelledKeys > 0);
  expect
    .soft(
      report.checked.filter(({ status }) => status === "rule-error"),
      name,
    )
    .toEqual([]);
  const keys = [...new Set(spark.live.map(([, key]) => key))];
  for (const key of keys.filter((_, index) => index % Math.ceil(keys.length / keysToLookUp) === 0)) {
    const { liveRows } = await tableRecord(table, key);
    expect.soft(liveRows, `${name}, key ${key}`).toBe(spark.live.filter((row) => row[1] === key).length);
  }
}

/** For each table of `causes.py`: its cause, its keys, and which of its commits began it. */
const CAUSES = {
  "partition-changed": ["partition-changed", 12, 1],
  "overlapping-writers": ["overlapping-writers", 15, 2],
  "bulk-insert-again": ["no-lookup", 20, 2],
  "insert-of-stored-keys": ["no-lookup", 10, 1],
  "one-batch": ["one-batch", 7, 1],
  "one-upsert-batch": ["one-batch", 7, 0],
  "timestamp-key": ["key-spelling", 10, 1],
  "key-prefix": ["key-spelling", 10, 1],
  "bucket-count-changed": ["bucket-count", 24, 1],
  "index-changed": ["index-missed", 10, 2],
  "stray-file": ["stray-file", 15, 0],
  "partition-respelled": ["partition-spelling", 10, 1],
  "daily-snapshots": ["by-design", 30, 1],
  "history-cleaned": ["history-gone", 10, 3],
};

export async function expectCause({ name, table, spark }) {
  const [cause, keys, commit] = CAUSES[name.replace(/-[\d.]+$/, "")];
  const report = await tableDuplicates(table);
  expect.soft(report, name).toMatchObject({ ...spark.counts, causes: [{ cause, keys, began: spark.commits[commit] }] });
}

/** `causes.py` ran the repair, the faulty write on the copy with the proposed settings, and the query of `--sql`. */
export async function expectAdviceToHold({ name, table, spark }) {
  expect.soft(spark.adviceFailed, name).toBeUndefined();
  const texts = new Map([["pasted", spark.pasted]]);
  expect
    .soft(await tableDuplicates(join(table, ".hoodie"), { result: "pasted", texts }), name)
    .toMatchObject(spark.counts);
  if (name.startsWith("daily-snapshots")) return expect.soft(spark.repaired, name).toBeUndefined();
  const newestOfId = new Map(spark.live.toSorted((a, b) => a[3] - b[3]).map(([, , id, ts]) => [id, `${id} ${ts}`]));
  expect
    .soft(spark.repaired?.live.map(([, , id, ts]) => `${id} ${ts}`).sort(), name)
    .toEqual([...newestOfId.values()].sort());
  if (spark.writtenAgain) expect.soft(spark.writtenAgain.counts.rows, name).toBe(spark.writtenAgain.ids);
}
