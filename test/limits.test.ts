// The limits of docs/limits.md that a small input can pass.
import { readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import avsc from "avsc";
import { Header, Pax } from "tar";
import { expect, test } from "vitest";
import { gatherEntries } from "../src/evidence/gather.js";
import { diagnose, tableShow, tableTimeline } from "../src/index.js";
import { folderFromFiles } from "../src/io/tree.js";
import { Avro } from "../src/readers/hudi/avro.js";
import { Follower } from "../src/readers/text/driver/follower.js";
import { LineIndex } from "../src/readers/text/plain/lines.js";
import { cli } from "./support/cli.js";
import { recording } from "./support/recordings.js";
import { scratch, scratchFile } from "./support/scratch.js";

const COMMIT = ".hoodie/20260101000000000.commit";
const tableWith = (files) =>
  scratch({ ".hoodie/hoodie.properties": "hoodie.table.name=t\nhoodie.table.version=6\n", ...files });
const bundleOf = (files, parts) =>
  scratch({ "manifest.json": JSON.stringify({ format: "hudi-rca-bundle", version: 1, files }), ...parts });

function tarOf(path, size = 0) {
  const header = Buffer.alloc(512);
  new Header({ path: "a", size, type: "File", mode: 0o644, mtime: new Date(0) }).encode(header, 0);
  return scratchFile(Buffer.concat([header, new Pax({ path }).encode(), header, Buffer.alloc(1024)]));
}

const record = (name, ...types) => ({
  type: "record",
  name,
  fields: types.map((type, at) => ({ name: `f${at}`, type })),
});
/** Each record holds the one before it twice. */
const doubling = record(
  "all",
  record("r0"),
  ...Array.from({ length: 40 }, (_, at) => record(`r${at + 1}`, `r${at}`, `r${at}`)),
);

test.each([
  ["an archive's size", () => tarOf("a", 201 * 2 ** 30), "200 GiB"],
  ["a path's length", () => tarOf("a".repeat(4097)), "4,096 characters"],
  ["a path's depth", () => tarOf(`${"a/".repeat(101)}b`), "100 levels"],
  [
    "a schema's depth",
    () => scratchFile(`create table t (a ${"array<".repeat(101)}int${">".repeat(101)})`),
    "100 levels",
  ],
  ["a schema's columns", () => scratchFile(JSON.stringify(doubling)), "a million columns"],
  ["a bundle's parts", () => bundleOf(Array(100_001).fill({})), "100,000 files"],
  [
    "the faults in a bundle's part",
    () => bundleOf([{ name: "text-1.json" }], { "text-1.json": `{"logs":[${"{},".repeat(500_000)}{}]}` }),
    "is damaged",
  ],
])("past %s, one line refuses the input in a small heap", async (_, make, words) => {
  const { code, stderr } = await cli(["diagnose", make()], { env: { NODE_OPTIONS: "--max-old-space-size=128" } });
  expect([code, stderr.trimEnd().split("\n")]).toEqual([2, [expect.stringContaining(words)]]);
});

test("too many files are refused before one is read", async () => {
  const files = Array.from({ length: 20_000 }, (_, at) => ({ path: `${at}`, file: { kind: "file", name: `${at}` } }));
  await expect(gatherEntries([folderFromFiles("logs", files)])).rejects.toThrow("More than 20,000 files");
});

test("a timeline file that is too large, or has too many values, is left out with a warning", async () => {
  const large = tableWith({ [COMMIT]: "{" });
  truncateSync(join(large, COMMIT), 2 ** 30 + 1);
  const dense = tableWith({ [COMMIT]: `{"a":${"[".repeat(25_000_000)}` });
  for (const [table, words] of [
    [large, "larger than 1.0 GiB"],
    [dense, "25,000,000 values"],
  ]) {
    expect(await tableTimeline(table)).toMatchObject({ instants: [{}], warnings: [expect.stringContaining(words)] });
  }
});

test("a record that is nested too deeply is not shown", async () => {
  const table = tableWith({ [COMMIT]: `${'{"a":'.repeat(50_000)}1${"}".repeat(50_000)}` });
  expect((await tableShow(table, "latest", { raw: true })).warnings).toEqual([expect.stringContaining("100 levels")]);
});

test("Avro that would make values from no bytes is refused", () => {
  expect(() => new Avro().decoder(JSON.stringify(doubling))).toThrow("larger than any of Hudi's");
  const count = avsc.Type.forSchema("long").toBuffer(20_000);
  const blocks = Buffer.concat([...Array(10_000).fill(count), Buffer.alloc(1)]);
  expect(() => new Avro().decoder('{"type":"array","items":"null"}')(blocks)).toThrow("damaged");
});

test("a driver log with too many steps is not followed", () => {
  const text = "26/10/20 09:15:02 INFO HiveSyncTool: Sync all partitions given";
  const follower = new Follower();
  const { accept } = follower.cues.find(({ words }) => words.includes("Sync all partitions given"));
  for (let line = 0; line <= 2_000_000; line++) accept(line === 0 ? text : "", line);
  follower.noteEdges({ text, lines: new LineIndex(text) });
  expect(() => follower.finish("driver.log")).toThrow("more than 2,000,000 steps");
});

test("a failure is found behind a line that is too long to hold", async () => {
  const log = readFileSync(recording("null-key-1.2.0").driverLog);
  const { cause } = await diagnose([scratchFile(gzipSync(Buffer.concat([Buffer.alloc(5 << 20, "a"), log])))]);
  expect(cause.class).toBe("org.apache.hudi.exception.HoodieKeyException");
});
