import { rmSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, expect, test } from "vitest";
import { tableFind, tableLayout, tableShow, tableTimeline } from "../../../src/api/table.js";
import { sum } from "../../../src/core/collections.js";
import { cli } from "../../support/cli.js";
import { generateTable } from "../../support/generated-table.js";
import { History } from "../../support/history.js";
import { recording } from "../../support/recordings.js";
import { scratch } from "../../support/scratch.js";
import { copyOf, sketch } from "../../support/tables.js";

const tableOf = (name) => recording(name).table();
const operationsOf = async (name, filter) =>
  (await tableTimeline(tableOf(name), filter)).instants.map(({ operation }) => operation);

async function firstFile(table) {
  const { instants } = await tableTimeline(table, { archived: true });
  return (await tableShow(table, instants[0].time)).instants[0].commit.files[0];
}

describe("timeline", () => {
  test("filters by action, state and time", async () => {
    expect(await operationsOf("mor-compaction-1.0.2", { actions: ["Compaction", "clean"] })).toEqual([
      "compaction",
      "clean",
    ]);
    expect(await operationsOf("bulk-clustering-1.2.0", { actions: ["clustering"] })).toEqual(["clustering"]);
    expect(await operationsOf("sql-dml-0.15.0", { actions: ["clustering"] })).toEqual([]);
    expect(await operationsOf("pending-plans-1.2.0", { states: ["pending"] })).toEqual(["compaction"]);
    const table = sketch({
      instants: [
        "20260101235959.commit",
        "20260102000000000.commit",
        "20260102235959999.commit",
        "20260103000000.commit",
      ],
    });
    expect((await tableTimeline(table, { since: "2026-01-02", until: "2026-01-02" })).instants).toHaveLength(2);
  });

  test("the newest few come with every pending instant", async () => {
    const report = await tableTimeline(tableOf("pending-plans-1.2.0"), { last: 2, metadata: true });
    expect(report).toMatchObject({
      omitted: 12,
      active: { instants: 15, pending: 1 },
      instants: [{ note: "plan for 6 file groups" }, {}, {}],
    });
    expect(report.metadataInstants.map(({ time }) => time)).toEqual(report.instants.slice(1).map(({ time }) => time));
  });

  test.each([
    [{ actions: ["upsert"] }, /"upsert" is no action/],
    [{ states: ["done"] }, /"done" is no state/],
    [{ since: "2026-01-02T10:00:00Z" }, /writer's clock/],
  ])("%j is refused", async (filter, message) => {
    await expect(operationsOf("services-1.2.0", filter)).rejects.toThrow(message);
  });
});

describe("show", () => {
  test("a commit's parts add up to its duration", async () => {
    const [{ steps, durationMs }] = (await tableShow(tableOf("sql-dml-0.15.0"), "latest")).instants;
    expect(steps.map(({ name }) => name).join(", ")).toMatch(
      /^prepare the write.*write data files.*update the metadata table.*complete$/,
    );
    expect(sum(steps, ({ start, end }) => end - start)).toBe(durationMs);
  });

  test("a savepoint comes with its commit, and an undone commit with its restore", async () => {
    const table = tableOf("services-1.2.0");
    const { instants } = await tableTimeline(table, { actions: ["savepoint", "restore"] });
    expect((await tableShow(table, `${instants[0].time}.savepoint`)).instants).toMatchObject([
      { plan: { kind: "compaction" } },
      { result: { kind: "savepoint" } },
    ]);
    const [{ result }] = (await tableShow(table, instants[1].time)).instants;
    expect(await tableShow(table, result.targets[0].time)).toMatchObject({
      undone: true,
      instants: [{ action: "restore" }],
    });
  });

  test("a dead writer's commit shows how far it came", async () => {
    const [shown] = (await tableShow(tableOf("killed-driver-1.2.0"), "latest", { raw: true })).instants;
    expect(shown).toMatchObject({
      state: "inflight",
      writes: null,
      progress: { markedFiles: 2 },
      records: { inflight: { operationType: "UPSERT" } },
    });
  });

  test("an unknown or ambiguous instant is refused", async () => {
    await expect(tableShow(tableOf("services-1.2.0"), "19990101")).rejects.toThrow(/no instant 19990101/);
    await expect(tableShow(tableOf("services-1.2.0"), "20")).rejects.toThrow(/more than one instant/);
  });

  test("a secret in extra metadata is masked", async () => {
    const table = sketch({ files: { ".hoodie/1.commit": '{"extraMetadata":{"db.password":"hunter2"}}' } });
    expect(JSON.stringify(await tableShow(table, "1", { raw: true }))).not.toContain("hunter2");
  });
});

describe("find", () => {
  test("a cleaned file's history names its writer and the clean", async () => {
    const table = tableOf("mor-compaction-1.0.2");
    const { fate, answer, groups } = await tableFind(table, `s3://lake/trips/${(await firstFile(table)).path}`);
    expect([fate, groups.length]).toEqual(["deleted", 1]);
    expect(answer).toMatch(/^The file was deleted by clean \d+\. It was written by upsert \d+\.$/);
    expect(groups[0].events.map(({ deed }) => deed)).toEqual([
      "created",
      "appended",
      "compacted",
      "appended",
      "cleaned",
    ]);
  });

  test.each([
    ["bulk-clustering-1.2.0", "fileId", "replaced"],
    ["healthy-archived-0.15.0", "path", "deleted"],
    ["healthy-archived-0.15.0", "fileId", "live"],
  ])("in %s, the first %s is %s", async (name, field, fate) => {
    expect((await tableFind(tableOf(name), (await firstFile(tableOf(name)))[field])).fate).toBe(fate);
  });

  test("a file that was deleted by hand is missing, unless the input has no data files", async () => {
    const table = copyOf("pending-plans-1.2.0");
    const { path } = await firstFile(table);
    rmSync(join(table, path));
    expect(await tableFind(table, basename(path))).toMatchObject({
      fate: "missing",
      answer: expect.stringContaining("lifecycle rule"),
    });
    for (const { path } of (await tableLayout(table)).partitions.largest)
      rmSync(join(table, path), { recursive: true });
    expect((await tableFind(table, basename(path))).fate).toBe("committed");
  });

  test.each(["'%s'", "java.io.FileNotFoundException: File s3://lake/trips/%s does not exist", "No such file: %s."])(
    "the file's name is taken out of %s",
    async (line) => {
      const table = tableOf("healthy-archived-0.15.0");
      expect((await tableFind(table, line.replace("%s", (await firstFile(table)).path))).fate).toBe("deleted");
    },
  );

  test("a savepoint keeps a superseded file from the cleaner", async () => {
    const table = tableOf("old-savepoint-1.2.0");
    expect((await tableFind(table, (await firstFile(table)).path)).answer).toMatch(
      /superseded it\. Savepoint \d+ keeps it/,
    );
  });

  test("up to table version 6, a log that a rollback cancelled is not live", async () => {
    const table = new History({ mor: true }).times(2);
    const log = `.a_${table.writes[0]}.log.2_0-1-1`;
    table.put(`p/${log}`);
    const partitionMetadata = { p: { logFilesFromFailedCommit: { [`s3://lake/t/p/${log}`]: 1 } } };
    table.put(`.hoodie/${table.tick()}.rollback`, { partitionMetadata });
    expect((await tableFind(table.root, log)).fate).toBe("uncommitted");
    expect((await tableFind(table.root, log.replace("log.2", "log.1"))).fate).toBe("live");
  });

  test("a bucket's number matches a group in each partition", async () => {
    expect(await tableFind(tableOf("mor-bucket-0.15.0"), "00000001")).toMatchObject({
      fate: "several",
      groups: { length: 6 },
    });
    expect((await tableFind(tableOf("mor-bucket-0.15.0"), "ffffffff")).fate).toBe("not-found");
  });
});

describe("layout", () => {
  test("shows the skewed, hot partition", async () => {
    const { partitions, hotPartitions, microPartitions, smallFiles } = await tableLayout(tableOf("skew-0.15.0"));
    expect([partitions.largest[0].path, hotPartitions.partitions[0].path]).toEqual(["austin", "austin"]);
    expect(partitions.skew).toBeGreaterThan(20);
    expect([microPartitions.count, smallFiles.mergeable]).toEqual([19, 0]);
  });

  test("data files without their partition's marker are not taken for a copy of .hoodie", async () => {
    const table = new History().times(1);
    table.remove("p/.hoodie_partition_metadata");
    expect(await tableLayout(table.root)).toMatchObject({
      source: "storage",
      fileGroups: 0,
      warnings: [expect.stringContaining("no .hoodie_partition_metadata")],
    });
  });

  test.each([6, 9])("counts only the latest slices of a generated version %d table", async (version) => {
    const table = scratch();
    generateTable(table, { version, instants: 50, files: 600, partitions: 250 });
    const { baseFileSizes, partitions, ...report } = await tableLayout(table);
    expect(report).toMatchObject({ fileGroups: 300, notLive: { files: 300 }, warnings: [] });
    expect(sum(baseFileSizes.histogram, ({ count }) => count)).toBe(300);
    expect([partitions.curve.length, partitions.curve[0], partitions.curve.at(-1)]).toEqual([
      200,
      partitions.bytes.max,
      partitions.bytes.min,
    ]);
  });
});

test("each command prints its answer first", async () => {
  const table = tableOf("mor-compaction-1.0.2");
  const commands = [
    ["timeline", "--metadata"],
    ["show", "latest"],
    ["find", (await firstFile(table)).fileId],
    ["layout"],
  ];
  const runs = await Promise.all(commands.map(([name, ...rest]) => cli(["table", name, table, ...rest])));
  expect(runs.map(({ code, stdout, stderr }) => [code, stderr, stdout.split("\n")[1]])).toEqual(
    [
      /^5 active instants, none pending/,
      /^The upsert \d+ completed in/,
      /^The file group is live/,
      /^18 file groups in 6 partitions/,
    ].map((answer) => [0, "", expect.stringMatching(answer)]),
  );
});
