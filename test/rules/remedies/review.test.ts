import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { containerLimit, parseMemory } from "../../../src/catalog/spark-memory.js";
import { GIB, MIB } from "../../../src/core/units.js";
import { propose } from "../../../src/rules/remedies/job.js";
import { reviewChanges } from "../../../src/rules/remedies/review.js";
import { runRule } from "../../../src/rules/rule.js";

const pairs = (text) =>
  text
    .split(/\s+/)
    .filter(Boolean)
    .map((pair) => pair.split("="));
const settingsIn = (text) => pairs(text).map(([key, value]) => ({ key, value, origin: "test" }));

function review(current, proposed, known = {}) {
  const job = { settings: settingsIn(current), version: "1.2.0", ...known };
  return reviewChanges(pairs(proposed).map(([key, value]) => propose(job, key, value)));
}

/** The changes that are offered, or else the status. */
function outcome(...given) {
  const { status, changes } = review(...given);
  return changes?.map(({ key, proposed }) => `${key}=${proposed}`).join(" ") ?? status;
}

const WHOLE = { hasWholeConfig: true };
const INLINE = "hoodie.compact.inline=true";
const DYNAMIC = "spark.dynamicAllocation.enabled=true";
const TRACKED = `${DYNAMIC} spark.dynamicAllocation.shuffleTracking.enabled=true`;
const FACTOR = "spark.executor.memoryOverheadFactor=0.35";
const PARTITIONS = "spark.sql.shuffle.partitions=higher";
const sqlStage = (tasks) => ({ sparkVersion: "3.5.1", stage: { tasks, readsShuffle: true, readsSqlShuffle: true } });

describe("a setting that is already in force is left out", () => {
  test.each([
    ["spark.speculation=FALSE", "spark.speculation=false", {}, "in-force"],
    ["hoodie.cleaner.policy.failed.writes=LAZY", "hoodie.clean.failed.writes.policy=LAZY", {}, "in-force"],
    ["hoodie.index.type=bloom", "hoodie.index.type=BLOOM", {}, "hoodie.index.type=BLOOM"],
    ["hoodie.table.name=Trips", "hoodie.table.name=trips", {}, "hoodie.table.name=trips"],
    ["", "hoodie.write.markers.type=TIMELINE_SERVER_BASED hoodie.metrics.on=true", WHOLE, "hoodie.metrics.on=true"],
  ])("%s, then %s", (current, proposed, known, wanted) => expect(outcome(current, proposed, known)).toBe(wanted));
});

describe("a setting that would do nothing is left out", () => {
  test.each([
    ["spark.executor.cores=1", "spark.executor.cores=lower", {}],
    ["", "spark.executor.cores=lower", { executorCores: 1 }],
    ["spark.executor.cores=2 spark.task.cpus=2", "spark.executor.cores=lower", {}],
    ["spark.master=local[4]", DYNAMIC, {}],
    ["spark.master=spark://master:7077", FACTOR, {}],
    ["spark.kryoserializer.buffer.max=1g", "spark.kryoserializer.buffer.max=512m", {}],
    ["spark.yarn.executor.memoryOverhead=6g", "spark.executor.memoryOverhead=2048m", {}],
    ["hoodie.write.lock.wait_time_ms=1000", "hoodie.write.lock.wait_time_ms=5000", {}],
    ["", "hoodie.bulkinsert.shuffle.parallelism=8", WHOLE],
    ["hoodie.datasource.write.table.type=COPY_ON_WRITE", INLINE, {}],
    ["hoodie.index.type=SIMPLE", "hoodie.bloom.index.parallelism=higher", {}],
    ["", "hoodie.metadata.record.index.enable=false", { version: "0.12.3" }],
    ["", "spark.speculation=false", { engine: "flink" }],
    ["", PARTITIONS, { stage: { tasks: 2, readsShuffle: false, readsSqlShuffle: false } }],
  ])("%s, then %s", (current, proposed, known) => expect(outcome(current, proposed, known)).toBe("inert"));
});

describe("a remedy that would be refused is withheld whole", () => {
  test.each([
    ["", `${INLINE} hoodie.metrics.on=false`, { streamerFlags: { continuous: "true" } }],
    ["", "hoodie.compact.schedule.inline=true", { streamerFlags: {} }],
    ["hoodie.index.type=BUCKET", "hoodie.index.type=GLOBAL_SIMPLE", {}],
    ["hoodie.populate.meta.fields=false", "hoodie.index.type=BLOOM", {}],
    ["", DYNAMIC, { sparkVersion: "2.4.8" }],
    ["", "hoodie.metrics.on=false hoodie.bloom.index.fileid.key.sorting.enable=true", { version: "0.14.0" }],
  ])("%s, then %s", (current, proposed, known) => expect(outcome(current, proposed, known)).toBe("refused"));
});

describe("a setting comes with what it needs, in the form that this job reads", () => {
  test.each([
    ["hoodie.compact.schedule.inline=true", INLINE, WHOLE, `${INLINE} hoodie.compact.schedule.inline=false`],
    ["", INLINE, WHOLE, INLINE],
    ["", DYNAMIC, { sparkVersion: "3.3.2" }, TRACKED],
    ["", DYNAMIC, { sparkVersion: "3.5.1" }, DYNAMIC],
    ["spark.shuffle.service.enabled=true", DYNAMIC, { sparkVersion: "3.3.2" }, DYNAMIC],
    ["spark.executor.memory=10g", FACTOR, { sparkVersion: "3.5.1" }, FACTOR],
    ["spark.master=k8s://https://cluster", FACTOR, {}, "spark.executor.memoryOverheadFactor=0.5"],
    ["spark.executor.memory=10g", FACTOR, { sparkVersion: "3.2.1" }, "spark.executor.memoryOverhead=3584m"],
    ["spark.executor.memory=10g spark.yarn.executor.memoryOverhead=6g", FACTOR, {}, "spark.executor.memoryOverhead=9g"],
    [
      "spark.executor.memory=10g spark.kubernetes.memoryOverheadFactor=0.4",
      FACTOR,
      {},
      "spark.executor.memoryOverhead=6g",
    ],
    ["spark.master=local[2]", "spark.executor.memory=higher", {}, "spark.driver.memory=higher"],
    ["", PARTITIONS, sqlStage(200), PARTITIONS],
    ["", PARTITIONS, sqlStage(3), "spark.sql.adaptive.coalescePartitions.enabled=false"],
    ["", "spark.hadoop.fs.s3a.retry.limit=9", { engine: "flink" }, "fs.s3a.retry.limit=9"],
    ["", "hoodie.clean.commits.retained=higher", { version: "0.15.0" }, "hoodie.cleaner.commits.retained=higher"],
    [
      "hoodie.clean.policy=KEEP_LATEST_BY_HOURS",
      "hoodie.clean.commits.retained=higher",
      {},
      "hoodie.clean.hours.retained=higher",
    ],
    [
      "hoodie.index.type=GLOBAL_BLOOM hoodie.bloom.index.update.partition.path=false",
      "hoodie.index.type=GLOBAL_SIMPLE",
      {},
      "hoodie.index.type=GLOBAL_SIMPLE hoodie.simple.index.update.partition.path=false",
    ],
  ])("%s, then %s", (current, proposed, known, wanted) => expect(outcome(current, proposed, known)).toBe(wanted));
});

test.each([
  ["hoodie.index.type=SIMPLE", "hoodie.index.type=GLOBAL_BLOOM", /other partitions/],
  ["hoodie.index.type=GLOBAL_SIMPLE", "hoodie.index.type=GLOBAL_BLOOM", /^$/],
  ["hoodie.index.type=GLOBAL_BLOOM", "hoodie.index.type=SIMPLE", /twice/],
  ["hoodie.clean.commits.retained=500", "hoodie.clean.commits.retained=100", /for good/],
  ["hoodie.clean.commits.retained=50", "hoodie.clean.commits.retained=100", /^$/],
])("the loss of going from %s to %s", (current, proposed, loss) => {
  expect(review(current, proposed).stakes?.loss ?? "").toMatch(loss);
});

describe("no rule can get round the review", () => {
  const findingWith = async (change) =>
    (await runRule({ id: "any", check: () => [{ title: "Seen.", action: "Do it.", changes: [change] }] }, {}))[0];

  test("a change that is written by hand gets its loss, or is dropped with its action", async () => {
    const key = "hoodie.rollback.using.markers";
    expect((await findingWith({ key, current: null, proposed: "false" })).loss).toContain("completed commit");
    expect(await findingWith({ key, current: "false", proposed: "false" })).toEqual({ title: "Seen.", changes: [] });
  });

  test("no sentence in the rules spells out a setting that can lose something or needs another", () => {
    const files = ["src/rules", "src/reports"].flatMap((folder) =>
      readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`),
    );
    const sentences = files
      .filter((file) => file.endsWith(".ts"))
      .flatMap((file) => readFileSync(file, "utf8").split("\n"));
    const spelled = sentences
      .filter((line) => !/^\s*(?:\/\/|\/?\*)/.test(line))
      .flatMap((line) => line.match(/(?<=`)(?:hoodie|spark)\.[\w.]+=\w+(?=\\?`)/g) ?? []);
    const unreviewed = spelled.filter((setting) => review("", setting).stakes || outcome("", setting) !== setting);
    expect(unreviewed).toEqual([]);
  });
});

test("memory sizes are read as Spark reads them", () => {
  expect(["512", "2G", "3gb", "100b", "1.5g"].map((text) => parseMemory(text))).toEqual([
    512 * MIB,
    2 * GIB,
    3 * GIB,
    100,
    null,
  ]);
  const limit = (text) => containerLimit(settingsIn(`spark.executor.memory=16g ${text}`)) / GIB;
  expect(limit("spark.yarn.executor.memoryOverhead=6g")).toBe(22);
  expect(limit("spark.yarn.executor.memoryOverheadFactor=0.1875")).toBe(19);
  expect(limit("spark.executor.minMemoryOverhead=4g")).toBe(20);
});

const SERVICES = "hoodie.table.services.enabled";
const SYNC = "hoodie.meta.sync.client.tool.class";
const EXTENSIONS = "spark.sql.extensions";
test.each([
  [`${SERVICES}=false ${INLINE}`, INLINE, `${SERVICES}=true`],
  ["hoodie.metadata.enable=false", "hoodie.bloom.index.use.metadata=false", "inert"],
  [`${SERVICES}=false`, "hoodie.archive.automatic=false", "inert"],
  [`${SYNC}=a.HiveSyncTool,b.DataHub`, `${SYNC}=c.Glue`, `${SYNC}=b.DataHub,c.Glue`],
  ["spark.driver.maxResultSize=0g", "spark.driver.maxResultSize=higher", "inert"],
  [`${EXTENSIONS}=io.delta.Delta`, `${EXTENSIONS}=org.hudi.Hudi`, `${EXTENSIONS}=io.delta.Delta,org.hudi.Hudi`],
  [`${EXTENSIONS}=org.hudi.Hudi,io.delta.Delta`, `${EXTENSIONS}=org.hudi.Hudi`, "in-force"],
  ["hoodie.datasource.write.operation=bulk_insert", "hoodie.memory.merge.max.size=lower", "inert"],
  [
    "hoodie.index.bucket.engine=CONSISTENT_HASHING",
    "hoodie.clustering.updates.strategy=a.SparkAllowUpdateStrategy",
    "refused",
  ],
])("for a job with %s, the proposal %s becomes %s", (current, proposed, expected) => {
  expect(outcome(current, proposed)).toBe(expected);
});
