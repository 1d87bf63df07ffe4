import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { tableFind, tableLayout, tableTimeline } from "../../../src/api/table.js";
import { LocalFile } from "../../../src/io/local.js";
import { Avro } from "../../../src/readers/hudi/avro.js";
import { parseCommit } from "../../../src/readers/hudi/commit.js";
import { ACTIONS } from "../../../src/readers/hudi/model.js";
import { decodeRecord, parseExactly, streamJson } from "../../../src/readers/hudi/records.js";
import { parsePlan, parseResult } from "../../../src/readers/hudi/services.js";
import { isCompletedWrite } from "../../../src/readers/hudi/table.js";
import { copyOf, recordedTable, sketch, TABLE_SAMPLES } from "../../support/tables.js";

const SEEDED = { seed: 4, numRuns: Number(process.env.FUZZ_RUNS ?? 60) };

test("64-bit values and NUL bytes survive Avro", () => {
  const schema = JSON.stringify({
    type: "record",
    name: "R",
    fields: [
      { name: "n", type: ["null", "long"], default: 0 },
      { name: "s", type: "string" },
    ],
  });
  const read = (varint) => ({ ...new Avro().decoder(schema)(Buffer.from(`02${varint}046100`, "hex")) });
  expect(read("feffffffffffffffff01")).toEqual({ n: "9223372036854775807", s: "a\0" });
  expect(read("ffffffffffffffffff01").n).toBe("-9223372036854775808");
  expect(read("fdffffffffffff1f").n).toBe(-Number.MAX_SAFE_INTEGER);
});

test("64-bit values survive JSON, and text that looks like one stays as it is", () => {
  const text = JSON.stringify({ a: 12345678901234568 });
  expect(parseExactly(`{"n" : 9223372036854775807, "text":${JSON.stringify(text)}}`)).toEqual({
    n: "9223372036854775807",
    text,
  });
});

test("a count that is too large for the bytes is refused", () => {
  expect(() => new Avro().decoder('{"type":"array","items":"long"}')(Buffer.from("feffffffff0f", "hex"))).toThrow(
    /cut off or damaged/,
  );
});

test("a streamed JSON commit equals one that is parsed whole", async () => {
  const table = await recordedTable("mor-bucket-0.15.0");
  const instant = (await table.instants()).findLast(isCompletedWrite);
  expect(parseCommit(await streamJson(new LocalFile(instant.files.completed.location)))).toEqual(
    await table.commit(instant),
  );
});

test("records of any shape give a commit, a plan and a result without failing", () => {
  const key = fc.constantFrom(
    "partitionToWriteStats",
    "operations",
    "clusteringPlan",
    "inputGroups",
    "slices",
    "partitionMetadata",
    "RollbackRequests",
    "extraMetadata",
    "hoodieRestoreMetadata",
    "p",
  );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.jsonValue({ maxDepth: 0 }),
      fc.array(tie("value"), { maxLength: 3 }),
      fc.dictionary(key, tie("value")),
    ),
  }));
  const property = fc.property(fc.dictionary(key, value), fc.constantFrom(...ACTIONS), (fields, action) => {
    const record = decodeRecord(Buffer.from(JSON.stringify(fields)), new Avro());
    expect(JSON.stringify([parseCommit(record), parsePlan(action, record), parseResult(action, record)])).toMatch(
      /^\[\{"operation"/,
    );
  });
  fc.assert(property, SEEDED);
});

const damage = fc.record({
  edits: fc.array(fc.tuple(fc.integer({ min: 0, max: 1e6 }), fc.uint8Array({ minLength: 1, maxLength: 6 })), {
    minLength: 1,
    maxLength: 4,
  }),
  cut: fc.option(fc.nat(), { freq: 2 }),
});

function damaged(original, { edits, cut }) {
  const bytes = Buffer.from(original);
  for (const [at, patch] of edits) Buffer.from(patch).copy(bytes, at % bytes.length);
  return bytes.subarray(0, cut === null ? undefined : cut % bytes.length);
}

const filesIn = (dir, pattern) =>
  readdirSync(dir)
    .filter((name) => pattern.test(name))
    .map((name) => join(dir, name));

function withHistory() {
  const files = readdirSync(join(TABLE_SAMPLES, "history")).map((name) => [
    `.hoodie/timeline/history/${name}`,
    readFileSync(join(TABLE_SAMPLES, "history", name)),
  ]);
  return sketch({ properties: "hoodie.table.version=9", files: Object.fromEntries(files) });
}

test.each([
  ["Avro instants", () => copyOf("services-1.2.0"), "timeline", /^\d+_/],
  ["JSON instants and properties", () => copyOf("sql-dml-0.15.0"), ".", /^(\d+\.\w*commit|hoodie\.properties)$/],
  ["the layout 1 archive", () => copyOf("healthy-archived-0.15.0"), "archived", /^\.commits/],
  ["the layout 2 history", withHistory, "timeline/history", /^\w/],
])("damage to %s ends in a report", async (_, make, folder, pattern) => {
  const table = make();
  const property = fc.asyncProperty(
    fc.constantFrom(...filesIn(join(table, ".hoodie", folder), pattern)),
    damage,
    async (file, harm) => {
      const original = readFileSync(file);
      writeFileSync(file, damaged(original, harm));
      const reports = await Promise.all([
        tableTimeline(table, { archived: true }),
        tableLayout(table),
        tableFind(table, "0000"),
      ]);
      writeFileSync(file, original);
      expect(reports.map(({ kind }) => kind)).toEqual(["table-timeline", "table-layout", "table-find"]);
    },
  );
  await fc.assert(property, { ...SEEDED, numRuns: SEEDED.numRuns / 3 });
});
