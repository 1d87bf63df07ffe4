import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { pattern, patterns } from "../../../src/catalog/patterns.js";
import { InputError } from "../../../src/core/errors.js";
import { assessStageLoad } from "../../../src/rules/failures/memory.js";
import { recording } from "../../support/recordings.js";
import { scratch } from "../../support/scratch.js";
import { diagnoseTexts, properties, reasonsOf, shown, trace } from "./support.js";

const example = (id, index = 0) => pattern(`HUDI-RCA-${id}`).examples.match[index];
const withConfig = (text, settings, options) =>
  diagnoseTexts(
    { "trace.txt": text, "writer.properties": properties({ "hoodie.table.name": "trips", ...settings }) },
    options,
  );
const keysOf = ({ steps }) => steps.flatMap(({ changes }) => changes.map(({ key }) => key));
const idsOf = ({ candidates }) => candidates.map(({ id }) => id);

describe("a bare trace", () => {
  test("always gets a next step, and only a safe first one where more evidence could change the steps", async () => {
    for (const { id, examples, settled } of patterns()) {
      if (!examples.match[0] || examples.match[0].startsWith("INFO")) continue;
      const { steps, requests, attribution } = await diagnoseTexts(examples.match[0]);
      expect.soft(steps.length + requests.length, id).toBeGreaterThan(0);
      if (settled || attribution.confidence.specifics === "high") continue;
      expect.soft(steps.length, id).toBeLessThanOrEqual(1);
      expect
        .soft(
          steps.filter(({ gate, loss }) => gate || loss),
          id,
        )
        .toEqual([]);
    }
  });

  test("does not blame the query when Hudi's merge uses Spark's rows", async () => {
    const { attribution } = await diagnoseTexts(
      trace(
        "java.lang.UnsupportedOperationException",
        "@org.apache.spark.sql.catalyst.expressions.UnsafeArrayData.update",
        "@org.apache.hudi.table.action.commit.HoodieMergeHelper.runMerge",
      ),
    );
    expect(attribution).toMatchObject({ id: null, origin: null });
  });

  test("is sure of the family before it knows the column", async () => {
    const { attribution, requests } = await diagnoseTexts(example("003", 1));
    expect(attribution.confidence).toEqual({ family: "high", specifics: "low" });
    expect(requests[0].text).toContain("printSchema");
  });

  test("names a dropped column once, and offers to compare the schemas that it prints", async () => {
    const schema = (...names) =>
      JSON.stringify({ type: "record", name: "trips", fields: names.map((name) => ({ name, type: "string" })) });
    const report = await diagnoseTexts(
      `${example("003")}writerSchema: ${schema("id")}\ntableSchema: ${schema("id", "driver")}\n`,
    );
    expect(reasonsOf(report).match(/`driver`/g)).toHaveLength(1);
    expect(reasonsOf(report)).toMatch(/`hudi-rca schema diff \S+trace\.txt`/);
    expect(reasonsOf(await diagnoseTexts(example("003")))).not.toContain("schema diff");
  });

  test("shows the row under the header of a config conflict", async () => {
    expect(shown(await diagnoseTexts(example("008")))).toMatch(/Cause .*RecordKey: id trip_id/);
  });

  test("reads the same with Windows line ends, a byte-order mark and a title", async () => {
    const saved = `\ufeffNightly load\r\n\r\n${example("001").replaceAll("\n", "\r\n")}`;
    const [clean, dirty] = [await diagnoseTexts(example("001")), await diagnoseTexts(saved)];
    expect([dirty.attribution.id, dirty.attribution.details]).toEqual([
      clean.attribution.id,
      clean.attribution.details,
    ]);
  });
});

describe("an ambiguous signature", () => {
  test("a conflict is routine with a lock, and urgent without", async () => {
    const locked = await withConfig(example("006"), {
      "hoodie.write.concurrency.mode": "optimistic_concurrency_control",
      "hoodie.write.lock.provider": "org.apache.hudi.aws.transaction.lock.DynamoDBBasedLockProvider",
    });
    expect(reasonsOf(locked)).toContain("routine");
    expect(keysOf(locked)).toEqual([]);

    const unlocked = await withConfig(example("006"), {});
    expect(reasonsOf(unlocked)).toContain("Urgent");
    expect(keysOf(unlocked)).toContain("hoodie.write.lock.provider");
  });

  test.each([
    ["006", "org.apache.hudi.exception.HoodieLockException: Unable to acquire lock, lock object null"],
    ["025", "java.util.NoSuchElementException: FileID a-0 of partition path b does not exist."],
    ["027", "java.lang.IllegalStateException: something new"],
  ])("a failed rollback is %s by its cause", async (id, cause) => {
    expect((await diagnoseTexts(`${example("027")}Caused by: ${cause}\n`)).attribution.id).toBe(`HUDI-RCA-${id}`);
  });

  test("a rollback in the async cleaner names both candidates, and neither as the cause", async () => {
    const report = await diagnoseTexts(
      trace(
        "org.apache.hudi.exception.HoodieRollbackException: Failed to rollback /t commits 20240811184332421",
        "@org.apache.hudi.async.AsyncCleanerService.waitForCompletion",
      ),
    );
    expect(report.attribution.id).toBeNull();
    expect(idsOf(report)).toEqual(["HUDI-RCA-026", "HUDI-RCA-027"]);
  });

  test("a heap that fills in a shuffle read is not put down to Hudi's index", async () => {
    const report = await diagnoseTexts(
      trace(
        "java.lang.OutOfMemoryError: Java heap space",
        "@org.apache.spark.util.collection.ExternalSorter.insertAll",
        "@org.apache.hudi.HoodieSparkSqlWriter$.write",
      ),
    );
    expect(report.attribution.id).toBe("HUDI-RCA-143");
    expect(idsOf(report)).toContain("HUDI-RCA-014");
  });

  test("the index decides which steps apply to a lookup that ran out of memory", async () => {
    const bloom = await withConfig(example("014"), {
      "hoodie.index.type": "BLOOM",
      "hoodie.bloom.index.parallelism": 200,
    });
    expect(bloom.steps.find(({ counterIntuitive }) => counterIntuitive).changes[0]).toMatchObject({ current: "200" });
    expect(keysOf(bloom)).not.toContain("hoodie.simple.index.parallelism");
    expect((await withConfig(example("014"), { "hoodie.index.type": "BUCKET" })).attribution.id).toBe("HUDI-RCA-143");
  });

  test("archival gets no advice on executor memory", async () => {
    expect(keysOf(await withConfig(example("015", 1), {}))).toEqual([
      "hoodie.commits.archival.batch",
      "hoodie.clean.commits.retained",
    ]);
  });

  test("a missing file in a compaction is dangling only without the metadata table", async () => {
    const text = trace(
      "java.io.FileNotFoundException: File does not exist: /t/a/7ea734bb-0_1-22-33_20200821153748.parquet",
      "@org.apache.hudi.table.action.compact.HoodieCompactor.compact",
    );
    expect((await withConfig(text, { "hoodie.metadata.enable": false })).attribution.id).toBe("HUDI-RCA-025");
    expect((await withConfig(text, { "hoodie.metadata.enable": true })).attribution.id).toBe("HUDI-RCA-115");
  });
});

describe("the load on the failing stage", () => {
  const load = (numCompleteTasks, read, metrics = {}) => {
    const quantiles = read && { shuffleReadBytes: read };
    const stage = {
      id: 7,
      attempt: 0,
      numTasks: 100,
      quantiles,
      metrics: { numCompleteTasks, numFailedTasks: 4, ...metrics },
    };
    return assessStageLoad({ failure: { stage: { stage } }, evidence: { logs: [] } });
  };

  test.each([
    ["one task reads far more", 20, { median: 10, max: 50 }, true],
    ["nearly all tasks finish", 80, { median: 10, max: 11 }, true],
    ["even tasks finish, and others fail", 20, { median: 10, max: 12 }, false],
    ["no task finishes", 0, null, null],
    ["the spread is in between", 20, { median: 10, max: 49 }, null],
  ])("when %s", (_, done, read, skewed) => expect(load(done, read).skewed).toBe(skewed));

  test("reports spill and garbage collection", () => {
    const { collecting, claims } = load(0, null, { executorRunTime: 1000, jvmGcTime: 400, diskBytesSpilled: 2 ** 30 });
    expect(collecting).toBe(true);
    expect(claims[0].text).toMatch(/spilled 1\.0 GiB.*40%/);
  });

  test("exit 137 asks for overhead, and 52 does not", async () => {
    const lost = async (code) => {
      const text = `org.apache.spark.SparkException: Job aborted due to stage failure: ExecutorLostFailure (executor 1 exited) Reason: Command exited with code ${code}`;
      return keysOf((await withConfig(text, {})).ladders[0]);
    };
    expect(await lost(137)).toContain("spark.executor.memoryOverheadFactor");
    expect(await lost(52)).not.toContain("spark.executor.memoryOverheadFactor");
  });
});

describe("schemas", () => {
  test("tell a retyped column from a dropped one, where the message does not", async () => {
    const diagnosed = (incoming) =>
      diagnoseTexts(
        {
          "trace.txt": example("003", 1),
          "table.sql": "CREATE TABLE t (id string, miles int)",
          "batch.sql": `CREATE TABLE t (${incoming})`,
        },
        { hudiVersion: "0.14.0" },
      );
    const [retyped, dropped] = [await diagnosed("id string, miles boolean"), await diagnosed("id string")];
    expect([retyped.attribution.id, dropped.attribution.id]).toEqual(["HUDI-RCA-001", "HUDI-RCA-003"]);
    expect(reasonsOf(dropped)).toContain("`miles`");
  });

  test("a failure in compaction points at the commit that changed the schema", async () => {
    const table = join(scratch(), "trips");
    cpSync(recording("compaction-backlog-0.15.0").table(), table, { recursive: true });
    const last = readdirSync(join(table, ".hoodie")).findLast((name) => name.endsWith(".deltacommit"));
    const path = join(table, ".hoodie", last);
    writeFileSync(path, readFileSync(path, "utf8").replace(/(miles\\",\\"type\\":\[\\"null\\",\\")int/, "$1boolean"));

    const text = trace(
      "org.apache.avro.AvroTypeException: Found int, expecting union",
      "@org.apache.hudi.table.action.compact.HoodieCompactor.compact",
    );
    const report = await diagnoseTexts(text, { paths: [table] });
    expect(report.attribution.reasons).toContainEqual({
      text: expect.stringContaining("`miles` retyped"),
      evidence: [{ kind: "instant", time: last.split(".")[0] }],
    });
  });
});

describe("the release", () => {
  test("spells the keys, and chooses the steps", async () => {
    const steps = async (hudiVersion) => JSON.stringify((await withConfig(example("006"), {}, { hudiVersion })).steps);
    expect(await steps("0.14.0")).toContain("hoodie.cleaner.policy.failed.writes");
    expect(await steps("0.14.0")).not.toContain("StorageBasedLockProvider");
    expect(await steps("1.2.0")).toContain("StorageBasedLockProvider");
  });

  test("says whether an upgrade helps, with a caution on a vendor's build", async () => {
    const { cautions } = await diagnoseTexts(example("114"), { hudiVersion: "0.14.1-amzn-0" });
    expect(cautions).toEqual([expect.stringMatching(/1\.0\.2.*upgrade may help/), expect.stringContaining("vendor")]);
  });

  test("Flink gets no Spark settings, and is not asked for an event log", async () => {
    const report = await withConfig(
      `${example("015")}${trace("@org.apache.flink.streaming.runtime.tasks.StreamTask.invoke")}`,
      {},
    );
    expect(keysOf(report).filter((key) => key.startsWith("spark."))).toEqual([]);
    expect(JSON.stringify(report.requests)).not.toContain("event log");
  });
});

describe("with no match", () => {
  test("the user's own code gets no id, although the message would match", async () => {
    const report = await diagnoseTexts(
      trace(
        "java.lang.NoSuchMethodError: com.google.common.base.Splitter.on",
        "@com.example.Enrich.apply",
        "@org.apache.hudi.HoodieSparkUtils$.createRdd",
      ),
    );
    expect(report.attribution).toMatchObject({ id: null, origin: "user-code" });
    expect(reasonsOf(report)).toContain("com.example.Enrich.apply");
  });

  test("another product's failure is said to be none of Hudi's", async () => {
    const report = await diagnoseTexts(pattern("HUDI-RCA-035").examples.miss[0]);
    expect(report).toMatchObject({ attribution: { id: null, origin: "not-hudi" }, narration: null });
  });

  test("the phase is narrated, with what commonly fails there", async () => {
    const report = await diagnoseTexts(
      trace("java.lang.IllegalStateException: odd", "@org.apache.hudi.io.HoodieMergeHandle.write"),
    );
    expect(report).toMatchObject({ phase: "write", attribution: { category: "unclassified", confidence: null } });
    expect(report.narration.possibleCauses).not.toEqual([]);
  });

  test("a symptom that the evidence does not explain gets candidates", async () => {
    const report = await diagnoseTexts(properties({ "hoodie.table.name": "t", "hoodie.index.type": "GLOBAL_BLOOM" }), {
      symptom: "stale-reads",
    });
    expect(report.attribution.id).toBeNull();
    expect(idsOf(report)).toEqual(["HUDI-RCA-009"]);
    expect(report.lead.action).toMatch(/^First add the table's path/);
  });
});

test("a health report gives the root of its unhealthy checks", async () => {
  const check = (name) => ({
    name,
    status: "UNHEALTHY",
    summary: `${name} is behind`,
    findings: [],
    effectiveConfigs: {},
  });
  const report = await diagnoseTexts(
    JSON.stringify({ basePath: "/t", overallStatus: "UNHEALTHY", checks: [check("savepoint"), check("archival")] }),
  );
  expect([report.rung, report.findings.map(({ id }) => id)]).toEqual([2, ["HUDI-RCA-020"]]);
});

test("any splice of two traces ends in a report that can be drawn, or in an InputError", async () => {
  const examples = fc.constantFrom(...patterns().flatMap(({ examples }) => [...examples.match, ...examples.miss]));
  const splices = fc.tuple(examples, examples, fc.nat(300), fc.nat(100), fc.string());
  const survives = fc.asyncProperty(splices, async ([first, second, end, start, noise]) => {
    const result = await diagnoseTexts(first.slice(0, end) + noise + second.slice(start)).then(shown, (error) => error);
    expect(typeof result === "string" || result instanceof InputError, String(result.stack)).toBe(true);
  });
  await fc.assert(survives, { seed: 1, numRuns: 150 });
});

test("a fetch failure in a driver log is put down to the container kill before it", async () => {
  const log = trace(
    "27/01/02 04:00:01 INFO DAGScheduler: Submitting ResultStage 3 (count at HoodieSparkSqlWriter.scala:1073)",
    "27/01/02 04:00:09 ERROR YarnScheduler: Lost executor 2 on worker-1: Container killed by YARN for exceeding physical memory limits.",
    'Exception in thread "main" org.apache.spark.shuffle.MetadataFetchFailedException: Missing an output location for shuffle 8',
  );
  const { attribution, cause, underlyingCause } = await diagnoseTexts(log);
  expect([attribution.id, cause.class]).toEqual([
    "HUDI-RCA-138",
    "org.apache.spark.shuffle.MetadataFetchFailedException",
  ]);
  expect(underlyingCause.evidence.line).toBe(2);
});

test("a lock provider that code computes is not taken to be missing", async () => {
  const job = (provider) => ({
    "trace.txt": trace(
      "org.apache.hudi.exception.HoodieWriteConflictException: java.util.ConcurrentModificationException: Cannot resolve conflicts for overlapping writes",
    ),
    "job.py": `options = {\n  "hoodie.write.concurrency.mode": "optimistic_concurrency_control",\n${provider}}\n`,
  });
  const alarms = async (provider) => shown(await diagnoseTexts(job(provider))).match(/Urgent|ineffective-lock/g);
  expect(await alarms("")).toEqual(["Urgent", "ineffective-lock"]);
  expect(await alarms('  "hoodie.write.lock.provider": provider(),\n')).toBeNull();
});

test("an error that Hudi's CLI relays at level INFO is the failure", async () => {
  const relay = "512 [Thread-5] INFO  org.apache.hudi.cli.utils.InputStreamConsumer [] - ";
  const error = "Error: Failed to load org.apache.hudi.cli.commands.SparkMain: org/apache/hudi/table/HoodieTable";
  const { attribution, cause } = await diagnoseTexts(`${relay}${error}\nFailed to run compaction\n`);
  expect([attribution.id, cause.message]).toEqual(["HUDI-RCA-035", error]);
});
