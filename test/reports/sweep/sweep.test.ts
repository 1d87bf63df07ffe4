import { execFileSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { create } from "tar";
import { expect, test } from "vitest";
import { diagnose } from "../../../src/api/diagnose.ts";
import { summariseSaved, summariseSweep, sweep } from "../../../src/api/sweep.ts";
import { InputError } from "../../../src/core/errors.ts";
import { cli } from "../../support/cli.ts";
import { jsonLines, smallFleet } from "../../support/fleet.ts";
import { recording } from "../../support/recordings.ts";
import { scratch, scratchFile } from "../../support/scratch.ts";

const SAVED = fileURLToPath(new URL("../../../fixtures/samples/sweep-1.jsonl", import.meta.url));
const FLEET = [
  "lake/stuck UNHEALTHY",
  "lake/well HEALTHY",
  "logs/a-good no-failure",
  "logs/application_1712000000000_0007 input",
  "logs/b-null-key failed",
  "logs/day=2/c-null-key failed",
  "logs/eventlog_v2_app-1 no-failure",
];

const told = (lines, dir) => lines.map((l) => `${relative(dir, l.source)} ${l.outcome ?? l.status ?? l.fault}`);

async function swept(locations, options) {
  const lines = [];
  for await (const line of sweep(locations, options)) lines.push(line);
  return lines;
}

test("each log and table below a folder gets one line, which agrees with diagnose", async () => {
  const dir = smallFleet();
  symlinkSync(dir, join(dir, "logs/circle"));
  const { code, stdout, stderr } = await cli(["sweep", dir, "--jobs", "2"]);
  const lines = jsonLines(stdout);
  expect(told(lines, dir)).toEqual(FLEET);
  expect([code, stderr]).toEqual([0, "4 runs: 2 failed. 2 tables: 1 unhealthy. 1 input gave no report.\n"]);
  const { attribution, phase, phases } = await diagnose([lines[4].source]);
  expect(lines[4].failure).toMatchObject({ id: attribution.id, phase });
  expect(Object.values(lines[4].timeMs).reduce((a, b) => a + b) / (phases.end - phases.start)).toBeCloseTo(1, 2);

  const summary = await summariseSweep(lines);
  expect(summary.failures).toMatchObject([{ id: "HUDI-RCA-002", runs: 2 }]);
  expect(summary.unhealthyTables).toMatchObject([{ source: lines[0].source, blocker: "committed-files" }]);
  expect(await summariseSweep(lines.toReversed())).toEqual(summary);
  expect(JSON.parse((await cli(["sweep", "--saved", "--json"], { input: stdout })).stdout)).toEqual(summary);
});

test("an archive is swept as its folder is, and one kind can be left out", async () => {
  const [dir, file] = [smallFleet(), join(scratch(), "fleet.tar")];
  create({ file, cwd: dir, sync: true }, ["lake", "logs"]);
  expect(told(await swept([file], { only: "logs" }), file)).toEqual(FLEET.slice(2));
  expect(told(await swept([dir], { only: "tables", jobs: 1 }), dir)).toEqual(FLEET.slice(0, 2));
});

test("paths come on stdin as people save them, and each bad one gets its error line", async () => {
  const cwd = smallFleet();
  const input = "\ufeffmissing\r\n\r\n logs/notes.txt \r\nlake/well/.hoodie/.aux\r\nlogs/a-good";
  const { code, stdout } = await cli(["sweep", "-j", "1"], { input, cwd });
  expect(code).toBe(0);
  expect(jsonLines(stdout)).toMatchObject([
    { source: "missing", message: expect.stringContaining("no such file") },
    { source: "logs/notes.txt", message: expect.stringContaining("not a Spark event log") },
    { source: "lake/well/.hoodie/.aux", message: expect.stringContaining("no event log or Hudi table") },
    { source: "logs/a-good", kind: "sweep-run" },
  ]);
  expect((await cli(["sweep", "missing"], { cwd })).code).toBe(2);
  expect(await cli(["sweep"], { input: readFileSync(SAVED) })).toMatchObject({ code: 2, stdout: "" });
});

test("a worker that dies costs one line", async () => {
  const cwd = smallFleet();
  const crash = `
    const send = process.send?.bind(process);
    if (send) process.send = (answer) =>
      answer.lines?.[0]?.source.endsWith("a-good") ? process.kill(process.pid, "SIGKILL") : send(answer);`;
  const env = { NODE_OPTIONS: `--require ${scratchFile(crash, "crash.cjs")}` };
  const { code, stdout } = await cli(["sweep", join(cwd, "logs"), "-j", "1"], { env });
  expect(told(jsonLines(stdout), cwd)).toEqual(["logs/a-good tool", ...FLEET.slice(3)]);
  expect(code).toBe(4);
});

test("an input that stalls costs one line", async () => {
  const cwd = smallFleet();
  const pipe = join(scratch(), "pipe");
  execFileSync("mkfifo", [pipe]);
  const { code, stdout } = await cli(["sweep", pipe, join(cwd, "logs"), "-j", "1", "--timeout", "4"]);
  const [stalled, ...others] = jsonLines(stdout);
  expect(stalled).toMatchObject({ source: pipe, fault: "tool", message: expect.stringContaining("no progress") });
  expect(told(others, cwd)).toEqual(FLEET.slice(2));
  expect(code).toBe(4);
});

test("secrets are masked, and roots hold in the workers", async () => {
  const log = readFileSync(recording("null-key-1.2.0").eventLog, "utf8");
  const dir = scratch({ "in/log": log.replace(/"App Name":"[^"]*"/, '"App Name":"load password=hunter22"'), log });
  const lines = await swept([join(dir, "in"), join(dir, "log")], { roots: [join(dir, "in")], jobs: 1 });
  expect(lines).toMatchObject([
    { applicationName: "load password=********" },
    { message: expect.stringContaining("inside the roots") },
  ]);
});

test("redacted lines give one folder one token in every worker, and rank as the plain ones do", async () => {
  const dir = smallFleet();
  const [plain, hidden] = [await swept([dir], { jobs: 2 }), await swept([dir], { jobs: 2, redact: true })];
  expect(JSON.stringify(hidden)).not.toContain(dir.slice(-6));
  expect(new Set(hidden.map(({ source }) => source.split("/").slice(0, dir.split("/").length).join())).size).toBe(1);
  expect(new Set(hidden.map(({ source }) => source)).size).toBe(plain.length);
  const ranking = async (lines) => {
    const { runs, tables, failures, time, blockers, gains } = await summariseSweep(lines);
    return [runs, tables, failures.map(({ id, title }) => [id, title]), time, blockers, gains];
  };
  expect(await ranking(hidden)).toEqual(await ranking(plain));
});

test("lines that the first release saved still open, in any form", async () => {
  const text = readFileSync(SAVED, "utf8");
  const summary = await summariseSaved([SAVED]);
  expect(summary).toMatchObject({ runs: { total: 3, failed: 1 }, tables: { total: 2, unhealthy: 1 }, unread: 1 });
  expect(summary.gains).toMatchObject([{ id: "bloom-on-random-keys", runs: 1 }]);
  const forms = [gzipSync(text), Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le")];
  for (const form of forms) expect(await summariseSaved([scratchFile(form)])).toEqual(summary);
  expect(await summariseSaved([scratch({ "part-00000": text, ".part-00000.crc": "x", _SUCCESS: "" })])).toEqual(
    summary,
  );
  const cut = await summariseSaved([scratchFile(text.slice(0, -20))]);
  expect(cut.warnings).toEqual([expect.stringContaining("skipped 1 of 6 lines")]);
  const later = scratchFile(text.replace('"schemaVersion":1', '"schemaVersion":99'));
  await expect(summariseSaved([later])).rejects.toThrow("later release");
});

test("a saved line with any value in any field is counted or skipped", async () => {
  const lines = jsonLines(readFileSync(SAVED, "utf8"));
  const changed = fc
    .tuple(fc.constantFrom(...lines), fc.nat(), fc.jsonValue())
    .map(([line, at, value]) => JSON.stringify({ ...line, [Object.keys(line)[at % Object.keys(line).length]]: value }));
  const ends = async (line) => {
    const summary = summariseSaved(["saved"], { texts: new Map([["saved", line]]) });
    expect(
      await summary.then(
        ({ kind }) => kind === "sweep-summary",
        (error) => error instanceof InputError,
      ),
    ).toBe(true);
  };
  await fc.assert(fc.asyncProperty(changed, ends), { seed: 1, numRuns: 300 });
});
