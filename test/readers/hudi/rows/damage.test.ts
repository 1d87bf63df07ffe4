import { readFileSync, writeFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { tableDuplicates, tableRecord } from "../../../../src/api/table-rows.js";
import { copyOfTable, dataFilesIn, storedStates } from "../../../support/row-tables.js";

const RUNS = Number(process.env.FUZZ_RUNS ?? 8);
const states = Object.values(storedStates("states")).filter(({ name }) => !name.startsWith("1.1.1"));
const withOption = (key, value) =>
  states.find(
    ({ table, spark }) => spark.options[key] === value && dataFilesIn(table).some((path) => path.includes(".log.")),
  );

const damage = fc.record({
  file: fc.nat(),
  cut: fc.option(fc.nat(), { freq: 2, nil: null }),
  bytes: fc.array(fc.tuple(fc.nat(), fc.constantFrom(0, 1, 0x7f, 0x80, 0xff), fc.integer({ min: 1, max: 6 })), {
    minLength: 1,
    maxLength: 3,
  }),
});

test.each([
  ["hoodie.parquet.compression.codec", "uncompressed"],
  ["hoodie.parquet.compression.codec", "snappy"],
  ["hoodie.parquet.compression.codec", "zstd"],
  ["hoodie.parquet.compression.codec", "lz4"],
  ["hoodie.parquet.compression.codec", "gzip"],
  ["hoodie.logfile.data.block.format", "parquet"],
])("damage to the data files of a table with %s=%s ends in a report", { timeout: 600_000 }, async (key, value) => {
  const state = withOption(key, value);
  const table = copyOfTable(state);
  const files = dataFilesIn(table);
  const property = fc.asyncProperty(damage, async ({ file, cut, bytes }) => {
    const path = files[file % files.length];
    const sound = readFileSync(path);
    const damaged = Buffer.from(sound);
    for (const [at, byte, length] of bytes)
      damaged.subarray(at % sound.length).fill(byte, 0, Math.min(length, sound.length - (at % sound.length)));
    writeFileSync(path, cut !== null && cut % 3 === 0 ? sound.subarray(0, cut % sound.length) : damaged);
    const [duplicates, record] = await Promise.all([
      tableDuplicates(table),
      tableRecord(table, state.spark.live[0][1]),
    ]);
    writeFileSync(path, sound);
    expect(duplicates.rows === null).toBe(duplicates.unread.length > 0);
    expect(record.answer).toBeTruthy();
    // Logs have no checksum. Parquet pages do, so a figure from a damaged base file is right or unknown.
    if (path.endsWith(".parquet")) expect([null, state.spark.counts.rows]).toContain(duplicates.rows);
  });
  await fc.assert(property, { seed: 16, numRuns: RUNS, endOnFailure: true });
});
