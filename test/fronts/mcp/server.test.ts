import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { phases } from "../../../src/api/phases.ts";
import { cli } from "../../support/cli.ts";
import { connect } from "../../support/mcp.ts";
import { recording } from "../../support/recordings.ts";

const top = mkdtempSync(join(tmpdir(), "hudi-rca-test-"));
const root = join(top, "root");
let server = {};

beforeAll(async () => {
  const [failed, good] = [recording("dropped-column-1.2.0"), recording("cow-simple-1.2.0")];
  const copies = {
    "driver.log": failed.driverLog,
    "lock-wait.log": recording("lock-wait-0.15.0").driverLog,
    log: good.eventLog,
    trips: good.table(),
  };
  for (const [name, from] of Object.entries(copies)) {
    for (const side of ["root", "outside"]) cpSync(from, join(top, side, name), { recursive: true });
  }
  for (const side of ["root", "outside"]) {
    writeFileSync(join(top, side, "writer.properties"), "hoodie.table.name=trips\nhoodie.clean.automatik=true\n");
    writeFileSync(join(top, side, "schema.sql"), "create table trips (id string, fare double)");
  }
  server = await connect([], { cwd: root });
});
afterAll(async () => {
  await server.client.close();
  rmSync(top, { recursive: true });
  expect(server.faults).toEqual([]);
});

/** For each tool: arguments that it answers, the kind of its report, and any arguments that are no paths. */
const CALLS = {
  diagnose: [{ paths: ["driver.log"] }, "diagnosis"],
  phases: [{ eventLog: "log", tables: ["trips"], driverLog: "lock-wait.log" }, "phases"],
  compare: [{ before: "log", after: "log", tables: ["trips"] }, "compare"],
  config_check: [{ paths: ["writer.properties"] }, "config-check"],
  schema_diff: [{ table: "trips", incoming: "schema.sql", props: "writer.properties" }, "schema-diff"],
  explain: [{}, "explanation", { topic: "HUDI-RCA-003" }],
  table_health: [{ table: "trips", props: "writer.properties" }, "table-health"],
  table_timeline: [{ table: "trips" }, "table-timeline"],
  table_show: [{ table: "trips" }, "table-show", { instant: "latest" }],
  table_find: [{ table: "trips" }, "table-find", { file: "00000000" }],
  table_layout: [{ table: "trips" }, "table-layout"],
  table_checkpoints: [{ table: "trips", props: "writer.properties" }, "table-checkpoints"],
  table_trend: [{ table: "trips" }, "trend"],
  upgrade_check: [{ table: "trips", props: "writer.properties" }, "upgrade", { to: "1.2.0" }],
  table_duplicates: [{ table: "trips" }, "table-duplicates"],
  table_duplicates_query: [{ table: "trips" }, "table-duplicates-query"],
  table_record: [{ table: "trips" }, "table-record", { key: "42" }],
};

test("every tool is marked read-only", () => {
  expect(server.tools.map(({ name }) => name)).toEqual(Object.keys(CALLS));
  for (const { annotations } of server.tools) expect(annotations).toMatchObject({ readOnlyHint: true });
  expect(server.client.getInstructions()).toContain("root");
});

test.each(Object.entries(CALLS))(
  "%s answers in a few kB, and only inside the root",
  async (name, [paths, kind, rest]) => {
    const answer = await server.answer(name, { ...paths, ...rest });
    expect(answer.data.kind).toBe(kind);
    expect(answer.lines.length).toBeGreaterThan(0);
    expect(JSON.stringify(answer).length).toBeLessThan(8000);
    for (const pointer of Object.keys(answer.more)) {
      expect((await server.answer(name, { ...paths, ...rest, detail: pointer })).data, pointer).toBeTruthy();
    }
    for (const [argument, path] of Object.entries(paths)) {
      const outside = Array.isArray(path) ? [`../outside/${path}`] : `../outside/${path}`;
      const refused = server.answer(name, { ...paths, ...rest, [argument]: outside });
      await expect(refused, argument).rejects.toThrow("inside the roots");
    }
  },
);

test("pasted text is diagnosed as a file is, and its secrets stay masked", async () => {
  const texts = [readFileSync(join(root, "driver.log"), "utf8"), "hoodie.table.name=trips\nspark.db.password=hunter22"];
  const answer = await server.answer("diagnose", { texts });
  expect(answer.data.attribution).toMatchObject({ id: "HUDI-RCA-003", details: { column: "driver" } });
  const trace = "java.lang.IllegalStateException: cannot reach jdbc:x://me:hunter22@db/a\n\tat a.B.c(B.java:1)";
  const masked = JSON.stringify(await server.answer("diagnose", { texts: [trace] }));
  expect(masked).toContain("cannot reach");
  expect(masked).not.toContain("hunter22");
});

test("an answer and an error are redacted when a call or the server asks", async () => {
  const strict = await connect(["--redact"], { cwd: root });
  const text = "java.io.FileNotFoundException: s3://acmecorp/zzpayroll/a.parquet\n\tat org.apache.hudi.B.c(B.java:1)";
  const said = async (asked, input) => JSON.stringify(await asked.answer("diagnose", input).catch(String));
  for (const input of [{ texts: [text] }, { paths: ["acmecorp/zzpayroll"] }, { paths: ["zzpayroll"] }]) {
    expect(await said(server, input)).toContain("zzpayroll");
    expect(await said(server, { ...input, redact: true })).not.toMatch(/acmecorp|zzpayroll/);
    expect(await said(strict, { ...input, redact: false })).not.toMatch(/acmecorp|zzpayroll/);
  }
  await strict.client.close();
});

test("the pages of a detail add up to the library's report", async () => {
  const stages = [];
  for (let offset = 0; offset !== undefined; ) {
    const page = await server.answer("phases", { eventLog: "log", detail: "/stages", offset });
    stages.push(...page.data);
    offset = page.nextOffset;
  }
  expect(stages).toEqual((await phases(join(root, "log"))).stages);
  const { lines } = await server.answer("phases", { eventLog: "log", operation: 2 });
  expect(lines.filter((line) => line.startsWith("# #"))).toEqual([expect.stringContaining("#2")]);
});

test("a link that a folder holds is not followed out of the root", async () => {
  cpSync(join(root, "writer.properties"), join(root, "mixed/writer.properties"));
  symlinkSync(join(top, "outside/driver.log"), join(root, "mixed/driver.log"));
  const { data, warnings } = await server.answer("diagnose", { paths: ["mixed"] });
  expect(data.cause).toBeNull();
  expect(warnings).toEqual([expect.stringContaining("inside the roots")]);
});

test("bad calls are tool errors, and the server goes on", async () => {
  const bad = [
    ["diagnose", { paths: ["-"] }, "stdin cannot be read"],
    ["diagnose", {}, "No input was given"],
    ["phases", { eventLog: "driver.log" }, "not a Spark event log"],
    ["phases", { eventLog: "s3://lake/log" }, "inside the roots"],
    ["phases", { eventLog: "log", table: "trips" }, "table"],
    ["phases", { eventLog: "log", detail: "/constructor" }, "has no"],
    ["phases", { eventLog: "log", offset: 2 }, "give both"],
  ];
  for (const [name, input, message] of bad) await expect(server.answer(name, input)).rejects.toThrow(message);
  expect((await server.answer("table_health", { table: "trips" })).data.overallStatus).toBe("HEALTHY");
});

test("it refuses a root that is no folder, and ends with its stdin", async () => {
  expect(await cli(["mcp", join(root, "log")])).toMatchObject({ code: 2, stdout: "" });
  expect(await cli(["mcp", root])).toEqual({ code: 0, stdout: "", stderr: "" });
});
