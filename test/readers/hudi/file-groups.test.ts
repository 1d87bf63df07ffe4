import { expect, test } from "vitest";
import { parseDataFileName } from "../../../src/readers/hudi/table.js";
import { sketch, tableAt } from "../../support/tables.js";

async function latest(version, instants, names, more = {}) {
  const table = await tableAt(
    sketch({
      properties: `hoodie.table.version=${version}\nhoodie.timeline.layout.version=${version < 8 ? 1 : 2}`,
      instants: instants.map((name) => (version < 8 ? name : `timeline/${name}`)),
      files: { ...Object.fromEntries(names.map((name) => [`p/${name}`, ""])), ...more },
    }),
  );
  const [{ latest }] = await table.fileGroups(await table.partition("p"));
  return latest && [latest.base, ...latest.logs].map((each) => each?.file.name);
}

test("the file of a pending write is not read, and that of an archived one is", async () => {
  expect(await latest(6, ["20.commit", "30.inflight"], ["f_0-0-0_10.parquet", "f_0-0-0_30.parquet"])).toEqual([
    "f_0-0-0_10.parquet",
  ]);
});

test("up to version 6 a log belongs to the slice in its name", async () => {
  const names = [
    "f_0-0-0_10.parquet",
    ".f_10.log.1_0-0-0",
    "f_0-0-0_30.parquet",
    ".f_30.log.10_0-0-0",
    ".f_30.log.2_0-0-0",
  ];
  expect(await latest(6, ["10.deltacommit", "30.commit"], names)).toEqual([names[2], names[4], names[3]]);
});

test("from version 8 a log belongs to the slice in which its commit completed", async () => {
  const instants = [
    "10_11.deltacommit",
    "20_21.deltacommit",
    "25_40.deltacommit",
    "30_31.commit",
    "50.deltacommit.inflight",
  ];
  const names = [
    "f_0-0-0_10.parquet",
    ".f_20.log.1_0-0-0",
    ".f_25.log.1_0-0-0",
    "f_0-0-0_30.parquet",
    ".f_50.log.1_0-0-0",
  ];
  expect(await latest(9, instants, names)).toEqual([names[3], names[2]]);
});

test("under a running compaction, its base file is not read and both slices' logs are", async () => {
  const names = ["f_0-0-0_10.parquet", ".f_10.log.1_0-0-0", "f_0-0-0_30.parquet", ".f_30.log.1_0-0-0"];
  expect(await latest(6, ["10.deltacommit", "30.compaction.inflight", "40.deltacommit"], names)).toEqual([
    names[0],
    names[1],
    names[3],
  ]);
});

test("a replaced group has no latest slice", async () => {
  const replace = { ".hoodie/20.replacecommit": '{"partitionToReplaceFileIds":{"p":["f"]}}' };
  expect(await latest(6, ["10.commit"], ["f_0-0-0_10.parquet"], replace)).toBeNull();
});

test("a walk gives each partition once, however deep", async () => {
  const paths = [
    "a/f_0_1.parquet",
    "a/b/f_0_1.parquet",
    "a/z_0_1.parquet",
    "a-b/f_0_1.parquet",
    "c/.hoodie/metadata/files/f_0_1.hfile",
    "d/_SUCCESS",
  ];
  const table = await tableAt(sketch({ files: Object.fromEntries(paths.map((path) => [path, ""])) }));
  const found = [];
  for await (const { path, files } of table.partitions()) found.push(`${path} ${files.length}`);
  expect(found.sort()).toEqual(["a 2", "a-b 1", "a/b 1"]);
});

test.each([
  [".f-0_10.log.3", { kind: "log", version: 3, token: null }],
  [".f-0_10.log.1_0-1-2.cdc", { kind: "cdc" }],
  ["f-0_0-1-2_10_4.log.parquet", { kind: "log", fileId: "f-0", time: "10", version: 4 }],
  ["f-0_0-1-2_10.orc", { kind: "base", token: "0-1-2" }],
])("the name %s", (name, expected) => {
  expect(parseDataFileName(name)).toMatchObject(expected);
});

test.each([".f-0_0-1-2_10.parquet.crc", "..f-0_10.log.1_0-1-2.crc", "part-00000.snappy.parquet"])(
  "%s is no data file",
  (name) => {
    expect(parseDataFileName(name)).toBeNull();
  },
);
