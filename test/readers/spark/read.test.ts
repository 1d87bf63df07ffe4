import { once } from "node:events";
import { appendFileSync, createReadStream, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { sum } from "../../../src/core/collections.ts";
import { InputError } from "../../../src/core/errors.ts";
import { sequentialFile } from "../../../src/io/memory.ts";
import { open } from "../../../src/io/open.ts";
import { findEventLogs } from "../../../src/readers/spark/layout.ts";
import { LineSplitter } from "../../../src/readers/spark/lines.ts";
import { readRun } from "../../../src/readers/spark/read.ts";
import { ScanThread } from "../../../src/readers/spark/scan/thread.ts";
import { writeReplay } from "../../bench/event-logs.ts";
import { plain } from "../../support/plain.ts";
import { recording } from "../../support/recordings.ts";
import { scratch, scratchFile } from "../../support/scratch.ts";
import {
  appEnd,
  appStart,
  completed,
  contentOf,
  jobStart,
  logOf,
  readContent,
  readPath,
  submitted,
  task,
} from "./events.ts";

const recorded = (name, options) => readPath(recording(name).eventLog, options);
const total = (run, metric) => sum(run.stages, (stage) => stage.metrics[metric]);
const SMALL = logOf(
  appStart(),
  jobStart(0, [0], { "spark.job.description": "Zürich" }),
  submitted(0),
  task(0),
  completed(0),
  appEnd(),
);

describe("recordings", () => {
  it.each(["cow-bloom-1.2.0", "executor-oom-write-0.15.0"])("%s has the totals of a plain count", async (name) => {
    const ends = readFileSync(recording(name).eventLog, "utf8")
      .split("\n")
      .filter((line) => line.startsWith('{"Event":"SparkListenerTaskEnd"'))
      .map((line) => JSON.parse(line));
    const run = await recorded(name);
    expect(total(run, "numCompleteTasks")).toBe(
      ends.filter((end) => end["Task End Reason"].Reason === "Success").length,
    );
    expect(total(run, "executorRunTime")).toBe(sum(ends, (end) => end["Task Metrics"]?.["Executor Run Time"] ?? 0));
    expect(total(run, "inputRecords")).toBe(
      sum(ends, (end) => end["Task Metrics"]?.["Input Metrics"]["Records Read"] ?? 0),
    );
    expect(run.warnings).toEqual([]);
  });

  it.each(["lz4", "lzf", "snappy", "zstd"])("in %s are read to their end", async (codec) => {
    const run = await recorded(`codec-${codec}-1.2.0`);
    expect(run).toMatchObject({ application: { lastEvent: { name: "ApplicationEnd" } }, warnings: [] });
    expect(run.stages.length).toBeGreaterThan(5);
  });

  it("give the environment, the plans and the lineage", async () => {
    const run = await recorded("cow-bloom-1.2.0");
    expect(run.application).toMatchObject({ sparkVersion: "3.5.5", attempt: null, exitCode: null });
    expect(run.environment.classpath).toContainEqual(expect.stringContaining("hudi-spark3.5-bundle"));
    expect(run.environment.system["sun.java.command"]).toContain("SparkSubmit");
    expect(run.executors).toMatchObject([{ id: "driver", cores: 2 }]);
    expect(run.sqlExecutions.some(({ plan }) => plan.includes("hoodie.table.name"))).toBe(true);
    expect(run.stages.flatMap(({ rdds }) => rdds)).toContainEqual(
      expect.objectContaining({ scope: "mapPartitionsWithIndex", name: "MapPartitionsRDD" }),
    );
    expect(run.stages.flatMap(({ rdds }) => rdds.map((rdd) => rdd.storageLevel))).toContain("MEMORY_AND_DISK_SER");
  });

  it("give a stream's batches", async () => {
    const [query] = (await recorded("streaming-1.2.0")).streamingQueries;
    expect(query).toMatchObject({ sink: "HoodieStreamingSink[/data/lake/trips]", terminated: true, error: null });
    expect(query.batches.map(({ id }) => id)).toEqual([0, 1, 2, 3]);
  });

  it.each(["killed-driver-1.2.0", "killed-zstd-1.2.0"])("%s is unfinished", async (name) => {
    const { application, stages } = await recorded(name);
    expect(application.end).toBeNull();
    expect(application.lastEvent.time).toBeGreaterThanOrEqual(stages.at(-1).submitted);
  });

  it("report progress up to their size", async () => {
    const calls = [];
    const { log } = await recorded("cow-bloom-1.2.0", { onProgress: (...call) => calls.push(call) });
    expect(calls.length).toBeGreaterThan(1);
    expect(calls.at(-1)).toEqual([log.bytes, log.bytes]);
  });

  it("replayed, are large enough for shapes and add up", async () => {
    const path = scratchFile("");
    writeReplay(path, "streaming-1.2.0", { plays: 2, tasks: 3 });
    const [once, replayed] = await Promise.all([recorded("streaming-1.2.0"), readPath(path)]);
    expect(total(replayed, "numCompleteTasks")).toBe(6 * total(once, "numCompleteTasks"));
    expect(replayed.streamingQueries[0].batches).toHaveLength(8);
    expect(replayed.warnings).toEqual([]);
  });
});

describe("a log that is large enough for a second thread", () => {
  function largeLog() {
    const path = scratchFile("");
    writeReplay(path, "streaming-1.2.0", { plays: 16 });
    return path;
  }

  /** A file of unknown size is never given to threads. */
  const readOnOneThread = (path) =>
    readRun(sequentialFile({ name: "input", location: path, size: null }, () => createReadStream(path))).then(plain);

  it("gives what one thread gives, also with a damaged line, a very long one and a cut", async () => {
    const path = largeLog();
    const long = JSON.stringify({ Event: "SparkListenerUnpersistRDD", note: "x".repeat(1 << 20) });
    appendFileSync(path, `not JSON\n${long}\n{"Event":"SparkListenerJob`);
    const progress = [];
    const run = await readPath(path, { onProgress: (done) => progress.push(done) });
    const here = await readOnOneThread(path);
    expect(run.log).toMatchObject({ bytes: progress.at(-1), damagedLines: 1, cutOff: true });
    expect(run.log.bytes).toBeGreaterThan(64 << 20);
    expect(JSON.stringify(run) === JSON.stringify(here)).toBe(true);
  });

  it.each(["zstd", "lz4", "snappy", "lzf"])("in %s gives the same, whole, cut off or damaged", async (codec) => {
    const once = readFileSync(recording(`codec-${codec}-1.2.0`).eventLog);
    const stored = Buffer.concat(Array(Math.ceil(2.2e6 / once.length)).fill(once));
    const damaged = Buffer.from(stored).fill(0xff, 1_200_000, 1_240_000);
    for (const content of [stored, stored.subarray(0, -9), damaged]) {
      const path = scratchFile(content);
      const [run, here] = [await readPath(path), await readOnOneThread(path)];
      expect(run.log).toEqual({ ...here.log, cutOff: content !== stored });
      expect(JSON.stringify(run) === JSON.stringify(here)).toBe(true);
    }
  });

  it("reads the parts of a rolling log in order, and names one that has gone", async () => {
    const path = largeLog();
    const bytes = readFileSync(path);
    const middle = bytes.indexOf(10, bytes.length >> 1) + 1;
    const folder = scratch({ events_1_app: bytes.subarray(0, middle), events_2_app: bytes.subarray(middle) });
    const [rolled, whole] = [await readPath(folder), await readPath(path)];
    expect([rolled.log.lines, rolled.stages.at(-1)]).toEqual([whole.log.lines, whole.stages.at(-1)]);
    const [log] = await findEventLogs(await open(folder));
    const removeSecond = () => rmSync(join(folder, "events_2_app"), { force: true });
    await expect(readRun(log, { onProgress: removeSecond })).rejects.toThrow(/events_2_app: no such file/);
  });

  it("does not end the process when its thread fails after the caller has given up", async () => {
    const started = once(process, "worker");
    new ScanThread().stop();
    const [worker] = await started;
    expect(() => worker.emit("error", new Error("too late"))).not.toThrow();
  });
});

describe("a log as people save it", () => {
  it.each([
    ["with Windows line ends", SMALL.replaceAll("\n", "\r\n")],
    ["with a byte-order mark", `\uFEFF${SMALL}`],
    ["as UTF-16", Buffer.from(`\uFEFF${SMALL}`, "utf16le")],
    ["with no last newline", SMALL.trimEnd()],
    ["with blank lines", `\n\n${SMALL.replaceAll("\n", "\n \n")}`],
    ["under a title, in a fence", `Last night's log:\n\`\`\`json\n${SMALL}\`\`\`\n`],
    ["with spaces in its JSON", SMALL.replaceAll('":', '": ')],
    ["in gzip", gzipSync(SMALL)],
  ])("%s reads as the clean one does", async (_how, content) => {
    const withoutLines = (run) => JSON.stringify(contentOf(run), (key, value) => (key === "line" ? undefined : value));
    expect(withoutLines(await readContent(content))).toBe(withoutLines(await readContent(SMALL)));
  });

  it("joined to another is read up to the second start", async () => {
    const run = await readContent(SMALL + logOf(appStart("app-2", { Timestamp: 5 }), jobStart(0)));
    expect(run).toMatchObject({ application: { id: "app-1" }, jobs: [{ id: 0 }] });
    expect(run.warnings).toEqual([expect.stringContaining("Another application starts on line 10")]);
  });
});

describe("a broken log", () => {
  it("that is cut anywhere gives what came before, and says so", async () => {
    const bytes = Buffer.from(SMALL);
    for (let length = bytes.indexOf("JobStart"); length < bytes.length; length += 7) {
      const kept = bytes.subarray(0, length);
      const isWhole = bytes[length] === 10 || bytes[length - 1] === 10;
      const run = await readContent(kept);
      expect(run.log).toMatchObject({ cutOff: !isWhole, damagedLines: 0 });
      if (isWhole) continue;
      const before = await readContent(kept.subarray(0, kept.lastIndexOf(10)));
      expect(contentOf(run)).toEqual({ ...contentOf(before), warnings: [expect.stringContaining("cut off")] });
    }
  });

  it("that is cut inside a compressed block gives what came before", async () => {
    const bytes = readFileSync(recording("codec-lz4-1.2.0").eventLog);
    const run = await readContent(bytes.subarray(0, bytes.length >> 1));
    expect(run).toMatchObject({ log: { cutOff: true }, application: { end: null } });
    expect(run.stages.length).toBeGreaterThan(0);
  });

  it("has its damaged lines skipped and counted", async () => {
    const run = await readContent(SMALL.replace(/\n/, '\n{"Event":"SparkListenerTaskEnd",}\n\0\0\0\n[1]\n'));
    expect(total(run, "numCompleteTasks")).toBe(1);
    expect(run.log).toMatchObject({ damagedLines: 3, cutOff: false });
    expect(run.warnings).toEqual(["Skipped 3 damaged lines (the first is line 2), so totals may be low."]);
  });

  it("has a line past the limit skipped", () => {
    const seen = [];
    const sink = { take: (lines) => seen.push(lines.toString()), tooLong: () => seen.push("too long") };
    const splitter = new LineSplitter(sink, 10);
    for (const chunk of ["a\nbbbbbb", "bbbbbb", "b\nc", "c\n"]) splitter.push(Buffer.from(chunk));
    expect(seen).toEqual(["a\n", "too long", "cc\n"]);
  });

  it("with any value in any field ends in a run or an InputError", async () => {
    const lines = readFileSync(recording("executor-oom-write-0.15.0").eventLog, "utf8").trimEnd().split("\n");
    const samples = [...new Map(lines.map((line) => [line.slice(0, 60).replace(/\d/g, ""), line])).values()];
    const values = fc.array(fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.double()), { minLength: 1 });
    const property = fc.asyncProperty(values, fc.integer({ min: 2, max: 23 }), async (junk, every) => {
      let at = 0;
      const spoil = (key, value) => (key && key !== "Event" && ++at % every === 0 ? junk[at % junk.length] : value);
      const content = samples.map((line) => JSON.stringify(JSON.parse(line, spoil))).join("\n");
      const result = await readContent(content).catch((error) => error);
      expect(result instanceof InputError || Array.isArray(result.stages), result.stack).toBe(true);
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });
});
