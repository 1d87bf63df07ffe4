import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gunzipSync, gzipSync } from "node:zlib";
import { extract } from "tar";
import { expect, test, vi } from "vitest";
import { bundle } from "../../src/api/bundle.js";
import { TableCopy } from "../../src/bundle/table.js";
import { diagnose, phases, tableHealth, tableLayout, tableTimeline, trend } from "../../src/index.js";
import { open } from "../../src/io/open.js";
import { Names } from "../../src/privacy/names.js";
import { openTable } from "../../src/readers/hudi/table.js";
import { cli } from "../support/cli.js";
import { recording } from "../support/recordings.js";
import { scratch, scratchFile } from "../support/scratch.js";

const VERSION_1 = fileURLToPath(new URL("../../fixtures/samples/share/version-1.tgz", import.meta.url));

const bundled = async (inputs) => scratchFile((await bundle(inputs)).archive, "bundle.tgz");
function unpacked(file) {
  const cwd = scratch();
  extract({ file, cwd, sync: true });
  return cwd;
}

const verdictOf = ({ attribution: { id, variant, confidence, origin }, phase, instant, table, rung, findings }) => [
  ...[id, variant, confidence, origin, phase, instant, table, rung],
  findings.map(({ id }) => id),
];
const phasesOf = ({ stages, operations }) => [
  stages.map(({ id, phase, step, durationMs, metrics, taskMs }) => [id, phase, step, durationMs, metrics, taskMs]),
  operations.map(({ table, type, start, end, instant }) => [table, type, start, end, instant]),
];
const healthOf = ({ checks }) => checks.map(({ name, status }) => [name, status]);

test.each([
  "deleted-base-file-1.2.0",
  "retyped-column-0.15.0",
  "sql-dml-0.15.0",
  "user-code-1.2.0",
  "killed-zstd-1.2.0",
])("the bundle of %s reads as the originals do", async (name) => {
  const { driverLog, eventLog, table } = recording(name);
  const tables = [table()].filter(existsSync);
  const inputs = [driverLog, eventLog, ...tables];
  const file = await bundled(inputs);
  expect(verdictOf(await diagnose([file]))).toEqual(verdictOf(await diagnose(inputs)));
  expect(phasesOf(await phases(file))).toEqual(phasesOf(await phases(eventLog, { tables })));
  for (const one of tables)
    expect(healthOf(await tableHealth(file, { now: undefined }))).toEqual(
      healthOf(await tableHealth(one, { now: undefined })),
    );
});

test("a table keeps its archived timeline and its layout, and loses its column statistics", async () => {
  const table = recording("old-savepoint-1.2.0").table();
  const file = await bundled([table]);
  const instantsIn = async (input) =>
    (await tableTimeline(input, { archived: true })).instants.map(({ time, action, archived, writes }) => [
      time,
      action,
      archived,
      writes,
    ]);
  expect(await instantsIn(file)).toEqual(await instantsIn(table));
  const { fileGroups, baseFiles, logFiles, baseBytes } = await tableLayout(table);
  expect(await tableLayout(file)).toMatchObject({ fileGroups, baseFiles, logFiles, baseBytes });
  const stored = String(gunzipSync(readFileSync(join(unpacked(file), "table-1.json.gz"))));
  expect(stored).not.toMatch(/columnStats|recordsStats|EventTime|dakar/);
});

test("large archived commits lose their content, oldest first, so that the copy stays readable", async () => {
  const table = await openTable(await open(recording("old-savepoint-1.2.0").table()));
  const [instant] = await table.archivedInstants();
  const instants = Array.from({ length: 200 }, (_, at) => ({ ...instant, time: `20261020091502${100 + at}` }));
  vi.spyOn(table, "archivedInstants").mockResolvedValue(instants);
  vi.spyOn(table, "record").mockResolvedValue({ totalSize: "1".repeat(3_000_000) });
  const copy = new TableCopy(new Names(), table);
  let length = 0;
  for await (const piece of copy.text()) length += piece.length;
  expect(length).toBeLessThan(70_000_000);
  expect(copy.omissions).toEqual(["the content of the oldest 189 archived instants"]);
});

test("a log's copy has its last 30,000 messages, and says when there were more", async () => {
  const log = (messages) => scratchFile("26/10/20 09:15:02 INFO DAGScheduler: Job 1 finished: ok\n".repeat(messages));
  for (const messages of [30_000, 30_001]) {
    const { kept, removed } = (await bundle([log(messages)])).report.files.find(({ name }) => name === "log-1.txt.gz");
    expect([kept, removed.includes("earlier messages")]).toEqual([
      expect.stringContaining("30,000"),
      messages > 30_000,
    ]);
  }
});

test("a table's copy reads the same with its JSON laid out another way, and is refused with a line damaged", async () => {
  const folder = unpacked(await bundled([recording("cow-simple-1.2.0").table()]));
  const part = join(folder, "table-1.json.gz");
  const [text, { instants }] = [String(gunzipSync(readFileSync(part))), await tableTimeline(folder)];
  for (const indent of [0, 2]) {
    writeFileSync(part, gzipSync(JSON.stringify(JSON.parse(text), null, indent)));
    expect((await tableTimeline(folder)).instants).toEqual(instants);
  }
  writeFileSync(part, gzipSync(text.replace("],\n", ",\n")));
  await expect(tableTimeline(folder)).rejects.toThrow("is damaged");
});

test("a bundle gives its table's trend", async () => {
  const { eventLog, table } = recording("cow-simple-1.2.0");
  const { commits } = await trend(table());
  expect(commits).toHaveLength(4);
  expect(await trend(await bundled([eventLog, table()]))).toMatchObject({ commits });
  await expect(trend(eventLog)).rejects.toThrow("give two event logs");
});

test("a manifest of thousands of inputs is still a bundle's", async () => {
  const manifest = join(unpacked(VERSION_1), "manifest.json");
  writeFileSync(manifest, " ".repeat(2 << 20) + readFileSync(manifest));
  expect(await tableLayout(dirname(manifest))).toMatchObject({ fileGroups: 1 });
});

test("a stuck job's bundle explains the same gaps", async () => {
  const { dir, driverLog, eventLog, table } = recording("lock-wait-0.15.0");
  const inputs = [driverLog, eventLog, join(dir, "jstack.txt"), table()];
  const gapsOf = (report) => [
    verdictOf(report),
    report.phases.gaps.map(({ start, end, cause }) => [start, end, cause?.activity]),
  ];
  expect(gapsOf(await diagnose([await bundled(inputs)]))).toEqual(gapsOf(await diagnose(inputs)));
});

test("a thread dump keeps its frames and locks", async () => {
  const dump = `"main" #1 prio=5 os_prio=0 tid=0x1 nid=0x2 waiting for monitor entry [0x3]
   java.lang.Thread.State: BLOCKED (on object monitor)
\tat org.apache.hudi.client.transaction.lock.LockManager.lock(LockManager.java:74)
\t- waiting to lock <0x00000006c0a1> (a com.initech.Vault)
`;
  const folder = unpacked(await bundled([scratchFile(dump)]));
  const [thread] = JSON.parse(readFileSync(join(folder, "text-1.json"), "utf8")).threadDumps[0].threads;
  expect(thread).toMatchObject({ name: "main", state: "BLOCKED", frames: [{ method: "lock", fileLine: 74 }] });
  expect(thread.awaits.class).toMatch(/^com\.word_\w+\./);
});

async function copyOfPartitions(version, partitions) {
  const file = "052da397-bff5-4b05-9674-9d03aaead870-0_0-1-2_20261020091502113.parquet";
  const stats = partitions.map((partitionPath) => [
    partitionPath,
    [{ partitionPath, path: `${partitionPath}/${file}` }],
  ]);
  const table = scratch({
    ".hoodie/hoodie.properties": `hoodie.table.name=orders\nhoodie.table.version=${version}\nhoodie.table.partition.fields=kind\n`,
    ".hoodie/20261020091502113.commit": JSON.stringify({ partitionToWriteStats: Object.fromEntries(stats) }),
    ...Object.fromEntries(
      partitions.flatMap((partition) => [
        [`${partition}/${file}`, "rows"],
        [`${partition}/.hoodie_partition_metadata`, ""],
        [`.hoodie/.temp/20261020091602113/${partition}/${file}.marker.MERGE`, ""],
      ]),
    ),
  });
  const copy = gunzipSync(readFileSync(join(unpacked(await bundled([table])), "table-1.json.gz")));
  return JSON.stringify(JSON.parse(copy).files);
}

test("a partition becomes a token even if Hudi uses its name for something else", async () => {
  const partitions = ["default", "files", "record_index", "history", "stdout", "20240301120000", "kind=default"];
  const copy = await copyOfPartitions(6, partitions);
  expect(new Set(copy.match(/partition_[\da-f]{10}/g)).size).toBe(6);
  expect(partitions.filter((partition) => copy.includes(partition))).toEqual([]);
});

test("a table below version 5 keeps the partition `default`, which stops its upgrade", async () => {
  expect(await copyOfPartitions(4, ["default"])).toContain("default/");
});

test("a bundle of version 1 stays readable", async () => {
  const report = await diagnose([VERSION_1]);
  expect(report).toMatchObject({ attribution: { id: "HUDI-RCA-005" }, table: "orders", rung: 4, warnings: [] });
  expect(report.evidence.map(({ kinds }) => kinds[0])).toEqual(["driver-log", "event-log", "writer-config", "table"]);
  expect((await phases(VERSION_1)).operations[0]).toMatchObject({ type: "upsert", instant: expect.any(String) });
  expect(await tableLayout(VERSION_1)).toMatchObject({ fileGroups: 1 });
});

test("every command refuses a newer format", async () => {
  const folder = scratch({ "manifest.json": JSON.stringify({ format: "hudi-rca-bundle", version: 2 }) });
  for (const call of [diagnose([folder]), phases(folder), tableHealth(folder)].map((one) => one.catch(String))) {
    expect(await call).toMatch(/is a bundle of format 2, and this release reads up to 1\. Upgrade hudi-rca\.$/);
  }
});

test.each(["", "null", '{"logs": 3}', '{"logs": [{}]'])("a part that holds %j is named as damaged", async (content) => {
  const folder = unpacked(VERSION_1);
  writeFileSync(join(folder, "text-1.json"), content);
  const { warnings, rung } = await diagnose([folder]);
  expect([rung, warnings]).toEqual([4, [expect.stringContaining("text-1.json is damaged")]]);
});

test("the command lists what it kept and removed, and will not write over its input", async () => {
  const cwd = scratch({
    "trace.txt": "java.lang.OutOfMemoryError: Java heap space\n\tat org.apache.hudi.A.b(A.java:1)\n",
  });
  const { stdout } = await cli(["bundle", "-"], { cwd, input: readFileSync(join(cwd, "trace.txt")) });
  expect(stdout).toMatch(/hudi-rca-bundle\.tgz[\s\S]*text-1\.json[\s\S]*Kept: a trace[\s\S]*Removed: /);
  expect((await diagnose([join(cwd, "hudi-rca-bundle.tgz")])).cause.class).toBe("java.lang.OutOfMemoryError");
  expect((await cli(["bundle", "trace.txt", "-o", "trace.txt"], { cwd })).code).toBe(2);
});
