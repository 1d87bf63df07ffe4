import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { LocalFile } from "../../../../src/io/local.js";
import { memoryFile } from "../../../../src/io/memory.js";
import { logBlocks, streamLogBlocks } from "../../../../src/readers/hudi/log-blocks.js";
import { mayHoldKey } from "../../../../src/readers/hudi/rows/bloom-filter.js";
import { readKryoDeletes } from "../../../../src/readers/hudi/rows/kryo-deletes.js";
import { openParquet } from "../../../../src/readers/hudi/rows/parquet-file.js";
import { decodePositions } from "../../../../src/readers/hudi/rows/positions.js";
import { compareOrdering, Decimal } from "../../../../src/readers/hudi/rows/values.js";
import { dataFilesIn, ROW_SAMPLES, storedStates } from "../../../support/row-tables.js";

// Hudi 0.14.0's `SerializationUtils`, with which it reads the delete blocks of 0.13, wrote these.
const kryo = JSON.parse(readFileSync(join(ROW_SAMPLES, "kryo-deletes.json"), "utf8"));
const deletes = (name) => readKryoDeletes(Buffer.from(kryo[name], "hex"));

test("Kryo delete blocks give their keys, in ASCII or not, and objects that they repeat", () => {
  expect(deletes("plain").map(({ key, ordering }) => [key, ordering])).toEqual(
    ["key-1", "2", "schlüssel-é€", "x".repeat(70)].map((key) => [key, null]),
  );
  expect(deletes("shared").map(({ key }) => key)).toEqual(["k1", "k1"]);
  expect(deletes("keys").map(({ key }) => key)).toEqual(["k1", "k2"]);
});

test("Kryo delete blocks give each type of ordering value", () => {
  const values = (name) =>
    deletes(name)
      .map(({ ordering }) => String(ordering))
      .join(" ");
  expect(values("values")).toBe(
    "5 -3 1800000000000 2.5 2027-01-02 z utf true 1800000000000000 20833 20820 1800000000001000",
  );
  expect(values("decimal")).toBe("12.25 0 -1.5");
});

test("row positions are read from each kind of Roaring container", () => {
  const shorts = (...values) => Buffer.from(Uint16Array.of(...values).buffer);
  const bitmap = (...parts) => Buffer.concat([shorts(1, 0, 0, 0, 0, 0), ...parts]).toString("base64");
  const array = bitmap(shorts(12346, 0, 1, 0, 1, 2, 0, 0, 3, 5, 9));
  expect(decodePositions(array, 3)).toEqual([65_539, 65_541, 65_545]);
  const run = bitmap(shorts(12347, 0), Buffer.of(1), shorts(0, 3, 1, 10, 3));
  expect(decodePositions(run, 4)).toEqual([10, 11, 12, 13]);
  const bits = bitmap(shorts(12346, 0, 1, 0, 0, 32_767, 0, 0), Buffer.alloc(8192, 0b01010101));
  expect(decodePositions(bits, 32_768)).toEqual(Array.from({ length: 32_768 }, (_, index) => 2 * index));
  expect(() => decodePositions(run, 3)).toThrow("more row positions than records");
});

test("ordering values compare exactly past 2^53, across scales, and field by field", () => {
  expect(compareOrdering(2n ** 60n + 1n, 2n ** 60n)).toBe(1);
  expect(compareOrdering(new Decimal(150n, 2), new Decimal(1_500_000n, 6))).toBe(0);
  expect(compareOrdering([1, "b"], [1n, "c"])).toBe(-1);
  expect(compareOrdering("9", "10")).toBe(1);
});

test("a base file's bloom filter has each of its keys, and few others", async () => {
  const { table } = storedStates("causes")["timestamp-key-0.14.0"];
  for (const path of dataFilesIn(table)) {
    const file = await openParquet(new LocalFile(path));
    const [group] = file.rowGroups;
    const column = await group.column("_hoodie_record_key");
    const keys = Array.from({ length: group.rows }, (_, row) => column.valueAt(row));
    expect(keys.filter((key) => !mayHoldKey(file, key))).toEqual([]);
    expect(keys.filter((key) => mayHoldKey(file, `${key}x`))).toEqual([]);
  }
});

test("a log that is longer than one read gives the same blocks, around damage too", async () => {
  const { table } = storedStates("causes")["insert-of-stored-keys-0.14.0"];
  const log = readFileSync(dataFilesIn(table).find((path) => path.includes(".log.")));
  const many = Buffer.concat(Array(Math.ceil(17e6 / log.length)).fill(log));
  const bytes = Buffer.concat([many, log.subarray(0, 40), many]);
  const summary = ({ type, content }) => `${type} ${content.length}`;
  const streamed = [];
  for await (const block of streamLogBlocks(memoryFile({ name: "", location: "", modified: null }, bytes)))
    streamed.push(summary(block));
  expect(streamed.join()).toBe(Array.from(logBlocks(bytes), summary).join());
  expect(streamed.filter((block) => block.startsWith("corrupt"))).toEqual(["corrupt 40"]);
});
