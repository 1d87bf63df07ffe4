import fc from "fast-check";
import { expect, test } from "vitest";
import { groupBy } from "../../src/core/collections.ts";
import { greatest, groupLazily, itemsAt, mapLazily } from "../../src/core/lazy-list.ts";

const numbers = fc.array(fc.nat(9));
const isOdd = (value) => value % 2 === 1;

test("a lazy list answers as an array does", () => {
  const property = fc.property(numbers, fc.integer({ min: -12, max: 12 }), (array, at) => {
    const answers = (list) => [
      list.at(at),
      [...list.filter(isOdd).slice(1, at)],
      [...list.slice(at)],
      [...list.slice(1).slice(at).filter(isOdd)],
      [...itemsAt(list.slice(1), list.length > 2 ? [1, 0] : [])],
      ...["some", "every", "find", "findLast", "findIndex", "findLastIndex", "map"].map((name) => list[name](isOdd)),
      JSON.stringify(list),
    ];
    expect(answers(mapLazily(array, (value) => value))).toEqual(answers(array));
    expect([...groupLazily(array, isOdd)].map(([key, group]) => [key, [...group]])).toEqual([...groupBy(array, isOdd)]);
  });
  fc.assert(property, { seed: 1 });
});

test("the greatest items are those that a stable sort puts first", () => {
  const property = fc.property(numbers, fc.integer({ min: 1, max: 12 }), (values, most) => {
    const items = values.map((value, at) => ({ value, at }));
    const sorted = items.toSorted((a, b) => b.value - a.value).slice(0, most);
    expect(greatest(items, most, ({ value }) => value)).toEqual(sorted.sort((a, b) => a.at - b.at));
  });
  fc.assert(property, { seed: 1 });
});
