import { randomBytes } from "node:crypto";
import { linkSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { crc32, gzipSync } from "node:zlib";
import fc from "fast-check";
import { create } from "tar";
import { describe, expect, test, vi } from "vitest";
import { packArchive } from "../../src/bundle/archive.js";
import { InputError } from "../../src/core/errors.js";
import { openTar } from "../../src/io/archives/tar.js";
import { peek } from "../../src/io/decode.js";
import { NotFoundError } from "../../src/io/entry.js";
import { memoryFile, sequentialFile } from "../../src/io/memory.js";
import { open, openIfArchive } from "../../src/io/open.js";
import { pipeFile } from "../../src/io/pipe.js";
import { decodeText } from "../../src/io/text.js";
import { scratch, scratchFile } from "../support/scratch.js";

const FILES = { "t/.hoodie/1.commit": "{}", "t/.hoodie/empty": "", "t/p/a.parquet": "rows", "__MACOSX/._t": "litter" };

function tarOf(files) {
  const file = join(scratch(), "archive");
  create({ file, cwd: scratch(files), sync: true }, ["."]);
  return readFileSync(file);
}

function zipOf(files) {
  const [entries, directory] = [[], []];
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  for (const [name, text] of Object.entries(files)) {
    const common = [Buffer.from([20, 0]), words(0, 0, crc32(text), text.length, text.length, name.length)];
    const offset = Buffer.concat(entries).length;
    entries.push(words(0x04034b50), ...common, Buffer.from(name + text));
    directory.push(words(0x02014b50), Buffer.alloc(2), ...common, Buffer.alloc(10), words(offset), Buffer.from(name));
  }
  const [body, index] = [Buffer.concat(entries), Buffer.concat(directory)];
  const end = words(0x06054b50, 0, Object.keys(files).length * 0x10001, index.length, body.length);
  return Buffer.concat([body, index, end, Buffer.alloc(2)]);
}

async function contentsOf(folder, options) {
  const contents = {};
  for await (const batch of folder.walk(options)) {
    for (const { path, file } of batch) contents[path] = String(await file.read());
  }
  return contents;
}

describe.each([
  ["tar", tarOf],
  ["gzipped tar", (files) => gzipSync(tarOf(files))],
  ["zip", zipOf],
])("a %s", (_, pack) => {
  test("opens as a folder, from a file or a pipe", async () => {
    const { "__MACOSX/._t": _litter, ...kept } = FILES;
    const folder = await open(scratchFile(pack(FILES)));
    expect(await contentsOf(folder)).toEqual(kept);
    expect(await contentsOf(folder.folder("t"), { skip: ".hoodie" })).toEqual({ "p/a.parquet": "rows" });
    expect(await contentsOf(await openIfArchive(pipeFile("stdin", Readable.from([pack(FILES)]))))).toEqual(kept);
    await expect(folder.file("t/absent").read()).rejects.toThrow(NotFoundError);
  });

  test("is refused when cut off, since files would seem lost", async () => {
    const whole = pack({ ...FILES, "t/z": randomBytes(50_000).toString("hex") });
    await expect(open(scratchFile(whole.subarray(0, whole.length >> 1)))).rejects.toThrow("cut off");
  });

  test("ends in files or a clear error however it is damaged", async () => {
    const whole = pack(FILES);
    const edits = fc.array(fc.tuple(fc.nat(whole.length - 1), fc.nat(255)), { minLength: 1, maxLength: 4 });
    const property = fc.asyncProperty(edits, async (changes) => {
      const damaged = Buffer.from(whole);
      for (const [at, byte] of changes) damaged[at] = byte;
      await openIfArchive(memoryFile({ name: "a", location: "a", modified: null }, damaged))
        .then((entry) => entry.kind === "folder" && contentsOf(entry))
        .catch((error) => expect(error).toBeInstanceOf(InputError));
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

test("a path may go on inside an archive", async () => {
  const zip = scratchFile(zipOf(FILES), "table.zip");
  expect(String(await (await open(`${zip}/t/p/a.parquet`)).read())).toBe("rows");
  await expect(open(`${zip}/t/absent`)).rejects.toThrow(NotFoundError);
});

test("a changed byte in a zip or a gzipped tar is noticed", async () => {
  const changed = (bytes) => scratchFile(Buffer.from(bytes.toString("latin1").replace("rows", "raws"), "latin1"));
  const zip = await open(changed(zipOf(FILES)));
  await expect(zip.file("t/p/a.parquet").read()).rejects.toThrow("its checksum is wrong");
  const padded = Buffer.concat([tarOf(FILES), Buffer.alloc(1 << 20)]);
  await expect(open(changed(gzipSync(padded, { level: 0 })))).rejects.toThrow("is damaged");
});

test("a pipe can be recognised and then read", async () => {
  const file = pipeFile("stdin", Readable.from([Buffer.from("one "), Buffer.from("two")]));
  expect(String(await peek(file, 2))).toBe("on");
  expect(String(await file.read())).toBe("one two");
});

test("says what to do with storage that it cannot read", async () => {
  await expect(open("hdfs://namenode/logs")).rejects.toThrow("Copy it here");
  await expect(open(join(scratch(), "absent"))).rejects.toThrow("no such file or folder");
});

test.each(["utf8", "utf16le"])("text in %s loses its byte-order mark and Windows line ends", (encoding) => {
  expect(decodeText(Buffer.from("\ufeffa=é\r\nb=2\r\n", encoding))).toBe("a=é\nb=2\n");
});

test("a large file in a tar is recognised with no further pass, and read with one", async () => {
  const content = Buffer.alloc(17 << 20, "0123456789\n");
  const tar = packArchive([{ name: "large", content }]);
  const stored = memoryFile({ name: "a.tgz", location: "a.tgz", modified: null }, tar);
  const stream = vi.spyOn(stored, "stream");
  const file = (await openTar(stored)).file("large");
  expect(await peek(file, 4096)).toEqual(content.subarray(0, 4096));
  expect(stream).toHaveBeenCalledTimes(1);
  expect((await file.read()).equals(content)).toBe(true);
  expect(stream).toHaveBeenCalledTimes(2);
});

test("many large files in a tar cost two further passes in all, in whatever order they are read", async () => {
  const members = [0, 1, 2, 3, 4, 5].map((part) => ({ name: `${part}`, content: Buffer.alloc(17 << 20, `${part}\n`) }));
  const tar = packArchive(members);
  const stored = memoryFile({ name: "a.tgz", location: "a.tgz", modified: null }, tar);
  const stream = vi.spyOn(stored, "stream");
  for (const folder of [await openTar(stored), await openTar(pipeFile("stdin", Readable.from([tar])))]) {
    for (const { name, content } of members.toReversed()) {
      expect((await folder.file(name).read()).equals(content)).toBe(true);
    }
  }
  expect(stream).toHaveBeenCalledTimes(3);
});

test("a tar of .hoodie under another name costs no further pass, and a table's rows are not held", async () => {
  const read = [
    "orders-hoodie/timeline/history/20250922133010859_20250922133023329_0.parquet",
    "orders-hoodie/metadata/files/.files-0000-0_00000000000000001.log.1_0-16-39",
  ];
  const rows = "orders/city=paris/8f1c-0_0-16-39_20250922133010859.parquet";
  const tar = packArchive([...read, rows].map((name) => ({ name, content: Buffer.from(name) })));
  const stored = memoryFile({ name: "a.tgz", location: "a.tgz", modified: null }, tar);
  const stream = vi.spyOn(stored, "stream");
  const folder = await openTar(stored);
  for (const path of read) expect(String(await folder.file(path).read())).toBe(path);
  expect(stream).toHaveBeenCalledTimes(1);
  expect(String(await folder.file(rows).read())).toBe(rows);
  expect(stream).toHaveBeenCalledTimes(2);
});

test("a tar with too many rows to hold is refused before a tenth of them are held", async () => {
  const rows = Buffer.alloc(8 << 20);
  const member = packArchive([{ name: "orders/a.parquet", content: rows }], "tar").subarray(0, -1024);
  const passes = [];
  const stored = sequentialFile({ name: "a.tar", location: "a.tar", size: 300 * member.length, modified: null }, () => {
    const pass = { members: 0 };
    passes.push(pass);
    return (async function* () {
      for (; pass.members < 300; pass.members++) yield member;
    })();
  });
  await expect(openTar(stored, true)).rejects.toThrow("a.tar holds more than 2.0 GiB of data files.");
  // The other passes only read the first bytes, to tell the codec.
  const [holding, counting] = passes.map(({ members }) => members).filter(Boolean);
  expect(holding).toBeLessThan(30);
  expect(counting).toBe(256);
});

test("a hard link in a tar has the content of its target", async () => {
  const cwd = scratch({ first: "shared" });
  linkSync(join(cwd, "first"), join(cwd, "second"));
  const file = join(scratch(), "archive");
  create({ file, cwd, sync: true }, ["first", "second"]);
  const folder = await open(file);
  expect(await contentsOf(folder)).toEqual({ first: "shared", second: "shared" });
  expect(folder.file("second")).toMatchObject({ name: "second", size: 6 });
});

test("of a path that a tar holds twice, the later counts", async () => {
  const members = ["old", "new"].map((text) => ({ name: "a.parquet", content: Buffer.from(text) }));
  expect(await contentsOf(await open(scratchFile(packArchive(members))))).toEqual({ "a.parquet": "new" });
});
