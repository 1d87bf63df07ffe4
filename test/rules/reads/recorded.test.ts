import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { extract } from "tar";
import { describe, expect, test } from "vitest";
import { bundle, compare, diagnose, phases, redacted } from "../../../src/index.ts";
import { adviceOn } from "../../../src/rules/advice/index.ts";
import { READ_RULES } from "../../../src/rules/reads/index.ts";
import { builtFacts, stage, tasks, write } from "../../support/built-run.ts";
import { recordedQueries } from "../../support/queries.ts";
import { recording } from "../../support/recordings.ts";
import { scratch, scratchFile } from "../../support/scratch.ts";

const RELEASES = ["0.15.0", "1.2.0"];
const isAboutReads = ({ id }) => READ_RULES.some((rule) => rule.id === id);
const causes = ({ findings }) =>
  findings
    .filter(isAboutReads)
    .map(
      ({ id, title }) =>
        `${id}: ${(/because (.*?)\.(?: So too|$)/.exec(title) ?? /opened (\d+ small files)/.exec(title))[1]}`,
    )
    .sort();
const judged = (release, name, thresholds) => {
  const { eventLog, tables } = recordedQueries(release, name);
  return phases(eventLog, { tables, thresholds });
};
/** The key that one query looks up, and the bounds of two others. */
const LITERALS = /d9798cdf31c02d86b8b81cc119d94836|\b60300\b|2026-02|query-lake/;

describe.each(RELEASES)("the queries of Hudi %s", (release) => {
  const before = recordedQueries(release, "before");

  test("each get their own cause, and no warning for having no write", async () => {
    const report = await judged(release, "before");
    expect(causes(report)).toEqual([
      "key-lookup-scans: the table has no record index",
      "merged-logs: they have not been compacted",
      "no-data-skipping: data skipping was off, although the table has column statistics",
      "no-data-skipping: the column statistics that data skipping uses lack `order_no`",
      "no-data-skipping: the values of `customer` are spread over the files, so that data skipping finds few to rule out by their statistics",
      "no-partition-pruning: it filters by `event_time` and has no partition filter on `month`",
      "slow-listing: the table has no metadata table",
      "small-files-read: 120 small files",
    ]);
    expect(report.findings.find(({ id }) => id === "no-partition-pruning").action).toContain("`month = '2026-02'`");
    expect(report.reads.find(({ table }) => table === "orders").sortBy.column).toBe("customer");
    expect(report.warnings).toEqual([]);
  });

  test("keep the rows that Spark returned", async () => {
    const { scans } = await judged(release, "before");
    expect(scans.map(({ keptRows }) => keptRows)).toEqual([12400, 400, 101, 102, 101, 48, 1, 6000, 40, 8000]);
    expect(scans[1].inTable).toMatchObject({ partitions: 4, files: 14, rows: 48000 });
    expect(scans.at(-1).read).toMatchObject({ partitions: 2, files: 2, logFiles: 12 });
  });

  test("are set against the table as it stood, although it has had commits since", async () => {
    const tables = [recordedQueries(release, "after").table("events")];
    expect((await phases(before.eventLog, { tables })).scans[1].inTable).toMatchObject({ partitions: 4, files: 14 });
  });

  test("do not pass a rule that needs the table when it is missing", async () => {
    const { checked } = await phases(before.eventLog);
    const blind = checked.filter((rule) => isAboutReads(rule) && rule.status === "missing-evidence");
    expect(blind.map(({ id }) => id)).toEqual(expect.arrayContaining(["key-lookup-scans", "merged-logs"]));
  });

  test("have the same causes in a bundle, which holds none of their literals", async () => {
    const inputs = [before.eventLog, ...before.tables];
    const file = scratchFile((await bundle(inputs)).archive, "bundle.tgz");
    const [original, copy] = [await diagnose(inputs), await diagnose([file])];
    expect(causes(copy)).toEqual(causes(original));
    expect(copy.warnings.join()).toContain("filters are redacted");
    const cwd = scratch();
    extract({ file, cwd, sync: true });
    for (const name of readdirSync(cwd, { recursive: true }).filter((name) => /\.(?:gz|json|md)$/.test(name))) {
      const bytes = readFileSync(join(cwd, name));
      expect(String(name.endsWith(".gz") ? gunzipSync(bytes) : bytes)).not.toMatch(LITERALS);
    }
  });

  test("show no literal when redacted", async () => {
    const report = await redacted((options) => phases(before.eventLog, { ...options, tables: before.tables }));
    expect(JSON.stringify(report)).not.toMatch(LITERALS);
    expect(causes(report)).toEqual(causes(await judged(release, "before")));
  });

  test("are compared by table", async () => {
    const after = recordedQueries(release, "after");
    const report = await compare(after.eventLog, before.eventLog, { before: after, after: before });
    const figures = (name, figure) => {
      const reads = report.reads.find(({ table }) => table === name);
      return [reads.before.read[figure], reads.after.read[figure]];
    };
    expect([figures("clicks", "files"), figures("accounts", "logFiles")]).toEqual([
      [1, 120],
      [0, 12],
    ]);
    expect(report.findings.map(({ id }) => id)).toEqual(
      expect.arrayContaining(["merged-logs", "no-partition-pruning"]),
    );
  });
});

test("each kind of query is told, and one that LIMIT stopped is not called selective", async () => {
  const { scans } = await judged("0.15.0", "kinds");
  expect(scans.slice(0, 4).map(({ kind }) => kind)).toEqual([
    "read-optimized",
    "incremental",
    "incremental",
    "time-travel",
  ]);
  expect(scans.at(-1).keptRows).toBeNull();
});

test("after the changes nothing is left to find, and the indexes are seen at work", async () => {
  const [rebuilt, after] = [await judged("0.15.0", "rebuilt"), await judged("1.2.0", "after")];
  expect([...causes(rebuilt), ...causes(after)]).toEqual([]);
  expect(after.reads.find(({ table }) => table === "events").indexes).toEqual([
    { index: "column_stats", usedBy: 2 },
    { index: "partition_stats", usedBy: null },
    { index: "record_index", usedBy: 1 },
  ]);
});

test("a bundle still shows which partition a filter on one value selects", async () => {
  const { eventLog, table } = recordedQueries("0.15.0", "kinds");
  const file = scratchFile((await bundle([eventLog, table("accounts")])).archive, "bundle.tgz");
  expect((await diagnose([file])).phases.scans[5].read).toMatchObject({ partitions: 1, logFiles: 6 });
});

test("statistics that Hudi 0.15.0 added without the old files are not blamed on the layout", async () => {
  const report = await judged("0.15.0", "after");
  expect(causes(report)).toEqual(["no-data-skipping: data skipping found statistics of `order_no` for only 1 file"]);
  expect(report.findings[0].action).toContain("`hoodie.metadata.enable=false`");
  expect(report.findings[0].loss).toContain("deletes");
});

test.each([
  ["no-partition-pruning.keptShare", 0.005],
  ["no-partition-pruning.surplus", 5],
  ["no-data-skipping.surplus", 15],
  ["no-data-skipping.skippedShare", 0],
  ["key-lookup-scans.filesPerKey", 15],
  ["merged-logs.logsPerSlice", 6],
  ["small-files-read.files", 121],
  ["small-files-read.mib", 0.4],
  ["slow-listing.share", 0.95],
  ["slow-listing.folders", 500],
])("with %s at %d, that rule finds nothing", async (name, value) => {
  const { findings } = await judged("0.15.0", "before", { [name]: value });
  expect(findings.map(({ id }) => id)).not.toContain(name.split(".")[0]);
});

test.each([
  [/\((customer#\d+) = 77\)/g, "(abs($1) = 77)", "its filter puts a function around `customer`"],
  [
    /\((event_time#\d+) >= 2026-02-05 00:00:00\)/g,
    "(($1 >= 2026-02-05 00:00:00) OR (month#0 = 2026-02))",
    "its filter on `month` pruned no partition",
  ],
])("with %s written as %s, the cause is that %s", async (filter, rewritten, cause) => {
  const { eventLog, tables } = recordedQueries("0.15.0", "before");
  const edited = scratchFile(readFileSync(eventLog, "utf8").replace(filter, rewritten));
  expect(causes(await phases(edited, { tables })).join()).toContain(cause);
});

test("partitions that hold too little to merge are not sent to clustering", async () => {
  const { findings } = await judged("0.15.0", "before", { "small-files-read.filesPerPartition": 121 });
  const { action, changes } = findings.find(({ id }) => id === "small-files-read");
  expect([action, changes]).toEqual([expect.stringContaining("more coarsely"), undefined]);
});

test("a scan with too few tasks is not told to repartition", async () => {
  const { findings } = await adviceOn(
    builtFacts([write([stage("query", tasks(2, 60), { with: { parentIds: [] } })])], { slots: 100 }),
  );
  expect(findings.find(({ id }) => id === "too-few-tasks").action).toMatch(/^Compact the table/);
});

test("slow-reads leads with a cause, or else says what to bring", async () => {
  const { eventLog, table } = recordedQueries("0.15.0", "before");
  const leadOf = async (...inputs) => (await diagnose(inputs, { symptom: "slow-reads" })).lead;
  expect((await leadOf(eventLog, table("accounts"))).id).toMatch(/^(?:merged-logs|small-files-read)$/);
  expect((await leadOf(table("events"))).title).toContain("event log");
  expect((await leadOf(recording("streamer-0.15.0").eventLog)).title).toContain("no scan of a Hudi table");
});

test("the docs list every rule", () => {
  const page = readFileSync(new URL("../../../docs/reads.md", import.meta.url), "utf8");
  expect(READ_RULES.filter(({ id }) => !page.includes(`| \`${id}\` |`))).toEqual([]);
});
