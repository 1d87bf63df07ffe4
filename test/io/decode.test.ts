import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { boundaryFinder } from "../../src/io/codecs/framing.js";
import { CODECS } from "../../src/io/codecs/index.js";
import { decode, detectCodec, peek } from "../../src/io/decode.js";
import { CutOffError } from "../../src/io/entry.js";
import { concatChunks, sequentialFile } from "../../src/io/memory.js";
import { sparkLz4 } from "../support/codecs.js";
import { recording } from "../support/recordings.js";

/** Gives its content through one buffer that it overwrites, as a local file does. */
function fileOf(content, chunkLength = 1 << 20) {
  const facts = { name: "log", location: "log", size: content.length, modified: null };
  return sequentialFile(facts, async function* () {
    const chunk = Buffer.alloc(chunkLength);
    for (let at = 0; at < content.length; at += chunkLength) yield chunk.subarray(0, content.copy(chunk, 0, at));
  });
}

async function salvage(file) {
  const chunks = [];
  try {
    for await (const chunk of decode(file)) chunks.push(Buffer.from(chunk));
    return { content: Buffer.concat(chunks) };
  } catch (error) {
    return { content: Buffer.concat(chunks), error };
  }
}

const recorded = (codec) => readFileSync(recording(`codec-${codec}-1.2.0`).eventLog);
const plain = () => readFileSync(recording("null-key-1.2.0").eventLog);

describe.each(["lz4", "lzf", "snappy", "zstd", "gzip"])("%s", (codec) => {
  const stored = codec === "gzip" ? gzipSync(plain()) : recorded(codec);

  test("gives every event of a log, whatever the chunks", async () => {
    expect(await detectCodec(fileOf(stored))).toBe(codec);
    const content = await concatChunks(decode(fileOf(stored)));
    const events = content
      .toString()
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line).Event);
    expect([events[0], events.at(-1)]).toEqual(["SparkListenerLogStart", "SparkListenerApplicationEnd"]);
    expect((await concatChunks(decode(fileOf(stored, 997)))).equals(content)).toBe(true);
    expect(await peek(fileOf(stored), 100)).toEqual(content.subarray(0, 100));
  });

  test("reads streams that were joined", async () => {
    const once = await concatChunks(decode(fileOf(stored)));
    expect((await concatChunks(decode(fileOf(Buffer.concat([stored, stored]))))).length).toBe(2 * once.length);
  });

  test.runIf(codec !== "gzip")("can be cut where its frames end, and each part unpacks alone", async () => {
    const { blockReader, decoder } = await CODECS[codec].load();
    const findBoundary = boundaryFinder(blockReader());
    const cuts = [0];
    for (let at = 0; at < stored.length; at += 997) {
      const boundary = findBoundary(stored.subarray(at, at + 997));
      if (boundary > 0) cuts.push(at + boundary);
    }
    expect(cuts.length).toBeGreaterThan(10);
    expect(cuts.at(-1)).toBe(stored.length);
    const parts = [];
    for (const [at, end] of cuts.slice(1).entries())
      parts.push(await concatChunks(decoder([stored.subarray(cuts[at], end)])));
    expect(Buffer.concat(parts).equals(await concatChunks(decode(fileOf(stored))))).toBe(true);
  });

  test("gives what comes before a cut, and says so", async () => {
    const whole = await concatChunks(decode(fileOf(stored)));
    const { content, error } = await salvage(fileOf(stored.subarray(0, Math.floor(stored.length * 0.8))));
    expect(error).toEqual(new CutOffError(`log: its ${codec} stream is cut off`));
    expect(content.length).toBeGreaterThan(whole.length / 2);
    expect(content.equals(whole.subarray(0, content.length))).toBe(true);
  });

  test("ends in content or a clear error however it is damaged", async () => {
    const edits = fc.array(fc.tuple(fc.integer({ min: 8, max: 20_000 }), fc.nat(255)), { minLength: 1 });
    const property = fc.asyncProperty(edits, async (changes) => {
      const damaged = Buffer.from(stored.subarray(0, 40_000));
      for (const [at, byte] of changes) damaged[at] = byte;
      const { error } = await salvage(fileOf(damaged));
      return error === undefined || error instanceof CutOffError;
    });
    await fc.assert(property, { seed: 1, numRuns: 150 });
  });
});

test("lz4's checksum stops a block whose content has changed", async () => {
  const stored = sparkLz4(Buffer.from("one line that does not repeat\n"));
  expect((await salvage(fileOf(stored))).content.toString()).toBe("one line that does not repeat\n");
  stored[30] ^= 1;
  expect((await salvage(fileOf(stored))).error.message).toBe("log: its lz4 stream is damaged");
});

test("a block that declares 4 GB is refused without waiting for it", async () => {
  const stored = sparkLz4(plain());
  stored.writeUInt32LE(0xffff_fff0, 9);
  expect((await salvage(fileOf(stored))).error.message).toBe("log: its lz4 stream is damaged");
});

test("names a packer that it cannot read", async () => {
  await expect(detectCodec(fileOf(Buffer.from("fd377a585a000004", "hex")))).rejects.toThrow("packed with xz");
});
