import { describe, expect, test } from "vitest";
import { checkConfig } from "../../../src/api/config.ts";
import { diagnose } from "../../../src/api/diagnose.ts";
import { stringOf } from "../../../src/catalog/config.ts";
import { flinkDefault } from "../../../src/catalog/flink-options.ts";
import { readConfig } from "../../../src/evidence/read.ts";
import { propose } from "../../../src/rules/remedies/job.ts";
import { reviewChanges } from "../../../src/rules/remedies/review.ts";
import { scratchFile } from "../../support/scratch.ts";

const WRITE = "hoodie.datasource.write";
const properties = (pairs) => scratchFile(`connector=hudi\n${pairs.replaceAll(" ", "\n")}\n`, "writer.properties");

describe("options are read", () => {
  test.each([
    [
      "DDL",
      "CREATE TABLE t (id INT, PRIMARY KEY (`id`) NOT ENFORCED) WITH ('connector' = 'hudi', 'table.type' = 'MERGE_ON_READ');",
    ],
    [
      "DDL with the key in its column",
      "create table t (n int, id decimal(9, 0) not null primary key not enforced) with ('table.type'='MERGE_ON_READ')",
    ],
    [
      "a script that also reads a Hudi table",
      `CREATE TABLE a (k INT PRIMARY KEY NOT ENFORCED) WITH ('connector'='hudi', 'table.type'='COPY_ON_WRITE');
       CREATE TABLE b (id INT PRIMARY KEY NOT ENFORCED) WITH ('connector'='hudi', 'table.type'='MERGE_ON_READ');
       CREATE TABLE c (k INT) WITH ('connector'='hudi', 'table.type'='COPY_ON_WRITE');
       INSERT INTO db.b SELECT * FROM a;`,
    ],
    ["properties", `table.type=MERGE_ON_READ\r\n${WRITE}.recordkey.field=id\r\n`],
    ["the lines of a clause", `'table.type' = 'MERGE_ON_READ',\n'${WRITE}.recordkey.field' = 'id'`],
    [
      "Java",
      'options.put(FlinkOptions.TABLE_TYPE.key(), HoodieTableType.MERGE_ON_READ.name());\nconf.setString(FlinkOptions.RECORD_KEY_FIELD, "id");',
    ],
    ["Spark SQL's short options", "type=mor\nprimaryKey=id\n"],
    ["short options in YAML", "type: mor\nprimaryKey: id\n"],
    ["short options in a dict", '{"type": "mor", "primaryKey": "id"}'],
  ])("from %s", async (_, text) => {
    const { settings } = await readConfig(scratchFile(text));
    expect([`${WRITE}.table.type`, `${WRITE}.recordkey.field`].map((key) => stringOf(settings, key))).toEqual([
      "MERGE_ON_READ",
      "id",
    ]);
  });

  test("under their older names, and with each release's default", () => {
    expect(stringOf([{ key: "write.precombine.field", value: "at" }], `${WRITE}.precombine.field`)).toBe("at");
    expect(["0.10.1", "0.12.2", "1.0.2", null].map((release) => flinkDefault("clean.retain_commits", release))).toEqual(
      ["10", "30", "30", "30"],
    );
  });
});

test.each([
  ["table.type=MERGE_ON_READ write.tasks=4 archive.min_commits=45 clean.retain_commits=60 read.commits.limit=3", []],
  ["hoodie.write.concurrency.mode=optimistic_concurrency_control", []],
  [`${WRITE}.table.type=MERGE_ON_READ`, ["warning flink-ignores-key"]],
  [`${WRITE}.table.type=MERGE_ON_READ table.type=MERGE_ON_READ`, []],
  ["hoodie.upsert.shuffle.parallelism=200", ["info flink-ignores-key"]],
  ["compaction.delta.commits=2", ["warning flink-misspelled-option"]],
  ["table.type=MOR", ["critical flink-bad-value"]],
  ["write.batch.size=64MB", ["critical flink-bad-value"]],
  ["archive.min_commits=60", ["critical archival-bounds"]],
  ["table.type=MERGE_ON_READ compaction.schedule.enabled=false", ["info flink-compaction-off"]],
  ["compaction.async.enabled=false", []],
  ["clustering.async.enabled=true", ["warning flink-clustering-off"]],
  ["write.operation=insert clustering.async.enabled=true", ["warning flink-clustering-off"]],
  ["write.operation=insert write.insert.cluster=true", []],
  ["index.type=BUCKET index.state.ttl=7", ["info flink-index-forgets"]],
])("config check on %s finds %j", async (pairs, expected) => {
  const { findings } = await checkConfig([properties(pairs)]);
  expect(findings.map(({ severity, id }) => `${severity} ${id}`)).toEqual(expected);
});

test.each([
  ["table.type=MERGE_ON_READ compaction.async.enabled=false", "stale-reads", /`compaction\.async\.enabled` is false/],
  ["table.type=MERGE_ON_READ hive_sync.enable=true", "stale-reads", /until a compaction/],
  ["hoodie.clustering.inline=true", "stalled", /only in append mode.*clustering\.async\.enabled/],
  ["index.type=BUCKET", "duplicates", /within one partition/],
  ["index.state.ttl=1.5", "duplicates", /forgets a key after `index\.state\.ttl`/],
  ["write.tasks=2", "duplicates", /`index\.bootstrap\.enabled` is off/],
])("%s answers --symptom %s", async (pairs, symptom, answer) => {
  const { lead, findings, candidates, steps, ruledOut, requests } = await diagnose([properties(pairs)], { symptom });
  expect(`${lead.title} ${lead.detail} ${lead.action}`).toMatch(answer);
  expect(JSON.stringify([findings, candidates, steps, requests])).not.toMatch(
    /convertMetastoreParquet|Kafka|HoodieStreamer|topic/,
  );
  if (pairs.includes("MERGE_ON_READ")) expect(JSON.stringify(ruledOut)).not.toContain("Merge-on-Read");
});

test.each([
  ["clean.retain_commits=10", "hoodie.clean.commits.retained=higher", "clean.retain_commits=higher"],
  [
    "hoodie.cleaner.commits.retained=10",
    "hoodie.clean.commits.retained=higher",
    "hoodie.cleaner.commits.retained=higher",
  ],
  ["write.operation=insert", `${WRITE}.operation=upsert`, "write.operation=upsert, with a loss"],
  ["index.global.enabled=false", "index.global.enabled=true", "index.global.enabled=true, with a loss"],
  [
    "compaction.async.enabled=false compaction.schedule.enabled=true",
    "hoodie.compact.inline=true",
    "compaction.async.enabled=true",
  ],
  ["table.type=COPY_ON_WRITE", "hoodie.compact.inline=true", "inert"],
  [
    "write.operation=insert",
    "hoodie.clustering.inline=true",
    "clustering.async.enabled=true clustering.schedule.enabled=true",
  ],
  ["write.tasks=1", "hoodie.clustering.inline=true", "refused"],
  ["write.tasks=1", "hoodie.index.type=GLOBAL_SIMPLE", "refused"],
  ["write.tasks=1", "hoodie.upsert.shuffle.parallelism=higher", "inert"],
  ["write.tasks=1", "spark.executor.memory=higher", "inert"],
])("for a Flink job with %s, the proposal %s becomes %s", (current, proposal, expected) => {
  const settings = current
    .split(" ")
    .map((pair) => ({ key: pair.split("=")[0], value: pair.split("=")[1], origin: "test" }));
  const { status, changes, stakes } = reviewChanges([
    propose({ settings, version: "0.14.0", hasWholeConfig: true }, ...proposal.split("=")),
  ]);
  const offered = changes?.map(({ key, proposed }) => `${key}=${proposed}`).join(" ");
  expect(offered ? `${offered}${stakes ? ", with a loss" : ""}` : status).toBe(expected);
});
