import fc from "fast-check";
import { expect, test } from "vitest";
import { LazyList } from "../../src/core/lazy-list.js";
import { jsonOfItems } from "../../src/render/json-items.js";
import { printableJson } from "../../src/render/printable.js";

const encoded = (items) => `[${Buffer.concat(Array.from(jsonOfItems(items), (piece) => Buffer.from(piece)))}]`;

test("any items give the bytes that `printableJson` does", () => {
  const values = [
    fc.constantFrom(undefined, null, true, -0, 2 ** 31 - 1, 2 ** 31, 1e9, 1e12 + 7, 2 ** 53, "\u007f\u202e"),
    fc.integer(),
    fc.maxSafeInteger(),
    fc.double(),
    fc.date(),
    fc.string({ size: "medium" }),
    fc.string({ unit: "binary" }),
  ];
  const key = fc.oneof(fc.constantFrom("", "id", "start", "constructor", "7"), fc.string({ unit: "binary" }));
  const items = fc.array(fc.anything({ values, key, withNullPrototype: true, withMap: true, withSparseArray: true }));
  const property = fc.property(items, (list) => void expect(encoded(list)).toBe(printableJson(list)));
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test("so do items of any length, wherever they fall in a piece", () => {
  const long = fc.nat(300_000);
  const item = fc.oneof(
    long.map((length) => "é€".repeat(length / 5)),
    long.map((length) => ({ ["n".repeat(length)]: 1, after: "text" })),
    long.map((length) => ({ list: new Array(length >> 4).fill([1e12, "short", {}]), after: [] })),
    fc.nat(),
  );
  const property = fc.property(fc.array(item), (list) => encoded(list) === printableJson(list));
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test("a lazy list and a getter are read", () => {
  class Timed {
    constructor() {
      Object.defineProperty(this, "phases", { enumerable: true, get: () => [1] });
    }
  }
  const rows = new LazyList((row) => ({ row }), 2);
  expect(encoded([{ rows, time: new Timed() }])).toBe('[{"rows":[{"row":0},{"row":1}],"time":{"phases":[1]}}]');
});
