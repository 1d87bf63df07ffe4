import { cpSync, existsSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { tableHealth } from "../../../src/api/table-health.js";
import { parseConfigs } from "../../../src/readers/text/config/parse.js";
import { assessHealth } from "../../../src/reports/table/health/assess.js";
import { cli } from "../../support/cli.js";
import { History } from "../../support/history.js";
import { recording } from "../../support/recordings.js";
import { scratch, scratchFile } from "../../support/scratch.js";
import { copyOf, pathsIn, recordedTable, tableAt } from "../../support/tables.js";

const named = ({ checks }, status) => checks.filter((check) => check.status === status).map(({ name }) => name);
const propsOf = (name) => join(recording(name).dir, "writer.properties");

describe("recorded tables", () => {
  test.each([
    "bulk-clustering-1.2.0",

    "cow-record-index-1.2.0",
    "cow-simple-0.14.0",
    "healthy-archived-0.15.0",
    "los-angeles-1.2.0",
    "mor-bucket-0.15.0",
    "mor-compaction-1.0.2",
    "services-1.2.0",
    "sql-dml-0.15.0",
    "streaming-1.2.0",
  ])("%s raises no alarm, with or without its settings", async (name) => {
    const props = existsSync(propsOf(name)) ? propsOf(name) : undefined;
    for (const options of [{}, { props, applyAllDefaults: true, fullScan: true }]) {
      const report = await tableHealth(recording(name).table(), options);
      expect(report).toMatchObject({ overallStatus: "HEALTHY", blocker: null, errors: [], warnings: [] });
      expect(named(report, "HEALTHY")).toContain("mdt-sync");
    }
  });

  test.each([
    ["compaction-backlog-0.15.0", "compaction", []],
    ["pending-plans-1.2.0", "pending-plan", ["compaction"]],
    ["old-savepoint-1.2.0", "savepoint", ["archival"]],
    ["deleted-base-file-1.2.0", "committed-files", ["mdt-sync"]],
    ["corrupt-file-compaction-1.2.0", "committed-files", []],
  ])("%s has the root %s, and then %j", async (name, check, chain) => {
    const report = await tableHealth(recording(name).table(), {
      props: propsOf(name),
      applyAllDefaults: true,
      now: undefined,
    });
    expect([report.blocker.check, ...report.blocker.chain.map((link) => link.check)]).toEqual([check, ...chain]);
    expect(named(report, "UNHEALTHY").sort()).toEqual([check, ...chain].sort());
  });
});

function wedged() {
  const table = new History({ metadata: true }).append(2);
  const instant = table.pending("commit");
  return [table.append(40).wait(2000).append(1), instant];
}

const CHAIN = [
  { check: "mdt-compaction", causedBy: "abandoned-write" },
  { check: "archival", causedBy: "mdt-compaction" },
];

test("a pending write, so no metadata compaction, so no archival: with no settings at all", async () => {
  const [table, instant] = wedged();
  const blocker = { check: "abandoned-write", instant, pending: { writer: "gone", heartbeat: "none" }, chain: CHAIN };
  expect((await table.health()).blocker).toMatchObject(blocker);
  expect((await table.health({ checks: ["archival"] })).blocker).toMatchObject(blocker);
});

describe("partial inputs", () => {
  const listingOf = (root) => {
    const files = pathsIn(root).filter((path) => statSync(join(root, path)).isFile());
    const lines = files.map((path) => {
      const { mtime, size } = statSync(join(root, path));
      return `${mtime.toISOString().slice(0, 19).replace("T", " ")} ${String(size).padStart(10)} lake/t/${path}`;
    });
    return scratchFile(lines.join("\n"));
  };

  test("a pasted listing gives the chain, and leaves open what needs content", async () => {
    const [table, instant] = wedged();
    const report = await tableHealth(listingOf(table.root));
    expect(report.blocker).toMatchObject({ instant, chain: CHAIN });
    expect(named(report, "SKIPPED")).toEqual(expect.arrayContaining(["mdt-sync", "properties", "committed-files"]));
  });

  test("a listing of .hoodie cannot tell a backlog from append mode, and one with the data can", async () => {
    const table = new History({ mor: true }).times(25);
    const statusOf = async () =>
      (await tableHealth(listingOf(table.root), { applyAllDefaults: true })).checks[0].status;
    expect(await statusOf()).toBe("UNHEALTHY");
    table.remove("p");
    expect(await statusOf()).toBe("SKIPPED");
  });

  test("a listing that was cut short is no proof of damage", async () => {
    const table = new History({ metadata: true }).times(3);
    table.write({ synced: false });
    for (const folder of [".hoodie", ".hoodie/metadata/.hoodie"]) table.remove(`${folder}/hoodie.properties`);
    expect(named(await tableHealth(listingOf(table.root)), "UNHEALTHY")).toEqual([]);
  });

  test("a copy of .hoodie does not pass for a table that has lost its files, nor for a sound one", async () => {
    const copy = scratch({ "notes.txt": "from the ticket" });
    cpSync(join(recording("healthy-archived-0.15.0").table(), ".hoodie"), join(copy, ".hoodie"), { recursive: true });
    const report = await tableHealth(copy);
    expect(named(report, "UNHEALTHY")).toEqual([]);
    expect(report.checks.filter(({ needs }) => needs).map(({ name }) => name)).toEqual([
      "mdt-sync",
      "committed-files",
      "duplicate-base-files",
      "unowned-files",
    ]);
  });
});

test("a first write that failed days ago is abandoned, though the table has no data yet", async () => {
  const table = new History();
  table.pending("commit", { state: "requested" });
  expect(await table.status("abandoned-write")).toBe("HEALTHY");
  expect(await table.wait(3 * 24 * 60).status("abandoned-write")).toBe("UNHEALTHY");
});

test("Flink's own option names are read", async () => {
  const [{ settings }] = await parseConfigs(
    "WITH ('connector' = 'hudi', 'table.type' = 'MERGE_ON_READ', 'compaction.delta_commits' = '20')",
    "job.sql",
  );
  const report = await assessHealth(await tableAt(new History({ mor: true }).times(25).root), {
    settings,
    applyAllDefaults: true,
  });
  expect(report).toMatchObject({ engine: "flink", overallStatus: "HEALTHY" });
});

test("a check that throws is listed, and the others still report", async () => {
  const table = await recordedTable("cow-simple-1.2.0");
  table.markers = () => Promise.reject(new Error("boom"));
  const report = await assessHealth(table);
  expect(report.errors).toEqual(["markers: boom"]);
  expect(report.checks).toHaveLength(16);
});

describe("the command", () => {
  const saved = recording("old-savepoint-1.2.0").table();

  test("keeps the envelope of Hudi's checker, and lets --hoodie-conf override --props", async () => {
    const args = [
      "table",
      "health",
      saved,
      "--json",
      "--checks",
      " Archival,savepoint",
      "--props",
      propsOf("old-savepoint-1.2.0"),
    ];
    const { code, stdout } = await cli(args);
    const report = JSON.parse(stdout);
    expect([code, report.overallStatus, report.checks.map(({ name }) => name)]).toEqual([
      3,
      "UNHEALTHY",
      ["archival", "savepoint"],
    ]);
    expect(report.checks[1].effectiveConfigs).toMatchObject({
      "hoodie.keep.max.commits": "3",
      "observed.savepoint.count": "1",
    });
    expect((await cli([...args, "--hoodie-conf", "hoodie.keep.max.commits=30"])).code).toBe(0);
  });

  test("says what would settle a skipped check", async () => {
    const { code, stdout } = await cli(["table", "health", saved]);
    expect(code).toBe(0);
    expect(stdout).toMatch(
      /Not examined: a savepoint that holds archival back;[\s\S]*Give\s+`hoodie.keep.max.commits`/,
    );
  });

  test("lists the pending instants", async () => {
    const { stdout } = await cli(["table", "health", recording("pending-plans-1.2.0").table()]);
    expect(stdout).toMatch(/Pending instants\n.*\n +\d{17} +compaction +requested .* 12 +4\.2 KiB +none +not known/);
  });

  test("a table without its timeline is not called healthy", async () => {
    const table = copyOf("pending-plans-1.2.0");
    rmSync(join(table, ".hoodie/timeline"), { recursive: true });
    const { checks } = await tableHealth(table);
    expect(checks.filter(({ needs }) => needs === null).map(({ name }) => name)).toEqual(["properties"]);
  });

  test("a listing that stops above the timeline is refused", async () => {
    const listing =
      "-rw-r--r-- 1 u u 900 Jan  2 04:13 hoodie.properties\ndrwxr-xr-x 3 u u 4096 Jan  2 04:13 timeline\n";
    await expect(tableHealth("ls", { texts: new Map([["ls", listing]]) })).rejects.toThrow(/lists no instants.*-R/);
  });

  test.each([
    [["--checks", "speed"], /no check 'speed'/],
    [["--hoodie-conf", "x"], /takes key=value/],
  ])("refuses %j", async (flags, message) => {
    expect(await cli(["table", "health", saved, ...flags])).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(message),
    });
  });
});
