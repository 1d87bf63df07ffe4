import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { BASE, SETTINGS } from "../../../fixtures/lab/second-write/config-cases.mjs";
import { declarationOf, keyCatalog, keyNames } from "../../../src/catalog/config-keys.js";
import { configRules } from "../../../src/rules/config/index.js";
import { runRules } from "../../../src/rules/rule.js";
import { observed, settingsOf } from "../../support/observed.js";

const WRITE = "hoodie.datasource.write.";

async function check(values, version = null, table = null, more = {}) {
  return (
    await runRules(configRules, {
      settings: settingsOf(values),
      tableProperties: table && settingsOf(table),
      version,
      ...more,
    })
  ).findings;
}
const summary = async (...args) => (await check(...args)).map(({ id, severity }) => `${severity} ${id}`);

/** What the lab's first write stores. */
function storedBy(first) {
  const options = { ...BASE, ...first };
  const generator = options[`${WRITE}recordkey.field`].includes(",") ? "COMPLEX" : "SIMPLE";
  return {
    "hoodie.table.type": options[`${WRITE}table.type`] ?? "COPY_ON_WRITE",
    "hoodie.table.recordkey.fields": options[`${WRITE}recordkey.field`],
    "hoodie.table.partition.fields": options[`${WRITE}partitionpath.field`],
    "hoodie.table.precombine.field": "ts",
    "hoodie.table.keygenerator.type": options[`${WRITE}keygenerator.class`] ? "TIMESTAMP" : generator,
    "hoodie.table.cdc.enabled": "false",
    [`${WRITE}hive_style_partitioning`]: "false",
    [`${WRITE}partitionpath.urlencode`]: "false",
    [`${WRITE}drop.partition.columns`]: "false",
    ...options,
  };
}

describe.each(observed("config"))("on Hudi %s", (version, rows) => {
  test.each(rows)("%s: %s", async (name, outcome) => {
    const { first, ...second } = SETTINGS[name];
    const findings = await check({ ...BASE, ...first, ...second }, version, storedBy(first));
    const severities = findings.map(({ severity }) => severity);
    if (outcome === "write-fails") expect(severities.filter((severity) => severity !== "info")).not.toEqual([]);
    else if (outcome === "wrong-rows") expect(findings.map(({ id }) => id)).toEqual(["duplicates-allowed"]);
    else expect(findings.filter(({ id, severity }) => severity === "critical" && id !== "table-drift")).toEqual([]);
  });
});

test.each(keyCatalog().releases)("every key of %s is fine at its default", async (release) => {
  const faults = (
    await Promise.all(
      keyNames().map(async (key) => {
        const { default: value, inferred } = declarationOf(key, release) ?? {};
        return value === undefined || inferred
          ? []
          : (await check({ [key]: value }, release)).filter(({ severity }) => severity !== "info");
      }),
    )
  ).flat();
  expect(faults.map(({ title }) => title)).toEqual([]);
});

test.each([
  ["hoodie.parquet.max.filesize", "hoodie.parquet.max.file.size"],
  ["hoodie.inline.compact", "hoodie.compact.inline"],
  ["hoodie.upsert.parallelism", "hoodie.upsert.shuffle.parallelism"],
  ["hoodie.datasource.write.recordKey.field", `${WRITE}recordkey.field`],
  ["hoodie.datasource.hive.sync.enable", "hoodie.datasource.hive_sync.enable"],
  ["hudi.metadata.enable", "hoodie.metadata.enable"],
  ["hoodie.clean.comits.retained", "hoodie.cleaner.commits.retained"],
])("%s is taken for %s", async (typed, meant) => {
  expect((await check({ [typed]: "1" }, "0.15.0")).map(({ action }) => action)).toEqual([
    `Spell it \`${meant}\`, if that is the key you mean.`,
  ]);
});

test("a key is not called unknown where the list may be incomplete", async () => {
  const open = {
    "hoodie.streamer.source.new.thing": "1",
    "hoodie.aws.role.arn": "a",
    "hoodie.trips.consume.mode": "x",
  };
  expect(await summary({ ...open, "write.tasks": "4", "bootstrap.servers": "b" }, "1.2.0")).toEqual([]);
  const stranger = { "hoodie.some.new.thing": "1" };
  expect(
    (
      await Promise.all(
        ["1.2.0", "1.3.0", "0.15.0-amzn-1", "0.12.0"].map(async (version) => await summary(stranger, version)),
      )
    ).flat(),
  ).toEqual(["warning unknown-key", "info unknown-key", "info unknown-key", "info unknown-key"]);
});

test("a key is absent only when the catalogued releases on both sides lack it", async () => {
  const fillNulls = { "hoodie.write.set.null.for.missing.columns": "true" };
  expect(
    await Promise.all(["0.14.0", "0.14.1", "0.15.0", null].map(async (version) => await summary(fillNulls, version))),
  ).toEqual([["warning key-not-in-release"], [], [], []]);
  expect((await check({ "hoodie.clean.policy": "KEEP_LATEST_COMMITS" }, "0.15.0"))[0].action).toContain(
    "hoodie.cleaner.policy",
  );
  expect(await summary({ "hoodie.cleaner.policy": "KEEP_LATEST_COMMITS" }, "1.2.0")).toEqual(["info renamed-key"]);
});

test.each([
  ["hoodie.parquet.max.file.size", "300MB", "314572800"],
  ["hoodie.parquet.max.file.size", "128 * 1024 * 1024", "134217728"],
  ["hoodie.upsert.shuffle.parallelism", "1,500", "1500"],
  ["hoodie.upsert.shuffle.parallelism", "200 ", "200"],
  ["hoodie.upsert.shuffle.parallelism", "3000000000", undefined],
  ["hoodie.compaction.target.io", "500GB", undefined],
  ["hoodie.write.lock.wait_time_ms", "5m", undefined],
  ["hoodie.metadata.enable", "ture", "true"],
  [`${WRITE}table.type`, "MOR", "MERGE_ON_READ"],
  [`${WRITE}operation`, "bulkinsert", "bulk_insert"],
])("%s=%s is bad, and %s is proposed", async (key, value, proposed) => {
  expect((await check({ [key]: value })).map(({ id, changes }) => [id, changes?.[0].proposed])).toEqual([
    ["bad-value", proposed],
  ]);
});

test("a value is judged by its release, and a template's slot is not judged", async () => {
  const index = { "hoodie.index.type": "HBASE" };
  expect([await summary(index, "0.15.0"), await summary(index, "1.2.0"), await summary(index)]).toEqual([
    [],
    ["critical bad-value"],
    [],
  ]);
  expect(await summary({ "hoodie.parquet.max.file.size": "{{ size }}", "hoodie.metadata.enable": "$MDT" })).toEqual([]);
});

test.each([
  [{ "hoodie.parquet.max.file.size": "1000000" }, "warning file-sizing"],
  [{ "hoodie.clean.automatic": "false" }, "info service-off"],
  [{ "hoodie.index.type": "RECORD_INDEX" }, "warning record-index-not-built"],
  [{ "hoodie.index.type": "INMEMORY" }, "warning duplicates-allowed"],
  [{ "spark.speculation": "true" }, "warning spark-settings"],
  [{ "spark.hoodie.metadata.enable": "false" }, "info spark-prefix"],
  [{ "hoodie.cleaner.commits.retained": "3", "hoodie.clean.commits.retained": "4" }, "warning set-twice"],
  [
    { "hoodie.write.concurrency.mode": "SINGLE_WRITER", "hoodie.write.lock.provider": "a.ZookeeperBasedLockProvider" },
    "warning ineffective-lock",
  ],
])("%o gives %s", async (values, finding) => {
  expect(await summary(values)).toEqual([finding]);
});

test.each(["$VALUE", "{{ value }}", "<value>", "%s"])("no combination or drift rests on the slot %s", async (slot) => {
  const early = { "hoodie.write.concurrency.early.conflict.detection.enable": "true" };
  const writers = [
    { ...early, "hoodie.write.concurrency.mode": slot },
    { [`${WRITE}keygenerator.class`]: "CustomKeyGenerator", [`${WRITE}partitionpath.field`]: slot },
    { "hoodie.index.type": "BUCKET", "hoodie.bucket.index.hash.field": "id", [`${WRITE}recordkey.field`]: slot },
  ];
  expect(
    (
      await Promise.all(
        writers.map(async (writer) => await summary(writer, null, { "hoodie.table.recordkey.fields": "id" })),
      )
    ).flat(),
  ).toEqual([]);
  expect(await summary(early)).toEqual(["critical concurrency-mode"]);
});

test("a key that code sets is not taken for unset", async () => {
  const mode = { "hoodie.write.concurrency.mode": "OPTIMISTIC_CONCURRENCY_CONTROL" };
  expect(await summary(mode)).toEqual(["warning ineffective-lock"]);
  expect(
    await summary(mode, null, null, { unresolved: settingsOf({ "hoodie.write.lock.provider": "provider" }) }),
  ).toEqual([]);
});

test("other spellings of the table's own values are no drift", async () => {
  const writer = {
    [`${WRITE}keygenerator.class`]: "org.apache.hudi.keygen.NonpartitionedKeyGenerator",
    [`${WRITE}partitionpath.field`]: "day:TIMESTAMP",
    [`${WRITE}recordkey.field`]: "a, b",
    [`${WRITE}partitionpath.urlencode`]: "*********(redacted)",
  };
  const table = {
    "hoodie.table.keygenerator.type": "NON_PARTITION_AVRO",
    "hoodie.table.partition.fields": "day",
    "hoodie.table.recordkey.fields": "a,b",
    [`${WRITE}partitionpath.urlencode`]: "false",
  };
  expect(await summary(writer, null, table)).toEqual([]);
  expect(await summary({ ...writer, [`${WRITE}recordkey.field`]: "b,a" }, null, table)).toEqual([
    "critical table-drift",
  ]);
});

test("no settings make a rule throw", async () => {
  const key = fc.oneof(
    fc.constantFrom(...keyNames()),
    fc.string().map((rest) => `hoodie.${rest}`),
  );
  const settings = fc.array(
    fc.record({ key, value: fc.oneof(fc.string(), fc.constantFrom("true", "1", "")), origin: fc.constant("") }),
  );
  const version = fc.constantFrom(null, "0.9", "0.14.1", "1.2.0-x", "7.0");
  const property = fc.asyncProperty(settings, settings, version, async (settings, tableProperties, version) =>
    (await runRules(configRules, { settings, tableProperties, version })).checked.every(
      ({ status }) => status !== "rule-error",
    ),
  );
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

test.each([
  ["0.15.0", ["warning duplicates-allowed"]],
  [null, ["info duplicates-allowed"]],
  ["1.0.2", []],
])(
  "a DataFrame insert on release %s is guarded by the duplicate policy only if it reads it",
  async (version, wanted) => {
    const settings = { [`${WRITE}operation`]: "insert", "hoodie.datasource.insert.dup.policy": "drop" };
    expect(await summary(settings, version)).toEqual(wanted);
  },
);

test.each([
  [{}, ["warning updates-under-clustering"]],
  [{ "hoodie.clustering.rollback.pending.replacecommit.on.conflict": "true" }, []],
])("updates under a pending clustering, with %j", async (more, wanted) => {
  const strategy = "org.apache.hudi.client.clustering.update.strategy.SparkAllowUpdateStrategy";
  expect(await summary({ "hoodie.clustering.updates.strategy": strategy, ...more })).toEqual(wanted);
});

test.each([
  ["true", { continuous: "true" }, ["critical compaction-against-flags"]],
  ["false", {}, ["critical compaction-against-flags"]],
  ["true", {}, []],
  ["false", { "disable-compaction": "true" }, []],
  ["false", null, []],
])("inline compaction set to %s, with HoodieStreamer's flags %j", async (inline, streamerFlags, wanted) => {
  const values = { [`${WRITE}table.type`]: "MERGE_ON_READ", "hoodie.compact.inline": inline };
  expect(await summary(values, null, null, { streamerFlags })).toEqual(wanted);
});
