import fc from "fast-check";
import { expect, test } from "vitest";
import { IdMap } from "../../src/core/id-map.ts";

test("an IdMap agrees with a Map, whatever the ids", () => {
  const id = fc.oneof(fc.integer({ min: -600, max: 600 }), fc.maxSafeInteger(), fc.constantFrom(1e300, -1e300));
  const property = fc.property(fc.array(id), fc.array(id), (stored, others) => {
    const [ours, theirs] = [new IdMap(), new Map()];
    for (const [value, key] of stored.entries()) for (const map of [ours, theirs]) map.set(key, value);
    for (const key of [...stored, ...others, null]) expect(ours.get(key)).toBe(theirs.get(key));
  });
  fc.assert(property, { seed: 1 });
});

test("an IdMap forgets low ids, and keeps all from the given one on", () => {
  const map = new IdMap();
  for (let id = 999; id >= 0; id--) map.set(id, id);
  map.forgetBelow(500);
  expect([0, 400, 500, 999].map((id) => map.get(id))).toEqual([undefined, undefined, 500, 999]);
});
