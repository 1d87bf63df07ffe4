import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it, vi } from "vitest";
import { RunCollector } from "../../../src/readers/spark/collector.ts";
import { EventReader } from "../../../src/readers/spark/events.ts";
import {
  KIND_NAMES,
  RDD,
  RECORD,
  STAGE_END,
  STAGE_START,
  SUBMITTER,
  TASK,
} from "../../../src/readers/spark/record-layout.ts";
import { Scanner } from "../../../src/readers/spark/scan/scanner.ts";
import { TAPE_LENGTH, Tape } from "../../../src/readers/spark/scan/tape.ts";
import { withoutScopeId } from "../../../src/readers/spark/scope.ts";
import { SharedValues } from "../../../src/readers/spark/shared-values.ts";
import { plain } from "../../support/plain.ts";
import { recordedQueries } from "../../support/queries.ts";
import { recording } from "../../support/recordings.ts";

const bytesOf = (name) => readFileSync(recording(name).eventLog);
const LINES = bytesOf("streaming-1.2.0").toString().trimEnd().split("\n");
const KINDS = ["TaskStart", "TaskEnd", "StageSubmitted", "StageCompleted", "JobStart", "JobEnd"];
const SAMPLES = KINDS.map((kind) =>
  LINES.filter((line) => line.startsWith(`{"Event":"SparkListener${kind}"`)).slice(0, 4),
);
const [, [TASK_END], STAGE_STARTS, STAGE_ENDS] = SAMPLES;

/**
 * Reads in chunks that end at the given lengths, in turn, and copies each digest as a message between threads does.
 * With shapes, it learns from every line that it parses.
 */
function feed(collector, bytes, { shapes, lengths = [1 << 20] }) {
  const reader = new EventReader(collector);
  const tape = new Tape(new Float64Array(TAPE_LENGTH), (digest) => reader.take(structuredClone(digest), 0));
  const unknown = vi.spyOn(tape, "addUnknownLine");
  const scanner = new Scanner(tape, shapes ? Infinity : 0, { bytesPerByteLearned: 0, patience: 0 });
  // The first line of a segment is a fragment, which is never learned, so a blank one goes before.
  scanner.push(Buffer.from("\n"));
  for (let at = 0, turn = 0; at < bytes.length; at += lengths[turn++ % lengths.length]) {
    scanner.push(bytes.subarray(at, at + lengths[turn % lengths.length]));
    if (turn % 3 === 2) scanner.endSegment();
  }
  scanner.endSegment();
  tape.flush();
  reader.endFile(null, false);
  return { hits: reader.lines - 1 - unknown.mock.calls.length, lines: reader.lines, damaged: reader.damaged.count };
}

/** Every event as the collector gets it. Each reading numbers its texts for itself, so a text stands in place of its id. */
function eventsOf(content, options) {
  const events = [];
  const shared = new SharedValues();
  function acceptRecord(record) {
    const kind = KIND_NAMES[record.number(RECORD.kind)];
    const values = Array.from({ length: record.number(RECORD.length) }, (_, column) => record.number(column));
    for (const column of textColumns(kind, values))
      values[column] = withoutScopeId(shared.texts[record.textId(column)] ?? "no text");
    if (kind === "StageCompleted") values[STAGE_END.rowCounts] = 0;
    events.push({ line: record.line, values });
  }
  const acceptEvent = (event, line) => events.push({ line, event });
  const { hits, ...counts } = feed({ acceptRecord, acceptEvent, shared }, Buffer.from(content), options);
  return { hits, read: { events, ...counts } };
}

function textColumns(kind, values) {
  const submitter = [SUBMITTER.description, SUBMITTER.group, SUBMITTER.pool, SUBMITTER.streamingQueryId];
  const columns = {
    TaskStart: [TASK.executor],
    TaskEnd: [TASK.executor, TASK.host],
    JobStart: submitter,
    StageSubmitted: [...submitter, STAGE_START.name, STAGE_START.details],
    StageCompleted: [STAGE_END.failureReason],
  }[kind];
  if (kind !== "StageSubmitted") return columns ?? [];
  let at = STAGE_START.parentCount + 1 + values[STAGE_START.parentCount];
  for (; at < values.length; at += RDD.parentCount + 1 + values[at + RDD.parentCount]) {
    columns.push(at + RDD.name, at + RDD.scope, at + RDD.callSite, at + RDD.storageLevel);
  }
  return columns;
}

function expectSame(content, lengths) {
  const fast = eventsOf(content, { shapes: true, lengths });
  expect(fast.read).toEqual(eventsOf(content, { shapes: false }).read);
  return fast.hits;
}

const NUMBERS = [
  "0",
  "-0",
  "-1",
  "007",
  "-",
  "1.5",
  "1e3",
  "1E400",
  "999999999999999",
  "9007199254740993",
  "null",
  '"7"',
];
const STRINGS = [
  '""',
  '"é😀"',
  '"\\u0041"',
  '"\\""',
  '"\\\\"',
  '"a\\nb\\tc"',
  '"\\/"',
  '"\\x"',
  '"\t"',
  '"]}"',
  '"a',
  "7",
];

/** Replaces the n-th match, counted round. */
function replaceNth(line, pattern, n, replacement) {
  const matches = [...line.matchAll(pattern)];
  const match = matches[n % matches.length];
  return match ? line.slice(0, match.index) + replacement(match[0]) + line.slice(match.index + match[0].length) : line;
}

/** Changes the entries of the n-th object. */
function changeObject(line, n, change) {
  let at = 0;
  const objects = line.split("{").length - 1;
  return JSON.stringify(JSON.parse(line), (_key, value) => {
    const isObject = value?.constructor === Object;
    return isObject && at++ === n % objects ? Object.fromEntries(change(Object.entries(value))) : value;
  });
}

/** Edits of the JSON's structure, then edits of its text, which may also break it. */
const restructure = fc
  .tuple(
    fc.nat(),
    fc.nat(),
    fc.jsonValue({ maxDepth: 1 }),
    fc.constantFrom("x", "__proto__", "0", "Index", "Accumulables"),
  )
  .chain(([n, k, value, key]) =>
    fc.constantFrom(
      (line) => line,
      (line) => changeObject(line, n, (entries) => entries.reverse()),
      (line) => changeObject(line, n, (entries) => entries.toSpliced(k % entries.length, 1)),
      (line) => changeObject(line, n, (entries) => entries.toSpliced(k % entries.length || 0, 0, [key, value])),
    ),
  );
const respell = fc
  .tuple(
    fc.nat(12),
    fc.oneof(fc.constantFrom(...NUMBERS), fc.maxSafeInteger().map(String), fc.nat().map(String)),
    fc.oneof(
      fc.constantFrom(...STRINGS),
      fc.string({ unit: "binary" }).map((text) => JSON.stringify(text)),
    ),
  )
  .chain(([n, number, string]) =>
    fc.constantFrom(
      (line) => line,
      (line) => `${line}\r`,
      (line) => line.slice(0, -1 - n),
      (line) => line + line,
      (line) => outsideSkipped(line, (text) => replaceNth(text, /(?<=":)\d+/g, n, () => number)),
      (line) => outsideSkipped(line, (text) => replaceNth(text, placesFor(string), n, () => string)),
      (line) => replaceNth(line, /"Stage ID"/g, n, () => '"Stage\\u0020ID"'),
      (line) => replaceNth(line, /"Stage ID":\d+/g, n, (field) => `${field},"Stage ID":5`),
      (line) => outsideSkipped(line, (text) => replaceNth(text, /(?<=\\"id\\":\\")\d+/g, n, () => number)),
      (line) => replaceNth(line, /(?<=(?:execution.id|batchId)":")\d+/g, n, () => number),
      (line) => replaceNth(line, /internal\.metrics/g, n, () => 'a]},\\"Task Metrics\\":['),
    ),
  );

/** A bad character is noticed only in a string that is read. */
const placesFor = (string) =>
  ['"\\x"', '"\t"'].includes(string)
    ? /(?<="(?:Executor ID|Callsite|spark.job.description)":)"(?:[^"\\]|\\.)*"/g
    : /(?<=":)"(?:[^"\\]|\\.)*"/g;

/** Damage inside the lists that shapes skip is not always noticed. */
function outsideSkipped(line, edit) {
  const skipped = line.includes("StageCompleted")
    ? /"RDD Info":\[.*?\}(?=\])|"Accumulables":\[[^\]]+/g
    : /"Stage Infos":\[.*(?=\],"Stage IDs")|"Accumulables":\[[^\]]+/g;
  const lists = line.match(skipped) ?? [];
  return edit(line.replace(skipped, "\x01")).replaceAll("\x01", () => lists.shift());
}

describe("shapes", () => {
  it("give what JSON.parse gives, on reordered, missing, extra, escaped and broken fields, in any chunks", () => {
    let hits = 0;
    const edits = fc.array(fc.tuple(fc.nat(3), fc.nat(1), respell), { minLength: 24, maxLength: 24 });
    const lengths = fc.array(fc.integer({ min: 1, max: 30_000 }), { minLength: 1 }).map((list) => [...list, 999]);
    const property = fc.property(
      fc.constantFrom(...SAMPLES),
      restructure,
      edits,
      lengths,
      (samples, change, edited, sizes) => {
        const variants = [samples, samples.map(change)];
        const lines = edited.map(([at, variant, edit]) => edit(variants[variant][at]));
        // The end of a stage is read by its shape only after its start.
        hits += expectSame(
          [...(samples === STAGE_ENDS ? [...STAGE_STARTS, ...STAGE_STARTS] : []), ...lines].join("\n"),
          sizes,
        );
      },
    );
    fc.assert(property, { seed: 1, numRuns: 200 });
    expect(hits).toBeGreaterThan(500);
  });

  it("read any spelling in a hole as JSON.parse does", () => {
    const withValues = (id, host) => TASK_END.replace(/(?<="Task ID":)\d+/, id).replace('"localhost"', host);
    const lines = [withValues(1, '"a"'), withValues(2, '"b"')];
    lines.push(...NUMBERS.map((id) => withValues(id, '"c"')), ...STRINGS.map((host) => withValues(3, host)));
    expect(expectSame(lines.join("\n"))).toBeGreaterThanOrEqual(8);
  });

  it("notice a line that is cut, zeroed or run into the next inside its accumulators", () => {
    const middle = TASK_END.indexOf("Accumulables") + 100;
    const [head, tail] = [TASK_END.slice(0, middle), TASK_END.slice(middle)];
    const around = (...lines) => eventsOf(`${[TASK_END, TASK_END, ...lines, TASK_END].join("\n")}\n`, { shapes: true });
    expect(around(head, TASK_END, head + TASK_END)).toMatchObject({ hits: 3, read: { damaged: 2 } });
    expect(around(`${head}${"\0".repeat(512)}${tail}`)).toMatchObject({ read: { damaged: 1 } });
  });

  it.each([
    ["dropped", () => ""],
    ["cut off", (line) => line.slice(0, 500)],
    ["run into another", (line) => line.slice(0, 500) + line],
  ])("describe a stage from its end when its start was %s", (_, damage) => {
    const isDamaged = (line, at) => at > LINES.length / 2 && line.includes("SparkListenerStageSubmitted");
    const bytes = Buffer.from(LINES.map((line, at) => (isDamaged(line, at) ? damage(line) : line)).join("\n"));
    const [slow, fast] = [false, true].map((shapes) => {
      const collector = new RunCollector();
      feed(collector, bytes, { shapes });
      return plain(collector.finish());
    });
    expect(fast.stages.at(-1).rdds).not.toEqual([]);
    expect(fast).toEqual(slow);
  });

  it("start afresh when they have learned too many", () => {
    const lines = Array.from({ length: 500 }, (_, at) => SAMPLES[5][0].replace("Job Result", `Field ${at >> 1}`));
    expect(expectSame(lines.join("\n"))).toBeGreaterThan(200);
  });

  it.each(["streaming-1.2.0", "executor-oom-write-0.15.0", "sql-dml-0.15.0"])("give the same run for %s", (name) => {
    const [slow, fast] = [new RunCollector(), new RunCollector()];
    feed(slow, bytesOf(name), { shapes: false });
    const { hits, lines } = feed(fast, bytesOf(name), { shapes: true, lengths: [70_001] });
    expect(plain(fast.finish())).toEqual(plain(slow.finish()));
    expect(hits / lines).toBeGreaterThan(0.3);
  });
});

it("the counts of rows of a scan come through a shape as they do through JSON.parse", () => {
  const bytes = readFileSync(recordedQueries("0.15.0", "before").eventLog);
  const [shaped, parsed] = [true, false].map((shapes) => {
    const collector = new RunCollector();
    feed(collector, bytes, { shapes });
    return collector.finish().scans;
  });
  expect(shaped.filter(({ keptRows }) => keptRows > 0).length).toBeGreaterThan(9);
  expect(shaped).toEqual(parsed);
});
