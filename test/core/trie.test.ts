import fc from "fast-check";
import { expect, test } from "vitest";
import { memoize } from "../../src/core/collections.js";
import { Trie } from "../../src/core/trie.js";

test("a Trie has one place for each sequence of keys", () => {
  const keys = fc.array(fc.constantFrom(undefined, null, false, 0, "", "0"), { maxLength: 3 });
  const property = fc.property(fc.array(keys), (sequences) => {
    const root = new Trie();
    const placeOf = (sequence) => sequence.reduce((node, key) => node.at(key), root);
    for (const sequence of sequences) placeOf(sequence).value = sequence;
    for (const sequence of sequences) expect(placeOf(sequence).value).toEqual(sequence);
  });
  fc.assert(property, { seed: 1 });
});

test("long texts are remembered by all of their content", () => {
  const texts = [16_382, 16_383, 32_765, 32_766].flatMap((length) => ["a", "b"].map((end) => end.padStart(length + 1)));
  const computed = [];
  const placeOf = memoize((text) => computed.push(text) - 1);
  expect([...texts, ...structuredClone(texts)].map(placeOf)).toEqual([...texts.keys(), ...texts.keys()]);
  expect(computed).toEqual(texts);
});
