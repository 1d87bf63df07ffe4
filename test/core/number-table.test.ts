import fc from "fast-check";
import { expect, test } from "vitest";
import { IntegerLists } from "../../src/core/integer-lists.ts";
import { NumberTable } from "../../src/core/number-table.ts";

const near = (base, range) => fc.nat(range).map((offset) => base + offset);
const KINDS = [
  fc.constant(7),
  near(-3, 255),
  near(0, 256),
  near(0, 5),
  near(0, 2 ** 27),
  near(1_700_000_000_000, 2 ** 24),
  near(-5, 2 ** 31 - 1),
  fc.constantFrom(0, 2 ** 31, 2 ** 32),
  fc.maxSafeInteger(),
  fc.constantFrom(1, Number.NaN, Infinity, 1e300),
];

test("a table gives back every number, whatever its size and the order in which rows are written", () => {
  const columns = fc.array(fc.constantFrom(...KINDS), { minLength: 1, maxLength: 6 });
  const tables = columns.chain((kinds) => fc.array(fc.tuple(...kinds), { minLength: 1, maxLength: 3500, size: "max" }));
  const property = fc.property(tables, fc.nat(), (rows, late) => {
    const table = new NumberTable(rows[0].length);
    const write = (row) => table.write(row, Float64Array.from(rows[row]));
    for (const _ of rows) {
      const row = table.addRow();
      if (row !== late % rows.length) write(row);
    }
    write(late % rows.length);
    const read = (row, column) => table.pageOf(row).read(table.pageOf(row).startOf(row), column);
    expect(rows.map((values, row) => values.map((_, column) => read(row, column)))).toEqual(rows);
  });
  fc.assert(property, { seed: 1, numRuns: 25 });
});

test("lists of integers come back whole, also across chunks", () => {
  const lists = [[], [-1, 2], Array.from({ length: 150_000 }, (_, at) => at), [2 ** 31 - 1]];
  const stored = new IntegerLists();
  const starts = lists.map((list) => stored.add(list));
  expect(lists.map((list, at) => stored.read(starts[at], list.length))).toEqual(lists);
});
