import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { create } from "tar";
import { describe, expect, it } from "vitest";
import { open } from "../../../src/io/open.ts";
import { findEventLogs, isEventLog } from "../../../src/readers/spark/layout.ts";
import { scratch } from "../../support/scratch.ts";
import { appStart, jobStart, logOf, readContent, readPath } from "./events.ts";

const first = logOf(appStart(), jobStart(0));
const job = (id) => logOf(jobStart(id));
const rollover = (number, context = "7412345678901234567") =>
  `{"Event":"DBCEventLoggingListenerMetadata","Spark Version":"3.4.1","Rollover Number":${number},"SparkContext Id":${context}}\n`;

async function read(files) {
  const run = await readPath(scratch(files));
  return { jobs: run.jobs.map(({ id }) => id), warnings: run.warnings };
}

describe("a rolling log", () => {
  it("is read in the order of its numbers", async () => {
    const parts = Array.from({ length: 11 }, (_, at) => [`events_${at + 1}_app-1`, at === 0 ? first : job(at)]);
    const files = { ...Object.fromEntries(parts), "appstatus_app-1": "", ".events_1_app-1.crc": "crc" };
    expect(await read(files)).toEqual({ jobs: parts.map((_, at) => at), warnings: [] });
  });

  it("may count from 0, and lie deep in a folder", async () => {
    const files = { "a/sparklogs/eventlog_v2_x/events_0_x": first, "a/sparklogs/eventlog_v2_x/events_1_x": job(1) };
    expect(await read(files)).toEqual({ jobs: [0, 1], warnings: [] });
  });

  it("starts at its last compacted part", async () => {
    const files = { "events_1_x.compact": job(8), events_2_x: job(9), "events_2_x.compact": first, events_3_x: job(1) };
    expect(await read(files)).toEqual({ jobs: [0, 1], warnings: [expect.stringContaining("compacted")] });
  });

  it("names the parts that it lacks", async () => {
    const { jobs, warnings } = await read({ events_2_x: job(1), events_6_x: job(2) });
    expect(jobs).toEqual([1, 2]);
    expect(warnings).toEqual([
      expect.stringContaining("part 1 and 3 to 5"),
      expect.stringContaining("lacks the application's start"),
    ]);
  });

  it("reads a part once when its unpacked copy lies beside it", async () => {
    expect((await read({ "events_1_x.gz": gzipSync(first), events_1_x: first })).jobs).toEqual([0]);
  });

  it("goes on after a part that is cut off", async () => {
    const { jobs, warnings } = await read({ events_1_x: first + job(5).slice(0, 40), events_2_x: job(1) });
    expect({ jobs, warnings }).toEqual({ jobs: [0, 1], warnings: [expect.stringMatching(/^events_1_x is cut off/)] });
  });
});

describe("a Databricks folder", () => {
  it("is read by rollover number", async () => {
    const files = {
      eventlog: rollover(2) + job(2),
      "eventlog-2024-11-03--01-10.gz": gzipSync(rollover(1) + job(1)),
      "eventlog-2024-11-03--01-40.gz": gzipSync(rollover(0) + logOf(appStart()[1], jobStart(0))),
    };
    expect(await read(files)).toEqual({ jobs: [0, 1, 2], warnings: [] });
    expect((await readPath(scratch(files))).application.sparkVersion).toBe("3.4.1");
  });

  it("is read by name when its parts have no numbers", async () => {
    expect((await read({ eventlog: job(1), "eventlog-2021-06-15--15-00.gz": gzipSync(first) })).jobs).toEqual([0, 1]);
  });
});

describe("several logs", () => {
  const attempt = (number) => logOf(appStart("application_1_2", { "App Attempt ID": `${number}` }), jobStart(number));

  it("of one application give the last attempt, and a way to the others", async () => {
    const dir = scratch({ application_1_2_2: attempt(2), application_1_2_10: attempt(10), "__MACOSX/._x": first });
    const file = join(scratch(), "logs.tar");
    create({ file, cwd: dir, sync: true }, ["application_1_2_10", "application_1_2_2", "__MACOSX"]);
    const { application, warnings } = await readPath(file);
    expect(application.attempt).toBe("10");
    expect((await readPath(/read (\S+)\.$/.exec(warnings[0])[1])).application.attempt).toBe("2");
  });

  it("of several applications are listed", async () => {
    const files = { "app-1": first, "eventlog_v2_b/events_1_b": logOf(appStart("b")), "notes.txt": "hello" };
    await expect(read(files)).rejects.toThrow(/holds 2 event logs: .*"name of app-1".*Pick one by its path/);
  });

  it("include one of Databricks that was saved under another name, which is picked by that name", async () => {
    const dir = scratch({ "monday.log": rollover(0, "1") + first, "tuesday.log": rollover(1, "2") + job(1) });
    expect(await findEventLogs(await open(dir))).toMatchObject([
      { path: "monday.log", location: join(dir, "monday.log"), warnings: [] },
      { path: "tuesday.log", location: join(dir, "tuesday.log"), warnings: [expect.stringContaining("lacks part 0")] },
    ]);
  });

  it("are found by their content, at any depth", async () => {
    const dir = scratch({ "z.inprogress": first, "a/b/renamed.txt": first, "r/events_1_x": first, "app-2": "a log" });
    const logs = await findEventLogs(await open(dir));
    expect(logs.map(({ path }) => path)).toEqual(["a/b/renamed.txt", "r", "z.inprogress"]);
  });
});

it("tells event logs from other files and folders", async () => {
  const dir = scratch({ log: first, "driver.log": "INFO", "r/events_1_x": first, "d/eventlog": rollover(0) });
  const answers = await Promise.all(
    ["log", "r", "d", "driver.log", "."].map(async (name) => isEventLog(await open(join(dir, name)))),
  );
  expect(answers).toEqual([true, true, true, false, false]);
});

it.each([
  ["", "is empty"],
  ["PAR1\0\0", "Parquet"],
  ["\x01\0\x02", "binary data"],
  ["<!DOCTYPE html><title>Sign in</title>", "web page"],
  ['<?xml version="1.0"?><Error>', "failed download"],
  [JSON.stringify(appStart()), "JSON array"],
  [JSON.stringify(appStart()[0], null, 2), "indented events"],
  ['[{"status":"COMPLETE","stageId":1}]', "other JSON"],
  ["24/01/02 03:04:05 INFO SparkContext: Running Spark", "driver or executor log"],
  ["java.io.IOException: no\n\tat a.B.c(B.java:1)", "stack trace"],
  ["hoodie.table.name=trips", "properties file"],
  ["hello", "plain text"],
])("refuses %j as %s", async (content, looksLike) => {
  await expect(readContent(content)).rejects.toThrow(new RegExp(`is not a Spark event log: .*${looksLike}`));
});

it("refuses a folder with no log, and points a table elsewhere", async () => {
  await expect(read({ "a.txt": "a" })).rejects.toThrow("holds no Spark event log");
  await expect(read({ ".hoodie/hoodie.properties": "" })).rejects.toThrow("is a Hudi table");
});
