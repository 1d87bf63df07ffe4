import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tableRecord } from "../../../src/api/table-rows.js";
import { Spelling } from "../../../src/derive/keys/spelling.js";
import { possibleKeys } from "../../../src/reports/table/record/typed-key.js";
import { unpackedOnce } from "../../support/recordings.js";
import { copyOfTable, ROW_SAMPLES, storedStates } from "../../support/row-tables.js";

const causes = storedStates("causes");
const states = Object.values(storedStates("states"));

async function deedsOf({ table, spark }, key) {
  const { events } = await tableRecord(table, key);
  return events.map(({ commit, deed }) => `${spark.commits.indexOf(commit)} ${deed}`).join(", ");
}

test("a record is followed through updates and clustering, each of its rows apart", async () => {
  expect(await deedsOf(causes["bulk-insert-again-0.14.0"], "35")).toBe(
    "1 inserted, 2 inserted, 3 updated, 3 updated, 4 carried, 4 carried, 5 updated, 5 updated",
  );
});

test("it is followed through logs and their compaction", async () => {
  expect(await deedsOf(causes["partition-changed-0.14.0"], "15")).toBe("0 inserted, 1 updated, 2 updated, 3 carried");
});

test("it says where cleaning has cut the history off", async () => {
  const { table, spark } = causes["history-cleaned-0.14.0"];
  const { events, cleanedBefore, firstCommit } = await tableRecord(table, "5");
  expect(events[0].deed).toBe("found");
  expect({ cleanedBefore, firstCommit }).toEqual({ cleanedBefore: spark.commits.at(-1), firstCommit: null });
});

test("it names no commit when an older file cannot be read", async () => {
  const state = causes["bulk-insert-again-0.14.0"];
  const table = copyOfTable(state);
  const [first] = (await tableRecord(table, "35")).events;
  writeFileSync(join(table, first.path), "damaged");
  const { answer, liveRows, events } = await tableRecord(table, "35");
  expect(liveRows).toBe(2);
  expect(answer).toMatch(/^`35` has 2 rows\. Cannot tell which commits .*: 1 older file could not be read/);
  expect(JSON.stringify(events)).not.toContain("oldest version that storage still has");
});

test("it cannot tell the winner where Spark misreads text ordering values", async () => {
  // Spark showed this key's update, "12", although that is lower as text than the stored "3".
  const table = join(unpackedOnce(join(ROW_SAMPLES, "mishaps.tar.br")), "text-in-parquet-logs-1.1.1");
  const [logged, untouched] = [await tableRecord(table, "12,k0"), await tableRecord(table, "0,k0")];
  expect(logged).toMatchObject({ isWinnerUnsure: true, answer: expect.stringMatching(/^Cannot tell which version/) });
  expect(untouched).toMatchObject({ isWinnerUnsure: false, warnings: [expect.stringContaining("Parquet blocks")] });
});

test("a key in another encoding is shown beside the one that was asked for", async () => {
  const report = await tableRecord(causes["key-prefix-1.1.1"].table, "id:25");
  expect(report).toMatchObject({
    recordKey: "id:25",
    liveRows: 1,
    live: [{ recordKey: "25" }, { recordKey: "id:25" }],
  });
  expect(report.answer).toContain("also live as `25`");
});

test("a key that was never written has no row and no event", async () => {
  expect(await tableRecord(causes["one-batch-0.14.0"].table, "9999")).toMatchObject({ liveRows: 0, events: [] });
  await expect(tableRecord(causes["one-batch-0.14.0"].table, " ")).rejects.toThrow("Give the record's key");
});

test.each([
  [
    "moved",
    "upsert",
    ({ options }) => options["hoodie.index.type"] === "GLOBAL_SIMPLE",
    /The same commit deleted its row in `/,
  ],
  [
    "ignored",
    "upsert",
    ({ options }) => options["hoodie.write.record.merge.mode"] === "EVENT_TIME_ORDERING",
    /is lower than `.*so it lost/,
  ],
  ["overwritten", "insert_overwrite", () => true, /replaced the whole file group/],
])("a record that was %s says why", async (deed, step, fits, why) => {
  for (const { table, spark } of states.filter(({ spark }) => spark.steps.slice(1).includes(step) && fits(spark))) {
    for (let id = 0; id < 24; id++) {
      const key = spark.options["hoodie.datasource.write.recordkey.field"] === "id" ? String(id) : `${id},k${id % 3}`;
      const event = (await tableRecord(table, key)).events.find((each) => each.deed === deed);
      if (event) return expect(event.why).toMatch(why);
    }
  }
  expect.unreachable();
});

test("a composite key can be typed as it is stored, by name in any order, or as values", () => {
  const fields = ["order_id", "line"];
  for (const typed of ["order_id:7,line:2", "LINE=2, order_id='7'", "order_id = 7 and line = 2", "7,2", ' "7, 2" ']) {
    expect(possibleKeys(typed, fields, new Spelling(fields, null)), typed).toContain("order_id:7,line:2");
  }
  expect(possibleKeys("a=b,c", ["id"], new Spelling(["id"], null))).toEqual(["a=b,c", "id:a=b,c"]);
});
