import fc from "fast-check";
import { expect, test } from "vitest";
import { countKeys } from "../../../src/derive/keys/count.js";
import { KeyTally } from "../../../src/derive/keys/key-tally.js";
import { KeyScanner } from "../../../src/derive/keys/scan.js";
import { Spelling } from "../../../src/derive/keys/spelling.js";
import { pageOfKeys } from "../../../src/readers/hudi/rows/key-page.js";
import { UnreadableFile } from "../../../src/readers/hudi/rows/unreadable.js";

const PAGE = 500;

/** Each slice is its partition and its keys. `onRead` is told of each slice that is opened. */
async function count(slices, { memory = 1 << 22, onRead = () => {} } = {}) {
  const reader = {
    async *liveKeys(keys, { wantsPage = () => true }) {
      onRead(keys);
      for (let page = 0; page < keys.length; page += PAGE) {
        if (wantsPage(page)) yield { page, keys: pageOfKeys(keys.slice(page, page + PAGE)), commitAt: () => null };
      }
    },
  };
  const live = slices.map(([partition, keys]) => ({ group: { partition }, slice: keys, bytes: 1 }));
  return countKeys(live, new KeyScanner(reader, { isRemote: false }), {
    spelling: new Spelling([], null),
    joinsSpellings: false,
    memory,
  });
}

function plainly(slices) {
  const partitionsOfKey = new Map();
  for (const [partition, keys] of slices)
    for (const key of keys) partitionsOfKey.set(key, [...(partitionsOfKey.get(key) ?? []), partition]);
  const lists = [...partitionsOfKey.values()];
  const rows = lists.flat().length;
  return {
    rows,
    extraRows: rows - lists.length,
    repeatedKeys: lists.filter((list) => list.length > 1).length,
    repeatedInPartition: lists.flatMap((list) => [...new Set(list.filter((each, index) => list.indexOf(each) < index))])
      .length,
    repeatedAcrossPartitions: lists.filter((list) => new Set(list).size > 1).length,
  };
}

const numbered = (first, end, pad = 0) =>
  Array.from({ length: end - first }, (_, index) => `key-${first + index}`.padEnd(pad, "é"));

test("the counts are those of a plain count, for any keys", async () => {
  const key = fc.oneof(fc.constantFrom("", "a", "a\0", "é", "ab"), fc.string({ unit: "grapheme", maxLength: 9 }));
  const table = fc.array(fc.tuple(fc.constantFrom("p", "q", "r"), fc.array(key)));
  const property = fc.asyncProperty(table, async (slices) => {
    slices.sort(([a], [b]) => a.localeCompare(b));
    expect(await count(slices)).toMatchObject(plainly(slices));
  });
  await fc.assert(property, { seed: 16, numRuns: 40 });
});

test("with too little memory for one pass, more passes give the same counts", async () => {
  const slices = [
    ["p", numbered(0, 9000, 30)],
    ["p", numbered(8000, 12_000, 30)],
    ["q", numbered(3000, 14_000, 30)],
  ];
  let reads = 0;
  expect(await count(slices, { memory: 1 << 18, onRead: () => reads++ })).toMatchObject(plainly(slices));
  expect(reads).toBeGreaterThan(4 * slices.length);
});

test("few keys in many rows are compared at once, without a pass for each share of the rows", async () => {
  const slices = Array.from({ length: 200 }, (_, day) => [`day ${day}`, numbered(day, 2000 + day)]);
  let reads = 0;
  const counted = await count(slices, { memory: 1 << 20, onRead: () => reads++ });
  expect(counted).toMatchObject({ rows: 400_000, extraRows: 400_000 - 2199, repeatedAcrossPartitions: 2197 });
  expect(reads).toBe(2 * slices.length);
});

test("a table without repeats is read once, and otherwise only the slices that have them are read again", async () => {
  const slices = [numbered(0, 3000), numbered(3000, 6000), numbered(6000, 9000)].map((keys) => ["p", keys]);
  const read = [];
  await count(slices, { onRead: (keys) => read.push(keys[0]) });
  expect(read.splice(0)).toHaveLength(3);
  await count([...slices, ["p", ["key-3001"]]], { onRead: (keys) => read.push(keys[0]) });
  expect(read.slice(4)).toEqual(["key-3000", "key-3001"]);
});

test("keys with one hash are told apart by their bytes", () => {
  const tally = new KeyTally(new ArrayBuffer(4096), 4);
  const page = pageOfKeys(["left", "lent", "left"]);
  for (const index of [0, 1, 2]) tally.add(page, index, 7, 0);
  expect(tally.repeats).toMatchObject({ repeatedKeys: 1, extraRows: 1 });
});

test("a slice that fails on its second reading is left out of every figure", async () => {
  const [sound, failing] = [numbered(0, 100), numbered(50, 200)];
  let reads = 0;
  const onRead = (keys) => {
    if (keys === failing && ++reads > 1) throw new UnreadableFile("file", "it vanished");
  };
  expect(
    await count(
      [
        ["p", sound],
        ["p", failing],
      ],
      { onRead },
    ),
  ).toMatchObject({ rows: 100, extraRows: 0, sample: [] });
});

test("very many repeated keys are counted exactly, and a sample is kept", async () => {
  const { repeatedKeys, sample } = await count(
    [
      ["p", numbered(0, 60_000)],
      ["q", numbered(0, 60_000)],
    ],
    { memory: 1 << 24 },
  );
  expect(repeatedKeys).toBe(60_000);
  expect(sample.length / 30_000).toBeCloseTo(1, 1);
});
