import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { diagnose } from "../../../src/api/diagnose.js";
import { rowsDeleted } from "../../../src/rules/rows/removed.js";
import { cli } from "../../support/cli.js";
import { loss } from "../../support/losses.js";
import { copyOfTable, dataFilesIn, storedStates } from "../../support/row-tables.js";
import { scratch } from "../../support/scratch.js";

function saved(name, content) {
  const path = join(scratch(), name);
  writeFileSync(path, content);
  return path;
}

test.each([
  ["short-key", "missing-rows", "rows-share-a-key", /read 400 rows and wrote 100: 300 .* record key `id`/],
  ["dropped-inserts", "missing-rows", "inserts-dropped", /60 were dropped because the table already had/],
  ["overwrite-mode", "missing-rows", "table-deleted-by-save-mode", /deleted the whole table.* 30 rows/],
  ["overwrite-partition", "missing-rows", "rows-overwritten", /partition `p0`: it replaced 100 rows with 30/],
  ["overwrite-table", "missing-rows", "rows-overwritten", /the whole table: it replaced 200 rows with 30/],
  ["dropped-partition", "missing-rows", "partitions-dropped", /partition `p1`, with 100 rows/],
  ["delete-markers", "missing-rows", "rows-deleted", /deleted 70 rows .* delete markers/],
  ["global-index", "missing-rows", "rows-deleted", /80 rows from partition `day1`, because a global index/],
  ["restored", "missing-rows", "writes-undone-by-restore", /undid 1 later commit/],
  ["failed-write", "missing-rows", "writes-rolled-back", /was rolled back/],
  ["older-ordering", "not-updated", "updates-ignored", /70 updates, and none was applied: .*`ts` is lower/],
  ["merge-into", "not-updated", "updates-ignored", /60 updates.*either .*`ts` is lower.* or no `WHEN MATCHED`/],
  ["text-ordering", "not-updated", "logged-updates-lose", /70 updates .*`ts` is a string/],
  ["mixed-bucket-mor", "not-updated", "logged-updates-lose", /10 updates .*`ts` is lower/],
  ["older-then-compacted", "not-updated", "logged-updates-lose", /70 updates/],
  ["late-batch-wins", "not-updated", "older-version-wins", /replaced 70 rows with older versions/],
  ["read-optimized", "not-updated", "reader-sees-only-base-files", /changes to 70 records/],
])("%s is settled as %s by %s", async (name, symptom, id, title) => {
  const { lead, checked } = await diagnose(loss(name).everything, { symptom });
  expect(lead).toMatchObject({ id, title: expect.stringMatching(title) });
  expect(checked.filter(({ status }) => status === "rule-error")).toEqual([]);
});

test("on real Hudi, the advised time travel showed the lost rows, and the advised settings stored the batch", () => {
  for (const name of ["overwrite-partition", "overwrite-table", "dropped-partition", "delete-markers"])
    expect(loss(name).spark.recovered, name).toEqual({ old: 200 });
  for (const name of ["dropped-inserts", "dropped-by-policy"])
    expect(loss(name).spark.writtenAgain, name).toEqual({ old: 140, new: 100 });
});

test("without the event log, inserts that drop stored keys are only a possible cause", async () => {
  const { writer, table } = loss("dropped-inserts");
  const { lead, rows } = await diagnose([writer, table], { symptom: "missing-rows" });
  expect([lead.id, rows.verdict]).toEqual(["inserts-dropped", "possible-cause"]);
});

describe("a sound table", () => {
  const { table } = loss("healthy-filtered-source");

  test.each([
    ["duplicates", /No key repeats: 300 rows/],
    ["missing-rows", /No row was deleted, overwritten or undone by the 3 writes examined, and the table has 300 rows/],
    ["not-updated", /Every update took effect: 100/],
  ])("is told so for %s, with what was examined", async (symptom, title) => {
    const { lead, rows, attribution } = await diagnose([table], { symptom });
    expect([rows.verdict, attribution.id]).toEqual(["sound", null]);
    expect(lead.title).toMatch(title);
    expect(rows.notes.join(" ")).toMatch(/3 commits.*300 rows/);
  });

  test("does not pass as sound when a rule crashes", async () => {
    const crash = vi.spyOn(rowsDeleted, "check").mockRejectedValue(new TypeError("broken"));
    onTestFinished(() => crash.mockRestore());
    const { rows, checked } = await diagnose([table], { symptom: "missing-rows" });
    expect(checked).toContainEqual(expect.objectContaining({ id: rowsDeleted.id, status: "rule-error" }));
    expect(rows.verdict).toBe("unknown");
  });

  test("says what a read-optimized reader would miss", async () => {
    const { lead } = await diagnose([loss("read-optimized").table], { symptom: "not-updated" });
    expect(lead.title).toMatch(/Every update took effect.*70 rows are still in log files/);
  });

  test("says what the budget left out", async () => {
    const thresholds = { "row-budget.mib": 0.01, "row-budget.writes": 1 };
    const { lead, rows } = await diagnose([table], { symptom: "duplicates", thresholds });
    expect(lead.title).toMatch(/in the 1 of 2 partitions that were read/);
    expect(rows.notes.join(" ")).toMatch(/Older commits were not read.*past the budget/);
  });
});

test("duplicates get the cause, the pattern and the repair of `table duplicates`", async () => {
  const { table } = storedStates("causes")["insert-of-stored-keys-0.14.0"];
  const { attribution, rows, lead } = await diagnose([table], { symptom: "duplicates" });
  expect([attribution.id, lead.id, rows.counted.repeatedKeys]).toEqual(["HUDI-RCA-013", "keys-inserted-again", 10]);
  expect(rows.repair.sql).toContain("CREATE TABLE");
});

test("without data files the ledger answers, and what it cannot decide does not pass", async () => {
  const withoutFiles = (name) => {
    const copy = copyOfTable(loss(name));
    for (const file of dataFilesIn(copy)) rmSync(file);
    return diagnose([copy], { symptom: "not-updated" });
  };
  expect((await withoutFiles("older-ordering")).lead.id).toBe("updates-ignored");
  const { rows } = await withoutFiles("text-ordering");
  expect(rows).toMatchObject({ verdict: "unknown", sql: expect.stringContaining("the_batch") });
});

describe("with settings alone", () => {
  const { writer, spark } = loss("mixed-cow");
  const cells = spark.pasted.match(/^\|.*/gm).map((line) => line.match(/\w+/g));

  test("it names what they allow and the query, and settles nothing", async () => {
    const { lead, rows } = await diagnose([writer], { symptom: "not-updated" });
    expect(rows.verdict).toBe("unknown");
    expect(lead.detail).toMatch(/An update loses if its ordering field `ts` is lower/);
    expect(rows.sql).toContain("max(`ts`)");
  });

  test.each([
    ["as Spark showed it", spark.pasted],
    ["as CSV with Windows line ends", cells.map((row) => `"${row.join('","')}"`).join("\r\n")],
    [
      "tab-separated, with no header",
      `${cells
        .slice(1)
        .map((row) => row.join("\t"))
        .join("\n")}\nTime taken: 2.1 seconds`,
    ],
    ["as JSON", JSON.stringify(cells.slice(1).map(([measure, total]) => ({ measure, total: Number(total) })))],
  ])("it reads the query's result %s", async (_, text) => {
    const inputs = [writer, saved("result.txt", text)];
    expect((await diagnose(inputs, { symptom: "not-updated" })).lead.title).toMatch(
      /For 10 of the batch's 80 keys.*`ts` is lower/,
    );
    expect((await diagnose(inputs, { symptom: "missing-rows" })).lead.title).toMatch(/100 rows but only 80 values/);
  });

  test("a result that was cut short is named", async () => {
    const cut = saved("result.txt", spark.pasted.split("\n").slice(0, 6).join("\n"));
    const { rows, warnings } = await diagnose([writer, cut], { symptom: "not-updated" });
    expect(rows.verdict).toBe("unknown");
    expect(warnings.join()).toMatch(/no row for stored_higher or stored_lower/);
  });

  test("it reads the result of the query for duplicates, and needs no symptom for that", async () => {
    const moved = Object.values(storedStates("causes")).find(
      ({ name, spark }) => name.startsWith("partition-changed") && spark.pasted,
    );
    const { lead, symptom } = await diagnose([writer, saved("result.txt", moved.spark.pasted)]);
    expect(symptom).toBe("duplicates");
    expect(lead.title).toMatch(/partition value of 12 keys/);
  });

  test("a result in which most keys are in several partitions is not taken for a fault", async () => {
    const daily = Object.values(storedStates("causes")).find(
      ({ name, spark }) => name.startsWith("daily") && spark.pasted,
    );
    const { lead, rows } = await diagnose([writer, saved("result.txt", daily.spark.pasted)]);
    expect([rows.verdict, lead.changes]).toEqual(["unknown", undefined]);
    expect(lead.detail).toMatch(/each partition is a snapshot/);
  });
});

test("the command leads with the cause, why and what to do, and redaction hides the key and its values", async () => {
  const { table, spark } = loss("text-ordering");
  const args = ["diagnose", table, "--symptom", "not-updated"];
  const [plain, redacted] = await Promise.all([cli(args), cli([...args, "--redact"])]);
  expect(plain.stdout).toMatch(
    new RegExp(`^Diagnosis.*\\nUpsert ${spark.commits[1]} wrote 70 updates[^]{1,200}Why[^]{1,300}Do `),
  );
  expect(plain.stdout).toMatch(/Key `\d+` came with `10`, against the stored `9`/);
  expect(redacted.stdout).toMatch(/Key `[a-z]+_\w+` came with `[a-z]+_\w+`, against the stored\s+`[a-z]+_\w+`/);
});

test("a bundle keeps the ledger and the save mode, and no key", async () => {
  const bundled = async (name, symptom) => {
    const path = join(scratch(), "share.tgz");
    await cli(["bundle", ...loss(name).everything, "--symptom", symptom, "-o", path]);
    return diagnose([path], { symptom });
  };
  const [short, wiped, text] = await Promise.all([
    bundled("short-key", "missing-rows"),
    bundled("overwrite-mode", "missing-rows"),
    bundled("text-ordering", "not-updated"),
  ]);
  expect([short.lead.id, wiped.lead.id, text.rows.example]).toEqual([
    "rows-share-a-key",
    "table-deleted-by-save-mode",
    null,
  ]);
});

test("a commit that cannot be read is named, and the table is not called sound", async () => {
  const copy = copyOfTable(loss("delete-markers"));
  const commits = readdirSync(copy, { recursive: true, encoding: "utf8" }).filter((path) => path.endsWith(".commit"));
  writeFileSync(join(copy, commits.sort().at(-1)), "not a commit");
  const { rows } = await diagnose([copy], { symptom: "missing-rows" });
  expect(rows.verdict).not.toBe("sound");
  expect(rows.notes.join(" ")).toContain("1 commit could not be read");
});
