import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { InputError } from "../../../../src/core/errors.js";
import { bufferSource, openHFile } from "../../../../src/readers/hudi/metadata/hfile.js";
import { hfileOf } from "../../../support/metadata-table.js";

const sample = (codec) =>
  readFileSync(new URL(`../../../../fixtures/samples/metadata/three-levels-${codec}.hfile`, import.meta.url));
const keyOf = (number) => "p".repeat(130) + String(number).padStart(4, "0");
const numbers = (count) => Array.from({ length: count }, (_, index) => index);

describe.each([
  ["gz", 600],
  ["none", 80],
])("HBase's file with codec %s", (codec, end) => {
  test("gives every key that it has, and no other", async () => {
    const hfile = await openHFile(bufferSource(sample(codec)));
    const found = await hfile.get(["", "a", ...numbers(end + 5).map(keyOf), "z"]);
    const even = numbers(end).filter((number) => number % 2 === 0);
    expect([...found].map(([key, value]) => [key, String(value)])).toEqual(
      even.map((number) => [keyOf(number), `value ${number}`]),
    );
  });

  test("damage of any kind ends in a result or an InputError", async () => {
    const sound = sample(codec);
    const keys = [0, 20, 78].map(keyOf);
    // The trailer's fields and the root index steer all reading, so half of the changes go there.
    const place = fc.oneof(
      fc.nat(sound.length - 4096),
      fc.integer({ min: sound.length - 5000, max: sound.length - 4000 }),
    );
    const changes = fc.array(fc.tuple(place, fc.nat(255)), { minLength: 1, maxLength: 12 });
    const property = fc.asyncProperty(
      changes,
      fc.oneof(fc.constant(0), fc.constant(0), fc.nat(sound.length)),
      async (bytes, cut) => {
        const damaged = Buffer.from(sound);
        for (const [at, value] of bytes) damaged[at] = value;
        const outcome = await openHFile(bufferSource(damaged.subarray(cut)))
          .then((hfile) => hfile.get(keys))
          .catch((error) => error);
        expect(outcome instanceof Map || outcome instanceof InputError, String(outcome)).toBe(true);
      },
    );
    await fc.assert(property, { seed: 4, numRuns: 3000 });
  });
});

test("one key costs one block of each level, not the file", async () => {
  const source = bufferSource(sample("gz"));
  let read = 0;
  const counted = (range) => {
    read += range.end - range.start;
    return source.read(range);
  };
  await (await openHFile({ size: source.size, read: counted })).get([keyOf(300)]);
  expect(read - 4096).toBeLessThan(source.size / 10);
});

test("a file without records has no keys", async () => {
  expect((await (await openHFile(bufferSource(hfileOf({})))).get(["a"])).size).toBe(0);
});

test.each([
  ["a short file", Buffer.alloc(100), /too short/],
  ["a cut-off file", sample("gz").subarray(0, -1), /no HFile trailer/],
])("%s is refused", async (_, bytes, message) => {
  await expect(openHFile(bufferSource(bytes))).rejects.toThrow(message);
});
