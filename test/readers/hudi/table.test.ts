import { createHash } from "node:crypto";
import { cpSync, readFileSync, renameSync, rmSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import avsc from "avsc";
import { create } from "tar";
import { describe, expect, test } from "vitest";
import { tableFind, tableLayout, tableShow, tableTimeline } from "../../../src/api/table.js";
import { sum } from "../../../src/core/collections.js";
import { open } from "../../../src/io/open.js";
import { readLogArchive } from "../../../src/readers/hudi/archive-log.js";
import { Reader } from "../../../src/readers/hudi/reader.js";
import { isCompletedWrite, isTable } from "../../../src/readers/hudi/table.js";
import { logBlock } from "../../support/metadata-table.js";
import { recording } from "../../support/recordings.js";
import { scratch, scratchFile } from "../../support/scratch.js";
import { copyOf, pathsIn, recordedTable, sketch, TABLE_SAMPLES, tableAt } from "../../support/tables.js";

const V9 = "hoodie.table.version=9\nhoodie.timeline.layout.version=2";
const summary = (instants) => instants.map(({ time, action, state }) => `${time} ${action} ${state}`);

// What fixtures/lab/oracle/run saw in each recorded table.
const ORACLE = readFileSync(join(TABLE_SAMPLES, "oracle.tsv"), "utf8")
  .trim()
  .split("\n")
  .slice(1)
  .map((line) => line.split("\t"));

test.each(ORACLE)("%s reads as it does in Hudi", async (path, ...expected) => {
  const [name, table] = path.split("/");
  const { instants } = await tableTimeline(recording(name).table(table), { archived: true });
  const { fileGroups, baseFiles, logFiles } = await tableLayout(recording(name).table(table));
  const active = instants.filter(({ archived }) => !archived);
  const totals = ["files", "bytes", "records"].map((key) => sum(active, ({ writes }) => writes?.[key] ?? 0));
  const pending = instants.filter(({ state }) => state !== "completed").length;
  expect([
    instants.length,
    instants.length - active.length,
    pending,
    ...totals,
    fileGroups,
    baseFiles,
    logFiles,
  ]).toEqual(expected.map(Number));
});

test("no command changes a table", async () => {
  const table = copyOf("services-1.2.0");
  const hash = () => {
    const digest = createHash("sha256");
    for (const path of pathsIn(table)) {
      const stats = statSync(join(table, path));
      digest.update(`${path} ${stats.mtimeMs} ${stats.ctimeMs} ${stats.mode}`);
      if (stats.isFile()) digest.update(readFileSync(join(table, path)));
    }
    return digest.digest("hex");
  };
  const before = hash();
  await tableTimeline(table, { archived: true, metadata: true });
  await tableLayout(table);
  const { instants } = await tableShow(table, "latest", { raw: true });
  expect((await tableFind(table, instants[0].commit.files[0].fileId)).fate).toBe("live");
  expect(hash()).toBe(before);
});

describe("inputs", () => {
  const root = () => recording("mor-compaction-1.0.2").table();
  const tarOf = (cwd, path) => {
    const file = join(scratch(), "table.tar.gz");
    create({ file, cwd, gzip: true, sync: true }, [path]);
    return file;
  };

  test.each([
    ["`.hoodie`", () => join(root(), ".hoodie")],
    ["`.hoodie/timeline`", () => join(root(), ".hoodie/timeline")],
    ["a tar of `.hoodie`", () => tarOf(root(), ".hoodie")],
    ["a tar of what `.hoodie` holds", () => tarOf(join(root(), ".hoodie"), ".")],
    ["a tar that starts above the table", () => tarOf(dirname(dirname(root())), "lake")],
  ])("%s gives the table's timeline and layout", async (_, input) => {
    const path = input();
    expect(await isTable(await open(path))).toBe(true);
    expect((await tableTimeline(path)).instants).toMatchObject(
      (await tableTimeline(root())).instants.map(({ time, writes }) => ({ time, writes })),
    );
    const { baseBytes, logBytes } = await tableLayout(root());
    expect(await tableLayout(path)).toMatchObject({ fileGroups: 18, baseFiles: 18, logFiles: 12, baseBytes, logBytes });
  });

  test("a folder that holds a table among other things is no table, but its table can be opened", async () => {
    const { dir, table } = recording("mor-compaction-1.0.2");
    expect(await isTable(await open(dir))).toBe(false);
    expect((await tableAt(dir)).location).toBe(table());
  });

  test("other inputs are refused with the cause", async () => {
    await expect(tableAt(recording("two-tables-0.15.0").dir)).rejects.toThrow(
      /more than one table: .*riders and .*trips/,
    );
    await expect(tableAt(scratch({ "hoodie.properties": "a=b" }))).rejects.toThrow(/no Hudi table here/);
    await expect(tableAt(scratchFile("hello"))).rejects.toThrow(/is not a table/);
  });
});

describe("properties", () => {
  test("the backup stands in for a damaged main file", async () => {
    const path = join(copyOf("cow-simple-1.2.0"), ".hoodie");
    cpSync(join(path, "hoodie.properties"), join(path, "hoodie.properties.backup"));
    truncateSync(join(path, "hoodie.properties"));
    const { properties, warnings } = await tableAt(path);
    expect(properties).toMatchObject({
      source: "backup",
      fault: "is empty",
      name: "trips",
      version: 9,
      layout: 2,
      partitionFields: ["city"],
    });
    expect(warnings).toEqual([expect.stringMatching(/hoodie.properties is empty; its backup was read/)]);
  });

  test("without them, file names show the layout and the type", async () => {
    const path = copyOf("mor-compaction-1.0.2");
    rmSync(join(path, ".hoodie/hoodie.properties"));
    expect((await tableAt(path)).properties).toMatchObject({
      source: "none",
      layout: 2,
      type: "MERGE_ON_READ",
      version: null,
    });
    expect(await tableLayout(path)).toMatchObject({ fileGroups: 18, logFiles: 12 });
  });

  test.each([
    ["hoodie.table.version=10", /declares table version 10/],
    ["hoodie.table.checksum=1", /checksum that does not match/],
  ])("%s is warned of", async (properties, warning) => {
    expect((await tableAt(sketch({ properties }))).warnings).toEqual([expect.stringMatching(warning)]);
  });

  test("a byte-order mark, CRLF and escapes change nothing", async () => {
    const text = "\ufeffhoodie.table.name=t\r\nhoodie.table.partition.fields=a\\:SIMPLE,b\\:TIMESTAMP\r\n";
    expect((await tableAt(scratch({ ".hoodie/hoodie.properties": text }))).properties).toMatchObject({
      name: "t",
      partitionFields: ["a", "b"],
      version: 0,
      layout: 0,
    });
  });
});

describe("timeline", () => {
  test("files gather into instants at their most advanced state", async () => {
    const instants = [
      ...[
        "1.commit.requested",
        "1.inflight",
        "1_2.commit",
        "1.savepoint.inflight",
        "3.compaction.requested",
        "3_4.commit",
      ],
      ...[
        "5.clustering.requested",
        "5.clustering.inflight",
        "6_7.clean",
        "6_8.clean",
        "9_9.commit.0a1b",
        ".1_2.commit.crc",
      ],
    ];
    const read = await (
      await tableAt(sketch({ properties: V9, instants: instants.map((name) => `timeline/${name}`) }))
    ).instants();
    expect(summary(read)).toEqual([
      "1 commit completed",
      "1 savepoint inflight",
      "3 commit completed",
      "5 clustering inflight",
      "6 clean completed",
    ]);
    expect([read[2].requestedAs, read[4].completionTime]).toEqual(["compaction", "8"]);
  });

  test("a damaged, a vanished and an empty commit leave the rest readable", async () => {
    const table = await tableAt(copyOf("cow-simple-1.2.0"));
    const writes = (await table.instants()).filter(isCompletedWrite);
    const [cut, gone, empty] = writes.map(({ files }) => files.completed.location);
    truncateSync(cut, statSync(cut).size - 100);
    rmSync(gone);
    truncateSync(empty);
    const reopened = await tableAt(table.location);
    const emptied = (await reopened.instants()).find(({ time }) => time === writes[2].time);
    expect([
      await table.commit(writes[0]),
      await table.commit(writes[1]),
      (await reopened.commit(emptied)).stats,
    ]).toEqual([null, null, []]);
    expect(table.warnings).toEqual([
      `${cut} cannot be read: its Avro content is cut off or damaged`,
      `${gone} vanished; a writer may be at work`,
    ]);
  });

  test("warnings stop at a number that can be read", async () => {
    const files = Object.fromEntries(Array.from({ length: 50 }, (_, time) => [`.hoodie/${time}.commit`, "{"]));
    const { warnings } = await tableTimeline(sketch({ files }));
    expect([warnings.length, warnings.at(-1)]).toEqual([21, "30 more warnings about this table's files"]);
  });
});

describe("archives", () => {
  const withHistory = () => {
    const path = sketch({ properties: V9 });
    cpSync(join(TABLE_SAMPLES, "history"), join(path, ".hoodie/timeline/history"), { recursive: true });
    return join(path, ".hoodie/timeline/history");
  };
  const archiveOf = async (history, since) => {
    const table = await tableAt(dirname(history));
    return { table, instants: await table.archivedInstants(since) };
  };

  test("the layout 2 history has commits, plans and completion times", async () => {
    const { table, instants } = await archiveOf(withHistory());
    const clean = instants.find(({ action }) => action === "clean");
    expect(instants).toHaveLength(17);
    expect((await table.commit(instants[0])).operation).toBe("upsert");
    expect((await table.plan(clean)).files).toEqual(expect.arrayContaining((await table.result(clean)).deleted));
    expect(instants.filter(({ start, end }) => !(end > start))).toEqual([]);
  });

  // From the lab's healthy-archived scenario with hoodie.parquet.compression.codec set, on Hudi 1.0.2 and 1.1.1.
  test.each(["zstd", "snappy"])("a history file in %s is read", async (codec) => {
    const files = {
      ".hoodie/timeline/history/manifest_1": JSON.stringify({ files: [{ fileName: "1_2_0.parquet" }] }),
      ".hoodie/timeline/history/1_2_0.parquet": readFileSync(join(TABLE_SAMPLES, `history-codecs/${codec}.parquet`)),
    };
    const { instants, warnings } = await tableTimeline(sketch({ properties: V9, files }), { archived: true });
    expect(instants.map(({ writes, note }) => writes?.records ?? note)).toEqual([
      "deleted 1 file",
      100,
      "deleted 1 file",
      100,
    ]);
    expect(warnings).toEqual([]);
  });

  test("only the files of the current manifest count", async () => {
    const history = withHistory();
    writeFileSync(join(history, "_version_"), "3");
    expect((await archiveOf(history)).instants.at(-1).time).toBe("20270102041209234");
    rmSync(join(history, "_version_"));
    expect((await archiveOf(history)).instants.at(-1).time).toBe("20270102041218397");
  });

  test("older files are not opened for a recent time", async () => {
    const history = withHistory();
    writeFileSync(join(history, "20270102041154566_20270102041200727_0.parquet"), "damaged");
    expect((await archiveOf(history, "2027010204121")).table.warnings).toEqual([]);
    expect((await archiveOf(history)).table.warnings).toEqual([expect.stringMatching(/_0.parquet cannot be read/)]);
  });

  test("the layout 1 archive is read past a damaged block", async () => {
    const path = copyOf("healthy-archived-0.15.0");
    const whole = await (await tableAt(path)).archivedInstants();
    const file = join(path, ".hoodie/archived/.commits_.archive.1_1-0-1");
    writeFileSync(file, Buffer.concat([readFileSync(file).subarray(0, 500), readFileSync(file)]));
    const table = await tableAt(path);
    const instants = await table.archivedInstants();
    expect(summary(instants)).toEqual(summary(whole));
    expect((await table.commit(instants[0])).stats).toHaveLength(6);
    expect(table.warnings).toEqual([`${file} has a damaged block at byte 0`]);
  });

  test("a layout 1 archive that is too large to keep is read again, record by record", async () => {
    const file = await open(
      join(recording("healthy-archived-0.15.0").table(), ".hoodie/archived/.commits_.archive.2_1-0-1"),
    );
    const contents = async (keepBytes) => {
      const entries = await readLogArchive(file, new Reader(false, true), keepBytes);
      return Promise.all(entries.map(({ content, state }) => content[state]()));
    };
    const reread = await contents(false);
    expect(reread.some((record) => record.operationType === "UPSERT")).toBe(true);
    expect(reread).toEqual(await contents(true));
  });

  test.each(["clean", "rollback"])("in layout 1 a %s is found behind a file of older writes", async (action) => {
    const fields = ["commitTime", "actionType"].map((name) => ({ name, type: "string" }));
    const schema = { type: "record", name: "Entry", fields };
    const fileOf = (commitTime, actionType) => {
      const datum = avsc.Type.forSchema(schema).toBuffer({ commitTime, actionType });
      const counts = Buffer.from([0, 0, 0, 3, 0, 0, 0, 1, 0, 0, 0, datum.length]);
      return logBlock(3, { 2: JSON.stringify(schema) }, Buffer.concat([counts, datum]));
    };
    const archive = ["damaged", fileOf("11", action), fileOf("15", action), fileOf("12", "commit")];
    const files = Object.fromEntries(archive.map((bytes, at) => [`.hoodie/archived/.commits_.archive.${at}`, bytes]));
    const instants = ["16.commit", `17.${action}`, "18.commit", `19.${action}`];
    const shown = await tableShow(sketch({ properties: "hoodie.table.version=6", instants, files }), "15", {});
    expect(shown).toMatchObject({ instants: [{ time: "15", action, archived: true }], warnings: [] });
  });

  test("an upgraded table's old archive is left alone", async () => {
    const history = withHistory();
    renameSync(join(copyOf("healthy-archived-0.15.0"), ".hoodie/archived"), join(history, "../../archived"));
    expect((await archiveOf(history)).instants).toHaveLength(17);
  });
});

describe("side files", () => {
  test("markers of the timeline server name the files that a dead writer began", async () => {
    const table = await recordedTable("killed-driver-1.2.0");
    const { time } = (await table.instants()).at(-1);
    const path = expect.stringMatching(new RegExp(`^\\w+/.*_${time}\\.parquet$`));
    expect(await table.markers()).toMatchObject([
      {
        time,
        mechanism: "timeline-server",
        files: [
          { path, type: "MERGE" },
          { path, type: "MERGE" },
        ],
      },
    ]);
    expect(await (await table.metadataTable()).heartbeats()).toEqual([{ time, lastBeat: expect.any(Number) }]);
  });

  test("direct markers are read from their names", async () => {
    const table = await tableAt(
      sketch({ instants: [".temp/7/a/b/f_0-0-0_7.parquet.marker.CREATE", ".temp/7_$folder$"] }),
    );
    expect(await table.markers()).toMatchObject([
      { time: "7", mechanism: "direct", files: [{ path: "a/b/f_0-0-0_7.parquet", type: "CREATE" }] },
    ]);
  });

  test("the ids of the schema history keep all 17 digits", async () => {
    const history =
      '{"schemas":[{"version_id":20260101000000003,"fields":[]},{"version_id":20260101000000001,"fields":[]}]}';
    const table = await tableAt(sketch({ files: { ".hoodie/.schema/20260101000000003.schemacommit": history } }));
    expect((await table.schemaHistory()).map(({ time }) => time)).toEqual(["20260101000000001", "20260101000000003"]);
  });

  test("the schema is that of the newest write that is no service", async () => {
    const commit = (operationType, schema) => JSON.stringify({ operationType, extraMetadata: { schema } });
    const commits = [
      commit("INSERT", "a"),
      commit("UPSERT", "a"),
      commit("UPSERT", "b"),
      commit("COMPACT", "a"),
      commit("DELETE", ""),
    ];
    const table = await tableAt(
      sketch({ files: Object.fromEntries(commits.map((text, time) => [`.hoodie/${time}.commit`, text])) }),
    );
    expect(await table.schema()).toEqual({ time: "2", schema: "b" });
    expect((await table.schemaChanges()).map(({ time }) => time)).toEqual(["0", "2"]);
  });
});
