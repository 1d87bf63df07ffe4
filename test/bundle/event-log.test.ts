import { readFileSync } from "node:fs";
import fc from "fast-check";
import { extract } from "tar";
import { expect, test } from "vitest";
import { bundle } from "../../src/api/bundle.js";
import { refuseOversizedLog } from "../../src/bundle/event-log.js";
import { LeanEventParser } from "../../src/bundle/lean-events.js";
import { GIB } from "../../src/core/units.js";
import { gatherEntries } from "../../src/evidence/gather.js";
import { chunksInRange, sequentialFile } from "../../src/io/memory.js";
import { parseEvent } from "../../src/readers/spark/event-fields.js";
import { recording } from "../support/recordings.js";
import { scratch, scratchFile } from "../support/scratch.js";

const linesOf = (name) => readFileSync(recording(name).eventLog, "utf8").split("\n").filter(Boolean);

/** An event without the three lists that the parser may leave out. */
function withoutLists(event) {
  const copy = structuredClone(event);
  if (copy?.Event === "SparkListenerJobStart") delete copy["Stage Infos"];
  if (copy?.Event === "SparkListenerTaskEnd") delete copy["Task Info"]?.Accumulables;
  if (copy?.Event === "SparkListenerStageCompleted") delete copy["Stage Info"]?.["RDD Info"];
  return copy;
}

test.each(["streaming-1.2.0", "sql-dml-0.15.0", "user-code-1.2.0"])("%s loses only its unused lists", (name) => {
  const lines = linesOf(name);
  const parser = new LeanEventParser();
  const events = lines.map((line) => parser.parse(line));
  expect(events.map(withoutLists)).toEqual(lines.map(parseEvent).map(withoutLists));
  const lists = events.flatMap(({ Event, "Stage Infos": stages, "Task Info": task, "Stage Info": stage }) => [
    ...(stages ?? []),
    ...(Event === "SparkListenerTaskEnd" ? task.Accumulables : []),
    ...(Event === "SparkListenerStageCompleted" ? stage["RDD Info"] : []),
  ]);
  expect(lists).toEqual([]);
});

test("the end of a stage keeps its RDDs when the log lacks its start", () => {
  const end = linesOf("streaming-1.2.0").find((line) => line.includes("StageCompleted"));
  expect(new LeanEventParser().parse(end)).toEqual(JSON.parse(end));
});

test("a line that is cut off, run into another, partly zeroed or reordered gives what parsing it whole does", () => {
  const lines = linesOf("streaming-1.2.0").filter((line) => /^.{0,30}(?:TaskEnd|JobStart|Stage\w+)"/.test(line));
  const anyLine = fc.constantFrom(...lines.slice(0, 300));
  const reordered = (line, turns) => {
    const [name, ...rest] = Object.entries(JSON.parse(line));
    const at = turns % rest.length;
    return JSON.stringify(Object.fromEntries([name, ...rest.slice(at), ...rest.slice(0, at)]));
  };
  const property = fc.property(anyLine, anyLine, fc.nat(), (first, second, at) => {
    const cut = first.slice(0, at % first.length);
    const parser = new LeanEventParser();
    const zeroed = cut + "\0".repeat(512) + second.slice(cut.length);
    for (const line of [first, cut, cut + second, zeroed, reordered(first, at), second])
      expect(withoutLists(parser.parse(line))).toEqual(withoutLists(parseEvent(line)));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

/** A log of tasks that is made as it is read. `metric` gives the numbers of each task. */
function generatedLog(size, metric) {
  const read = { bytes: 0 };
  async function* chunks() {
    yield Buffer.from('{"Event":"SparkListenerLogStart","Spark Version":"3.5.1"}\n');
    for (;;) {
      const task = () => ({ Event: "SparkListenerTaskEnd", "Task Metrics": { a: metric(), b: metric(), c: metric() } });
      const chunk = Buffer.from(Array.from({ length: 1000 }, () => `${JSON.stringify(task())}\n`).join(""));
      read.bytes += chunk.length;
      yield chunk;
    }
  }
  const facts = { name: "log", location: "log", size, modified: null };
  return { read, log: sequentialFile(facts, () => chunksInRange(chunks(), { start: 0, end: size })) };
}

test("a log that would not fit is refused before a hundredth of it is read, and one that fits is let through", async () => {
  let seed = 1;
  const varied = generatedLog(4 * GIB, () => (seed = (seed * 48_271) % 2_147_483_647));
  await expect(gatherEntries([varied.log], { beforeEventLog: refuseOversizedLog })).rejects.toThrow(
    "Judging by its start, log would take over 300 MiB in a bundle. Give a shorter run.",
  );
  expect(varied.read.bytes).toBeLessThan(varied.log.size / 100);

  const repetitive = generatedLog(4 * GIB, () => 1_234_567_890);
  await refuseOversizedLog(repetitive.log);
  expect(repetitive.read.bytes).toBeGreaterThan(repetitive.log.size / 250);
});

test("the JSON report of a run with over 250,000 stages leaves its phases out, and says so", async () => {
  const stageEnd = (_, id) =>
    `{"Event":"SparkListenerStageCompleted","Stage Info":{"Stage ID":${id},"Completion Time":${1e12 + id}}}\n`;
  const log = `{"Event":"SparkListenerLogStart"}\n${Array.from({ length: 250_001 }, stageEnd).join("")}`;
  const { archive, report } = await bundle([scratchFile(log)]);
  const cwd = scratch();
  extract({ file: scratchFile(archive), cwd, sync: true });
  expect(JSON.parse(readFileSync(`${cwd}/report.json`)).phases).toBeNull();
  expect(report.files.at(-1).removed).toEqual([expect.stringContaining("hudi-rca phases")]);
});
