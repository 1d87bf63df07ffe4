import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { create } from "tar";
import { expect, test } from "vitest";
import { InputError } from "../../src/core/errors.ts";
import { open } from "../../src/io/open.ts";
import { makeFences } from "../../src/io/roots.ts";
import { scratch } from "../support/scratch.ts";

const REFUSED = /inside the roots/;

function site() {
  const dir = scratch({ "in/a": "inside", "in/sub/b": "inside", "in-too/a": "outside", "out/deep/a": "outside" });
  const at = (path) => `${dir}/${path}`;
  symlinkSync(at("out/deep/a"), at("in/file-link"));
  symlinkSync(at("out/deep"), at("in/folder-link"));
  symlinkSync(at("in/a"), at("in/sub/own-link"));
  symlinkSync(at("in"), at("root-link"));
  for (const side of ["in", "out"]) create({ file: at(`${side}/x.tar`), cwd: at("in"), sync: true }, ["a"]);
  const options = { roots: [at("in")] };
  return { at, options, text: async (location) => String(await (await open(location, options)).read()) };
}

test("what is inside a root is read, however it is spelled", async () => {
  const { at, text } = site();
  for (const path of ["in/a", "in/sub/../a", "in/sub/own-link", "root-link/a", "in/x.tar/a"]) {
    expect(await text(at(path)), path).toBe("inside");
  }
  expect(await text(`file://${at("in/a")}`)).toBe("inside");
  expect((await open(at("in/a"), { roots: [at("root-link/")] })).size).toBe(6);
  await expect(text(at("in/missing"))).rejects.toThrow("no such file");
});

test("what is outside is refused alike, whether or not it exists", async () => {
  const { at, text } = site();
  const paths = ["in/../out/deep/a", "in-too/a", "in/file-link", "in/folder-link/a", "in/folder-link/../x.tar"];
  for (const path of [...paths, "out/x.tar/a", "out/missing", "in/folder-link/missing", ""]) {
    await expect(text(at(path)), path).rejects.toThrow(REFUSED);
    await expect(text(`file:${at(path)}`), path).rejects.toThrow(REFUSED);
  }
});

test("nothing that is reached from a folder leads out", async () => {
  const { at, options } = site();
  const root = await open(at("in"), options);
  const listed = Object.fromEntries((await root.list()).map((entry) => [entry.name, entry]));
  const walked = [];
  for await (const batch of root.walk()) walked.push(...batch);
  const files = [listed["file-link"], walked.find(({ path }) => path === "file-link").file, root.file("../in-too/a")];
  for (const file of [...files, root.folder("folder-link").file("a")]) {
    await expect(file.read()).rejects.toThrow(REFUSED);
    await expect(file.stream()[Symbol.asyncIterator]().next()).rejects.toThrow(REFUSED);
    expect([file.size, file.modified]).toEqual([null, null]);
  }
  await expect(listed["folder-link"].list()).rejects.toThrow(REFUSED);
  await expect(root.folder("..").walk().next()).rejects.toThrow(REFUSED);
  expect(root.parent()).toBeNull();
  expect(listed.sub.parent().parent()).toBeNull();
});

test("stdin and pipes are refused, and do not block", async () => {
  const { at, options, text } = site();
  execFileSync("mkfifo", [at("in/pipe")]);
  symlinkSync(at("in/pipe"), at("in/pipe-link"));
  await expect(text("-")).rejects.toThrow("stdin cannot be read");
  await expect(text(at("in/pipe"))).rejects.toThrow(REFUSED);
  await expect((await open(at("in"), options)).file("pipe-link").read()).rejects.toThrow(REFUSED);
});

test("no path made of these parts gives the content of a file outside", async () => {
  const { at, text } = site();
  const parts = ["..", ".", "", "in", "out", "in-too", "sub", "deep", "folder-link", "file-link", "x.tar", "missing"];
  const paths = fc.array(fc.constantFrom(...parts), { maxLength: 4 }).map((chosen) => at(`in/${chosen.join("/")}/a`));
  const holds = async (path) => {
    expect(await text(path).catch((error) => error instanceof InputError)).toBeOneOf([true, "inside"]);
  };
  await fc.assert(fc.asyncProperty(paths, holds), { seed: 1, numRuns: 500 });
});

test("an S3 prefix holds whole parts of a key only", async () => {
  const { s3, disk } = makeFences(["s3a://lake/logs", "s3://whole"]);
  const inside = ["s3://lake/logs", "s3n://lake/logs/", "S3://lake/logs/a..b", "s3://whole", "s3://whole/x"];
  const outside = ["s3://lake", "s3://lake/logs-old/a", "s3://lake/logs/../a", "s3://lake2/logs", "s3://whole2/x"];
  expect([...inside, ...outside].filter(s3.holds)).toEqual(inside);
  expect(disk.holds(scratch())).toBe(false);
  await expect(open("s3://lake/logs-old/a", { roots: ["s3://lake/logs"] })).rejects.toThrow(REFUSED);
});

test("a root is a folder or a prefix", () => {
  const dir = scratch({ file: "" });
  for (const root of [join(dir, "file"), join(dir, "missing"), "s3://", ""]) {
    expect(() => makeFences([root]), root).toThrow(InputError);
  }
});
