import { describe, expect, test } from "vitest";
import { isKnownKey } from "../../../src/catalog/config.ts";
import { ADVICE_RULES, adviceOn } from "../../../src/rules/advice/index.ts";
import { countSlots } from "../../../src/rules/advice/slots.ts";
import { listThresholds } from "../../../src/rules/thresholds.ts";
import { baseFiles, builtFacts, commits, stage, tasks, write, written } from "../../support/built-run.ts";
import { CASES, compacting, even, lookup, oneWrite, onTable } from "./cases.ts";

const findingOf = async (id, facts, overrides) =>
  (await adviceOn(facts, overrides)).findings.find((finding) => finding.id === id);
const changesOf = async (id, facts) =>
  ((await findingOf(id, facts)).changes ?? []).map(({ key, current, proposed }) => `${key} ${current} ${proposed}`);

test.each(Object.entries(CASES))("%s: each side of the line", async (name, [build, found, clear]) => {
  const [id] = name.split(".");
  const statusAt = async (value) => (await adviceOn(build(value))).checked.find((rule) => rule.id === id);
  expect([await statusAt(found), await statusAt(clear)]).toEqual([
    { id, status: "found" },
    { id, status: "clear" },
  ]);
  const finding = await findingOf(id, build(found));
  expect(JSON.stringify(finding)).not.toMatch(/undefined|NaN|Infinity/);
  expect(finding.evidence.length).toBeGreaterThan(0);
  const keys = JSON.stringify(finding).match(/\bhoodie\.[a-z.]+[a-z]/g) ?? [];
  expect(keys.filter((key) => !isKnownKey(key))).toEqual([]);
});

test("every rule and threshold has a case", () => {
  const names = [
    ...listThresholds(ADVICE_RULES).map(({ name }) => name),
    ...ADVICE_RULES.filter((rule) => !rule.thresholds).map(({ id }) => id),
  ];
  // These two choose the wording and not the verdict, and are tested below.
  expect(names.filter((name) => !CASES[name])).toEqual([
    "index-reads-every-key.filesPerPartition",
    "partition-count.tooMany",
  ]);
});

describe("ranking", () => {
  const gc = (seconds, gcSeconds, driver = 0) =>
    oneWrite([even("write", seconds, { jvmGcTime: gcSeconds * 4000 })], { driver });

  test("a well-tuned run has no finding, and rules that need the table are not passed", async () => {
    const { findings, checked } = await adviceOn(oneWrite([even("source-read", 20), even("write", 60)]));
    expect(findings).toEqual([]);
    expect(checked).toContainEqual({ id: "skewed-tasks", status: "clear" });
    expect(checked).toContainEqual(expect.objectContaining({ id: "never-compacted", status: "missing-evidence" }));
  });

  test("the largest gain is first, and findings with none come last", async () => {
    const stages = [even("dedupe", 100, { jvmGcTime: 80_000 }), stage("write", [100, 1, 1, 1])];
    const { findings } = await adviceOn(oneWrite(stages, {}, { table: { partitions: 20_000 } }));
    expect(findings.map(({ id, gainMs }) => [id, gainMs])).toEqual([
      ["skewed-tasks", 74_250],
      ["gc-pressure", 20_000],
      ["partition-count", undefined],
    ]);
  });

  test("a gain has to reach both a share of the run and a time", async () => {
    const found = async (facts, overrides) => Boolean(await findingOf("gc-pressure", facts, overrides));
    expect([
      await found(gc(100, 50, 900)),
      await found(gc(100, 49, 900)),
      await found(gc(10, 4)),
      await found(gc(10, 3.9)),
    ]).toEqual([true, false, true, false]);
    expect(await found(gc(100, 49, 900), { "advice.gainShare": 0.01 })).toBe(true);
    expect(await found(gc(100, 50), { "gc-pressure.share": 0.6 })).toBe(false);
  });

  test("one cause in many stages is one finding with their gains added", async () => {
    const { findings } = await adviceOn(builtFacts(Array(50).fill(write([stage("write", [20, 1, 1, 1])]))));
    expect(findings).toMatchObject([
      { id: "skewed-tasks", gainMs: 50 * 14_250, title: expect.stringContaining("49 other stages") },
    ]);
  });

  test("a failed write is left to diagnose", async () => {
    expect((await adviceOn(oneWrite([stage("write", [100, 1, 1, 1])], { status: "failed" }))).findings).toEqual([]);
  });
});

describe("proposed changes", () => {
  test("parallelism: the key that decided the number of tasks", async () => {
    const tiny = (settings) =>
      oneWrite([stage("index-lookup", tasks(2000, 0.05), { step: "tag-records" })], { settings });
    expect(await changesOf("tiny-tasks", tiny({ "hoodie.simple.index.parallelism": 2000 }))).toEqual([
      "hoodie.simple.index.parallelism 2000 8",
    ]);
    expect(await changesOf("tiny-tasks", tiny({}))).toEqual(["hoodie.upsert.shuffle.parallelism null 8"]);
  });

  test("a coalesce that narrows a stage is named, since it would undo a repartition before it", async () => {
    const actionAfter = async (scope) => {
      const rdds = [
        { parentIds: [], scope: "Scan", storageLevel: null, partitions: 8 },
        { parentIds: [0], scope, storageLevel: null, partitions: 1 },
      ];
      return (await findingOf("too-few-tasks", oneWrite([stage("source-read", [60], { with: { rdds } })]))).action;
    };
    expect(await actionAfter("Coalesce")).toBe("Remove the `coalesce(1)`, or replace it with `repartition(1)`.");
    expect(await actionAfter("CollectLimit")).not.toContain("coalesce");
  });

  test("no shuffle parallelism is proposed for the write of an upsert, which ignores it", async () => {
    const single = (fields) => oneWrite([stage("write", [60], { shuffleReadRecords: 400_000 })], fields);
    expect(await changesOf("too-few-tasks", single({}))).toEqual(["hoodie.parquet.max.file.size null lower"]);
    expect(await changesOf("too-few-tasks", single({ type: "insert" }))).toContain(
      "hoodie.copyonwrite.insert.split.size null 100000",
    );
  });

  test("keys are spelled as the release spells them, and found under an older name", async () => {
    const short = (version) =>
      onTable({ commits: commits(20), retainedMs: 600_000 }, { "hoodie.cleaner.commits.retained": 10 }, { version });
    const archival = ["hoodie.keep.min.commits null 132", "hoodie.keep.max.commits null 159"];
    expect(await changesOf("retention", short("0.15.0"))).toEqual([
      "hoodie.cleaner.commits.retained 10 120",
      ...archival,
    ]);
    expect(await changesOf("retention", short("1.2.0"))).toEqual(["hoodie.clean.commits.retained 10 120", ...archival]);
  });

  test("the retention that is proposed for a long timeline passes", async () => {
    const table = { commits: commits(20) };
    const { changes } = await findingOf("retention", onTable(table, { "hoodie.clean.policy": "KEEP_LATEST_BY_HOURS" }));
    expect(
      await findingOf(
        "retention",
        onTable(table, Object.fromEntries(changes.map(({ key, proposed }) => [key, proposed]))),
      ),
    ).toBeUndefined();
  });

  test("an index is proposed only where it does less, and keeps its scope", async () => {
    const rule = "index-reads-every-key";
    expect(await changesOf(rule, lookup("simple", 2_000_000, 1000))).toEqual(["hoodie.index.type null BLOOM"]);
    expect(await changesOf(rule, lookup("simple", 1_999_999, 1000))).toEqual([]);
    const global = { settings: { "hoodie.index.type": "GLOBAL_SIMPLE" } };
    expect(await changesOf(rule, lookup("simple", 2_000_000, 1000, global))).toEqual([
      "hoodie.index.type GLOBAL_SIMPLE GLOBAL_BLOOM",
    ]);
    // A record index that is not built falls back to the global simple index, so its keys are unique across partitions.
    const fallenBack = { settings: { "hoodie.index.type": "RECORD_INDEX" } };
    expect(await changesOf(rule, lookup("simple", 2_000_000, 1000, fallenBack))).toContain(
      "hoodie.index.type RECORD_INDEX GLOBAL_BLOOM",
    );
    const bloom = (records) => lookup("bloom", 50_000, 1000, { table: { baseFiles: baseFiles(50, { records }) } });
    expect(await changesOf("bloom-on-random-keys", bloom(1000))).toEqual(["hoodie.index.type null SIMPLE"]);
    expect(await changesOf("bloom-on-random-keys", bloom(1001))).toEqual([]);
  });

  test("a table type is reported and not proposed", async () => {
    const facts = oneWrite(
      [even("write", 60)],
      { written: written({ updated: 10, amplification: 500 }) },
      { table: {} },
    );
    expect(await changesOf("write-amplification", facts)).toEqual([]);
    expect((await findingOf("write-amplification", facts)).action).toContain("Merge-on-Read");
  });

  test("a service is slowed only if it runs more often than usual", async () => {
    const key = "hoodie.compact.inline.max.delta.commits";
    expect(await changesOf("slow-inline-service", compacting(10, 60, 1, { [key]: 1 }))).toEqual([`${key} 1 5`]);
    expect(await changesOf("slow-inline-service", compacting(10, 60, 1, { [key]: 5 }))).toEqual([
      "hoodie.compact.schedule.inline null true",
      "hoodie.compact.inline null false",
    ]);
  });

  test("the index that the writer uses is never turned off", async () => {
    const table = { properties: { metadataPartitions: ["files", "record_index"] } };
    const costly = async (index) =>
      await findingOf("costly-metadata-index", oneWrite([even("metadata-write", 60)], { index }, { table }));
    expect([await costly("record"), (await costly("simple")).changes.length]).toEqual([undefined, 1]);
  });
});

describe("look-alikes", () => {
  test("a persisted input is not computed twice", async () => {
    const pass = even("source-read", 10, {
      inputRecords: 500,
      with: { rdds: [{ parentIds: [], scope: "Scan", storageLevel: "MEMORY_ONLY" }] },
    });
    expect(await findingOf("input-computed-twice", oneWrite([pass, pass]))).toBeUndefined();
  });

  test("a stream's small commits are no loop", async () => {
    const batch = write([even("write", 5, { shuffleReadRecords: 5 })], { batchId: 1 });
    expect(await findingOf("many-small-commits", builtFacts(Array(20).fill(batch)))).toBeUndefined();
  });

  test("a first load by insert is fine, and an insert after updates is not", async () => {
    const [insert, upsert] = [(from) => commits(1, { operation: "insert" }, from), (from) => commits(1, {}, from)];
    const found = async (all) => Boolean(await findingOf("insert-repeats-keys", onTable({ commits: all.flat() })));
    expect([await found([insert(0), upsert(1)]), await found([upsert(0), insert(1)])]).toEqual([false, true]);
  });

  test("before 1.0 a column named ts orders by default", async () => {
    const table = (version) => onTable({ properties: { orderingFields: [], version }, columns: ["ts"] });
    expect(
      await Promise.all([6, 8].map(async (version) => Boolean(await findingOf("no-ordering-field", table(version))))),
    ).toEqual([false, true]);
  });

  test("Merge-on-Read with no log file needs no compaction", async () => {
    const table = { properties: { type: "MERGE_ON_READ" }, commits: commits(30, { action: "deltacommit" }) };
    expect(await findingOf("never-compacted", onTable(table))).toBeUndefined();
  });

  test.each(["TIME_ELAPSED", "NUM_AND_TIME"])(
    "under %s, compaction is not missed before its time",
    async (strategy) => {
      const found = async (count) => {
        const deltas = commits(count, { action: "deltacommit", logFiles: 1 });
        const table = { properties: { type: "MERGE_ON_READ" }, commits: deltas };
        return Boolean(
          await findingOf("never-compacted", onTable(table, { "hoodie.compact.inline.trigger.strategy": strategy })),
        );
      };
      expect([await found(122), await found(123)]).toEqual([false, true]);
    },
  );

  test("under NUM_OR_TIME, compaction is missed when its time has passed twice, however few the commits", async () => {
    const table = {
      properties: { type: "MERGE_ON_READ" },
      commits: commits(8, { action: "deltacommit", logFiles: 1 }),
    };
    const settings = {
      "hoodie.compact.inline.trigger.strategy": "NUM_OR_TIME",
      "hoodie.compact.inline.max.delta.seconds": "60",
    };
    expect(await findingOf("never-compacted", onTable(table))).toBeUndefined();
    expect(await findingOf("never-compacted", onTable(table, settings))).toBeDefined();
  });

  test("a short history is never mended by keeping fewer commits", async () => {
    const adviceAfter = async (seconds, retained) => {
      let start = commits(1)[0].start;
      const writes = commits(seconds.length).map((write, at) => {
        start += seconds[at] * 1000;
        return { ...write, start };
      });
      const clean = { action: "clean", state: "completed", time: "9999", start: start + 500 };
      const retainedMs = clean.start - writes.at(-retained).start;
      return await findingOf("retention", onTable({ instants: [...writes, clean], retainedMs }));
    };
    const dailyAndABurst = [...Array(20).fill(86_400), ...Array(10).fill(60)];
    expect(await adviceAfter(dailyAndABurst, 10)).toBeUndefined();
    expect((await adviceAfter(Array(700).fill(2), 100)).changes[0].proposed).toBe("555");
    expect((await adviceAfter(Array(700).fill(2), 600)).changes).toBeUndefined();
  });

  test("a plan far beyond the default I/O limit had another limit", async () => {
    const plan = (gib) => onTable({ compaction: { time: "1", slices: 1000, ioBytes: gib * 2 ** 30 } });
    expect(
      await Promise.all([500.2, 900].map(async (gib) => Boolean(await findingOf("compaction-io-cap", plan(gib))))),
    ).toEqual([true, false]);
  });
});

test("severity rises with the number of partitions", async () => {
  expect(
    await Promise.all(
      [50_000, 50_001].map(
        async (partitions) => (await findingOf("partition-count", onTable({ partitions }))).severity,
      ),
    ),
  ).toEqual(["info", "warning"]);
});

test("files older than the schema history are a risk on table version 6 alone", async () => {
  const severity = async (version, time) =>
    (
      await findingOf(
        "schema-on-read",
        onTable({ properties: { version }, schemaHistoryStart: "1005", baseFiles: baseFiles(1, { time }) }),
      )
    ).severity;
  expect([await severity(6, "1004"), await severity(6, "1005"), await severity(8, "1004")]).toEqual([
    "warning",
    "info",
    "info",
  ]);
});

test("slots follow executors as they come and go", () => {
  const executors = [
    { added: 0, removed: 100, cores: 4 },
    { added: 50, removed: null, cores: 8 },
  ];
  const slots = countSlots({ executors, environment: { spark: { "spark.task.cpus": "2" } }, application: {} });
  expect([slots.most, slots.timeIn({ start: 0, end: 200 }), slots.during({ start: 100, end: 200 })]).toEqual([
    6, 800, 4,
  ]);
});

test.each([
  ["true", "1g", "99%"],
  ["true", "1073741824", "99%"],
  ["false", "1g", "108%"],
])("with off-heap memory %s at %s, an executor fills %s of its container", async (enabled, size, share) => {
  const spark = {
    "spark.executor.memory": "10g",
    "spark.memory.offHeap.enabled": enabled,
    "spark.memory.offHeap.size": size,
  };
  const peakMemory = { heap: 2 ** 33, jvmResident: 11.9 * 2 ** 30, pythonResident: 0 };
  expect(
    (await findingOf("memory-headroom", oneWrite([even("write", 10)], {}, { spark, peakMemory }))).title,
  ).toContain(share);
});
