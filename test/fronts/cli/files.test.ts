import { spawnSync } from "node:child_process";
import {
  appendFileSync,
  chmodSync,
  existsSync,
  openSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { checkOutput, writeOutput } from "../../../src/fronts/cli/files.js";
import { scratch } from "../../support/scratch.js";

const page = (path, inputs = []) => ({ path, kind: "page" as const, inputs });

test("replaces an empty file, and leaves nothing else", () => {
  const dir = scratch({ "page.html": "" });
  writeOutput(page(join(dir, "page.html")), "new");
  expect(readdirSync(dir)).toEqual(["page.html"]);
  expect(readFileSync(join(dir, "page.html"), "utf8")).toBe("new");
});

test.each([
  ["logs/driver.log", "logs/driver.log", "one of the inputs"],
  ["logs/driver.log", "logs", "one of the inputs"],
  ["logs/driver.log", "table", "not a page that hudi-rca wrote"],
  ["link", "logs/driver.log", "one of the inputs"],
  ["table/p/page.html", "logs", "inside the table"],
  ["shortcut/page.html", "logs", "inside the table"],
  ["absent/page.html", "logs", "does not exist"],
  ["logs", "table", "not a regular file"],
])("refuses to write %s when reading %s", (output, input, message) => {
  const dir = scratch({ "logs/driver.log": "kept", "table/.hoodie/hoodie.properties": "", "table/p/a": "" });
  symlinkSync(join(dir, "logs/driver.log"), join(dir, "link"));
  symlinkSync(join(dir, "table/p"), join(dir, "shortcut"));
  expect(() => writeOutput(page(join(dir, output), [join(dir, input)]), "new")).toThrow(message);
  expect(readFileSync(join(dir, "logs/driver.log"), "utf8")).toBe("kept");
});

test.each(["driver.log/", "driver.log/.", "absent/../driver.log"])("does not take %s for a new file", (output) => {
  const dir = scratch({ "driver.log": "kept" });
  expect(() => writeOutput(page(`${dir}/${output}`), "new")).toThrow("not a page that hudi-rca wrote");
  expect(readFileSync(join(dir, "driver.log"), "utf8")).toBe("kept");
});

const TRACE =
  'org.apache.hudi.exception.HoodieKeyException: recordKey value: "null" for field: "id" cannot be null or empty.\n';
const run = (args, options = {}) =>
  spawnSync(process.execPath, ["bin/hudi-rca.js", ...args], { encoding: "utf8", ...options });

test("a page is kept once something has been appended to it", () => {
  const dir = scratch({ "r.html": '<!doctype html><p class="product">hudi-rca 1</p></html>\nmy notes' });
  expect(() => checkOutput(page(join(dir, "r.html")))).toThrow("was changed after");
});

test("each kind of output replaces an earlier one of its kind, and no other", () => {
  const dir = scratch({ "trace.txt": TRACE, "job.properties": "hoodie.datasource.write.recordkey.field=id\n" });
  const flags = { page: ["diagnose", "--html"], script: ["repro", "-o"], bundle: ["bundle", "-o"] };
  for (const [kind, [command, flag]] of Object.entries(flags)) {
    const path = join(dir, kind);
    expect(run([command, join(dir, "trace.txt"), join(dir, "job.properties"), flag, path]).status).toBe(0);
    for (const other of Object.keys(flags)) {
      const check = expect(() => checkOutput({ path, kind: other, inputs: [] }));
      if (other === kind) check.not.toThrow();
      else check.toThrow(`is not a ${other}`);
    }
    expect(() => checkOutput({ path, kind, inputs: [`file://${path}`] })).toThrow("one of the inputs");
  }
});

test.each([
  ["b.ZIP", 0, "PK"],
  ["b.tar", 257, "ustar"],
  ["b.tar.gz", 0, "\x1f\x8b"],
])("a bundle named %s has that format, can be diagnosed, and can be written again", (name, offset, magic) => {
  const dir = scratch({ "trace.txt": TRACE });
  const path = join(dir, name);
  expect(run(["bundle", join(dir, "trace.txt"), "-o", path]).status).toBe(0);
  expect(readFileSync(path, "latin1").startsWith(magic, offset)).toBe(true);
  expect(JSON.parse(run(["diagnose", path, "--json"]).stdout).attribution.id).toBe("HUDI-RCA-002");
  expect(() => checkOutput({ path, kind: "bundle", inputs: [] })).not.toThrow();
});

test("a bundle's name cannot promise a format that is not written", () => {
  const dir = scratch({ "trace.txt": TRACE });
  const { status, stderr } = run(["bundle", join(dir, "trace.txt"), "-o", join(dir, "b.7z")]);
  expect([status, readdirSync(dir)]).toEqual([2, ["trace.txt"]]);
  expect(stderr).toContain(".tgz, .tar or .zip");
});

test.runIf(existsSync("/dev/full")).each([[], ["--json"]])(
  "a full stdout gets one line and exit code 2",
  (...flags) => {
    const { status, stderr } = run(["explain", ...flags], { stdio: ["ignore", openSync("/dev/full", "w"), "pipe"] });
    expect([status, stderr]).toEqual([2, expect.stringMatching(/^hudi-rca: cannot write to stdout: no space.*\n$/)]);
  },
);

test.each([
  ["repro", "r.py", (path) => appendFileSync(path, "print('mine')\n")],
  ["bundle", "b.tar", (path, cwd) => spawnSync("tar", ["rf", path, "trace.txt"], { cwd })],
  [
    "bundle",
    "b.zip",
    (path) =>
      writeFileSync(
        path,
        zipSync({ ...unzipSync(readFileSync(path)), "notes.txt": Buffer.from("mine") }, { level: 0 }),
      ),
  ],
])("%s does not replace its own %s once the user has changed it", (command, name, change) => {
  const dir = scratch({ "trace.txt": TRACE, "job.properties": "hoodie.datasource.write.recordkey.field=id\n" });
  const path = join(dir, name);
  const write = () => run([command, join(dir, "trace.txt"), join(dir, "job.properties"), "-o", path]);
  expect([write().status, write().status]).toEqual([0, 0]);
  change(path, dir);
  const changed = readFileSync(path);
  expect(write()).toMatchObject({ status: 2, stderr: expect.stringContaining("was changed after") });
  expect(readFileSync(path).equals(changed)).toBe(true);
});

test("an earlier output is kept when it is read-only, or when a file inside it is an input", () => {
  const dir = scratch({ "trace.txt": TRACE });
  const path = join(dir, "b.tgz");
  expect(run(["bundle", join(dir, "trace.txt"), "-o", path]).status).toBe(0);
  expect(() => checkOutput({ path, kind: "bundle", inputs: [join(path, "text-1.txt")] })).toThrow("one of the inputs");
  chmodSync(path, 0o444);
  expect(() => checkOutput({ path, kind: "bundle", inputs: [] })).toThrow("is read-only");
});
