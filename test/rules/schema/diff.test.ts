import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { diffSchemas } from "../../../src/api/schema.js";
import { runRules } from "../../../src/rules/rule.js";
import { judgeChanges, schemaRules } from "../../../src/rules/schema/index.js";
import { cli } from "../../support/cli.js";
import { recording } from "../../support/recordings.js";
import { scratch, scratchFile } from "../../support/scratch.js";

const ddl = (columns) => scratchFile(`CREATE TABLE t (${columns})`);
const changesOf = async (table, incoming, options) =>
  (await diffSchemas(ddl(table), ddl(incoming), options)).changes.map(
    ({ path, kind, verdict }) => `${path} ${kind} ${verdict}`,
  );

test("changes are named by path, the worst first", async () => {
  const table =
    "_hoodie_commit_time string, a int, b array<struct<c:int,d:string>>, m map<string,long>, e string, s smallint";
  const incoming = "s int, E string, m map<string,int>, b array<struct<c:int>>, a long, f date";
  expect(await changesOf(table, incoming, { hudiVersion: "1.2.0" })).toEqual([
    "b[].d dropped rejected",
    "e letter-case rejected",
    "m{} retyped converted",
    "a retyped accepted",
    "f added accepted",
  ]);
});

test("without a release, a verdict on which releases differ is unknown", async () => {
  const { changes } = await diffSchemas(ddl("a long, b int"), ddl("a int, b int"));
  expect(changes).toMatchObject([{ verdict: "unknown", byRelease: { "0.14.0": "rejected", "1.2.0": "converted" } }]);
});

test("the writer's config changes the verdict", async () => {
  const config = scratchFile("hoodie.write.set.null.for.missing.columns=true\n");
  expect(await changesOf("a int, b int, c int", "a int, c int", { hudiVersion: "0.15.0", props: config })).toEqual([
    "b dropped converted",
  ]);
});

test("either side may be a table, whose version rules out older releases", async () => {
  const table = recording("cow-simple-1.2.0").table();
  expect(await diffSchemas(table, table)).toMatchObject({ verdict: "accepted", changes: [] });
  const { changes } = await diffSchemas(table, ddl("trip_id string, ts int"));
  expect(changes.find(({ path }) => path === "ts")).toMatchObject({ verdict: "converted" });
  expect(Object.keys(changes[0].byRelease)).toEqual(["1.1.1", "1.2.0"]);
});

test.each(["dropped-column-1.2.0", "retyped-column-0.15.0"])(
  "the failure in %s holds both sides, and the release",
  async (name) => {
    const { driverLog, table } = recording(name);
    const alone = await diffSchemas(driverLog);
    expect(alone).toMatchObject({ verdict: "rejected", hudiVersion: name.split("-").at(-1) });
    expect(alone.changes).toHaveLength(1);
    expect((await diffSchemas(table(), driverLog)).changes).toEqual(alone.changes);
  },
);

const column = (name, nullable = true) => ({ name, type: { kind: "int" }, nullable, hasDefault: null });

test("a table that is newer than every tried release gets the verdict on which they all agree", () => {
  const facts = { settings: [], version: null, tableVersion: 10 };
  expect(judgeChanges([column("a")], [column("a"), column("b")], facts)).toMatchObject([{ verdict: "accepted" }]);
});

test.each([
  [true, "0.15.0", 1],
  [false, "0.15.0", 0],
  [false, "1.2.0", 1],
])("filling with null is proposed only where it works: nullable %s on %s", async (nullable, version, changes) => {
  const facts = { tableColumns: [column("a", nullable)], incomingColumns: [], settings: [], version };
  expect((await runRules(schemaRules, facts)).findings[0].changes).toHaveLength(changes);
});

test("one schema is not compared with itself", async () => {
  await expect(diffSchemas(ddl("a int, b int"))).rejects.toThrow("holds one schema");
});

test("a wide schema is compared in full", async () => {
  const columns = (type) => Array.from({ length: 5000 }, (_, index) => `c${index} ${type}`).join(",\n");
  expect(await changesOf(columns("int"), columns("long"))).toHaveLength(5000);
});

test("the command says what to do, and --fail-on sets the exit code", async () => {
  const { code, stdout } = await cli([
    "schema",
    "diff",
    ddl("a int, b date, c int"),
    ddl("a int, c int"),
    "--fail-on",
    "unsafe",
  ]);
  expect(stdout).toContain("1 change. The write fails.");
  expect(stdout).toContain("cast(null as date)");
  expect(code).toBe(3);
});

test("files whose names say that they are given the wrong way round get a warning", async () => {
  const folder = scratch();
  writeFileSync(`${folder}/new.sql`, "create table t (a int, b int)");
  writeFileSync(`${folder}/old.sql`, "create table t (a int)");
  const warnings = async (...names) => (await diffSchemas(...names.map((name) => `${folder}/${name}.sql`))).warnings;
  expect([await warnings("new", "old"), await warnings("old", "new")]).toEqual([
    [expect.stringContaining("given second")],
    [],
  ]);
});

test("a file with no schema is refused by name", async () => {
  const config = scratchFile("hoodie.table.name=t\n");
  await expect(diffSchemas(ddl("a int, b int"), config)).rejects.toThrow(`${config} is a writer config`);
});

test("the table of verdicts in the docs is what the rules say", async () => {
  const page = readFileSync("docs/schema-diff.md", "utf8");
  const rows = [...page.matchAll(/^\| `(.+?)` \| `(.+?)` \| (\w+) \| (\w+) \| (\w+) \| (\w+) \|$/gm)];
  expect(rows.length).toBeGreaterThan(10);
  for (const [row, table, incoming, ...verdicts] of rows) {
    const { changes } = await diffSchemas(ddl(`id int, c ${table}`), ddl(`id int, c ${incoming}`));
    expect(Object.values(changes[0].byRelease), row).toEqual(verdicts);
  }
});
