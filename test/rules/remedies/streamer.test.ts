// The review of HoodieStreamer's flags, and of the settings that depend on them or on Flink's options.
import { expect, test } from "vitest";
import { checkConfig } from "../../../src/api/config.js";
import { changeRow } from "../../../src/render/findings.js";
import { propose } from "../../../src/rules/remedies/job.js";
import { reviewChanges } from "../../../src/rules/remedies/review.js";
import { scratchFile } from "../../support/scratch.js";

const MAX_EVENTS = "hoodie.streamer.kafka.source.maxEvents";
const FOR_ANY_CLOUD = "hoodie.streamer.source.cloud.data.ignore.relpath.substring";
const FOR_S3 = "hoodie.streamer.source.s3incr.ignore.key.substring";
const OPERATION = "hoodie.datasource.write.operation";
const source = (name) => ({ "source-class": `org.apache.hudi.utilities.sources.${name}` });

/** The keys that are offered, or else the review's status. */
function review(job, values, key, value) {
  const settings = Object.entries(values).map(([key, value]) => ({ key, value, origin: "" }));
  const { status, changes } = reviewChanges([propose({ settings, version: "1.0.2", ...job }, key, value)]);
  return changes?.map((change) => change.key) ?? status;
}

test.each([
  [MAX_EVENTS, "higher", { "source-limit": "10" }, ["--source-limit"]],
  [MAX_EVENTS, "higher", source("JsonKafkaSource"), [MAX_EVENTS]],
  [MAX_EVENTS, "higher", source("JsonDFSSource"), "inert"],
  [MAX_EVENTS, "higher", { "source-class": "com.acme.Orders" }, [MAX_EVENTS]],
  ["--source-limit", "higher", false, "inert"],
  ["--min-sync-interval-seconds", "higher", {}, "inert"],
  ["--min-sync-interval-seconds", "higher", { continuous: "true" }, ["--min-sync-interval-seconds"]],
  ["--disable-compaction", "unset", {}, "inert"],
  ["--disable-compaction", "unset", null, ["--disable-compaction"]],
  ["hoodie.datasource.write.precombine.field", "a column", {}, ["--source-ordering-field"]],
  [OPERATION, "upsert", { op: "INSERT" }, ["--op"]],
  [OPERATION, "upsert", { op: "INSERT", "filter-dupes": "true" }, ["--op", "--filter-dupes"]],
  [OPERATION, "upsert", { op: "UPSERT" }, "inert"],
  [OPERATION, "upsert", {}, "inert"],
  [OPERATION, "upsert", null, [OPERATION]],
  ["hoodie.datasource.write.insert.drop.duplicates", "false", { "filter-dupes": "true" }, ["--filter-dupes"]],
  ["hoodie.datasource.insert.dup.policy", "drop", {}, "inert"],
  ["hoodie.combine.before.insert", "true", {}, "refused"],
  ["hoodie.datasource.write.table.type", "MERGE_ON_READ", { "table-type": "COPY_ON_WRITE" }, ["--table-type"]],
  ["hoodie.datasource.write.precombine.field", "ts", { "source-ordering-field": "id" }, ["--source-ordering-field"]],
  ["hoodie.compact.inline", "true", { "disable-compaction": "true" }, ["--disable-compaction"]],
  ["hoodie.compact.inline", "true", { "disable-compaction": "true", continuous: "true" }, ["--disable-compaction"]],
  [FOR_ANY_CLOUD, "a folder", source("S3EventsHoodieIncrSource"), [FOR_S3]],
  [FOR_ANY_CLOUD, "a folder", source("GcsEventsHoodieIncrSource"), [FOR_ANY_CLOUD]],
  [FOR_ANY_CLOUD, "a folder", null, [FOR_ANY_CLOUD, FOR_S3]],
  [FOR_ANY_CLOUD, "a folder", source("JsonDFSSource"), "inert"],
])("%s (%s), with the flags %j, becomes %j", (key, value, streamerFlags, wanted) => {
  expect(review({ streamerFlags }, {}, key, value)).toEqual(wanted);
});

test("a job that stops being continuous must not forbid inline compaction", () => {
  const job = { streamerFlags: { continuous: "true", "table-type": "MERGE_ON_READ" } };
  const offered = review(job, { "hoodie.compact.inline": "false" }, "--continuous", "unset");
  expect(offered).toEqual(["--continuous", "hoodie.compact.inline"]);
});

test.each([
  [{ "index.global.enabled": "false" }, ["index.global.enabled"]],
  [{ "index.global.enabled": "false", "changelog.enabled": "true" }, "refused"],
  [{ "index.type": "GLOBAL_RECORD_LEVEL_INDEX" }, "inert"],
])("for a Flink job with %j, the global state index is %j", (options, wanted) => {
  expect(review({ engine: "flink" }, options, "index.global.enabled", "true")).toEqual(wanted);
});

test("a key that Flink ignores is not in force, unless another writer's file has it", () => {
  const flink = { key: "connector", value: "hudi", origin: "job.sql line 1" };
  const operationFrom = (origin) => {
    const settings = [flink, { key: "hoodie.datasource.write.operation", value: "insert", origin }];
    return propose({ settings, version: null }, "hoodie.datasource.write.operation", "upsert").current;
  };
  expect([operationFrom("job.sql line 2"), operationFrom("backfill.py line 2")]).toEqual([null, "insert"]);
});

test("a number is in force in any spelling", () => {
  expect(review({ engine: "flink" }, { "index.state.ttl": "0.0" }, "index.state.ttl", "0")).toBe("in-force");
});

test("a job that compacts again must not keep the settings that left compaction to another", () => {
  const values = { "hoodie.compact.inline": "false", "hoodie.compact.schedule.inline": "true" };
  const offered = review({ streamerFlags: { "disable-compaction": "true" } }, values, "--disable-compaction", "unset");
  expect(offered).toEqual(["--disable-compaction", ...Object.keys(values)]);
});

test("`config check` gives the flag as it is typed, with its loss, and knows that `--filter-dupes` looks keys up", async () => {
  const command = "--target-base-path /t --hoodie-conf hoodie.datasource.write.recordkey.field=id --op INSERT";
  const [{ changes, loss }] = (await checkConfig([scratchFile(command)])).findings;
  expect(changes.map(changeRow)).toEqual([["Set", "`--op UPSERT` (now INSERT)"]]);
  expect(loss).toContain("become one row");
  expect((await checkConfig([scratchFile(`${command} --filter-dupes`)])).findings).toEqual([]);
});
