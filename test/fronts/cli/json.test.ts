import { Writable } from "node:stream";
import { expect, test } from "vitest";
import { printJson } from "../../../src/fronts/cli/json.js";
import { printableJson } from "../../../src/render/printable.js";

/** What a reader gets who takes each piece only later, and the most that ever waited for it. */
async function printed(report) {
  const pieces = [];
  let mostWaiting = 0;
  const out = new Writable({
    write(piece, _, done) {
      setImmediate(() => {
        pieces.push(Buffer.from(piece));
        mostWaiting = Math.max(mostWaiting, out.writableLength);
        done();
      });
    },
  });
  await printJson(report, out);
  await new Promise((resolve) => out.end(resolve));
  return { text: Buffer.concat(pieces).toString(), mostWaiting };
}

test.each([0, 1, 999, 1000, 5000])("a report with %i items in a list is one line of JSON", async (length) => {
  const items = Array.from({ length }, (_, id) => ({ id, name: "größe \u202e😀\u007f" }));
  const report = { absent: undefined, kind: "phases", items, nested: { items }, none: null, warnings: [] };
  expect((await printed(report)).text).toBe(`${printableJson(report)}\n`);
});

test("a long report waits for its reader", async () => {
  const report = { items: Array.from({ length: 20_000 }, (_, id) => ({ id, text: "x".repeat(100) })) };
  const { text, mostWaiting } = await printed(report);
  expect(JSON.parse(text)).toEqual(report);
  expect(mostWaiting).toBeLessThan(text.length / 20);
});
